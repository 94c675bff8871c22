#include "grader/languages/javascript/modules.hpp"

#include <algorithm>
#include <filesystem>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/javascript/javascript.hpp"

namespace grader::languages {
namespace {

std::optional<File> module_at(const Sources& sources, const std::string& path) {
    for (const char* ending : {"", ".js", "/index.js"}) {
        const std::string wanted = path + ending;
        const File* found = file_at(sources.files, wanted);
        for (const File& file : sources.files) {
            found = found == nullptr && lower(file.path) == lower(wanted) ? &file : found;
        }
        if (found != nullptr && is_written_in(*found, javascript())) {
            return File{wanted, found->content};
        }
    }
    return std::nullopt;
}

}  // namespace

Strings modules_named_in(std::string_view code) {
    static const RE2 loading(
        R"((?m)^(?:[^/\n]*\b(?:require|import)\s*\(\s*|\s*import\s*|[^/\n'"]*\bfrom\s*)['"`]([^'"`\n]+))");
    return all_matches(code, loading);
}

Files files_loaded(const Sources& sources) {
    Files loaded{sources.main()};
    for (std::size_t next = 0; next < loaded.size(); ++next) {
        for (const std::string& name : modules_named_in(loaded[next].content)) {
            const std::filesystem::path path = folder_of(loaded[next].path) + name;
            const auto file =
                name.starts_with('.') ? module_at(sources, path.lexically_normal()) : std::nullopt;
            if (file && file_at(loaded, file->path) == nullptr) {
                loaded.push_back(*file);
            }
        }
    }
    return loaded;
}

bool is_es_module(const std::string& code) {
    // By the line, as the file may have a syntax error.
    static const RE2 statement(R"((?m)^\s*(?:import(?:\s+[\w"']|\s*[{*])|export[\s{]))");
    if (partial_match(bare_code(code), statement)) {
        return true;
    }
    if (!contains(code, "await") || contains(code, "require(")) {
        return false;
    }
    const syntax::Tree tree(javascript_syntax(), code);
    return std::ranges::any_of(tree.root().find({"await_expression"}), [](const syntax::Node& one) {
        return !one.enclosing({syntax::Role::subprogram, syntax::Role::lambda});
    });
}

bool needs_browser(const Sources& sources, const Files& loaded) {
    static const RE2 page(R"((?:^|[^\w.]|window\.)(?:document\s*\.\s*(?:getElement|querySelector|)"
                          R"(write|createElement|addEventListener|body)|createCanvas\s*\()|)"
                          R"(\bwindow\.(?:onload|addEventListener)\b)");
    // Its buttons run the code, or its scripts share their variables.
    static const RE2 drives(R"((?is)<[a-z][^<>]*\son[a-z]+\s*=|<script\b.*<script\b)");
    const std::string name = file_name_of(sources.main_file);
    return std::ranges::any_of(loaded,
                               [&](const File& file) {
                                   const std::string code = bare_code(file.content);
                                   return partial_match(code, page) &&
                                          !contains(code, "typeof document");
                               }) ||
           std::ranges::any_of(sources.files, [&](const File& file) {
               return extension_of(file.path).starts_with(".htm") && contains(file.content, name) &&
                      partial_match(file.content, drives);
           });
}

}  // namespace grader::languages
