#include "grader/languages/common/rewrite.hpp"

#include <algorithm>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

struct TypeFile {
    const File* file = nullptr;
    Strings offers;  ///< Its types and extension methods.
    Strings owns;    ///< Its outermost type with its package, which no other file may declare.
    Strings words;
    bool is_global = false;
};

TypeFile read_types(const File& file) {
    static const RE2 offered(R"(\b(?:class|interface|enum|record|struct|delegate\s+\S+)\s+(\w+))");
    static const RE2 extension(R"((\w+)(?:<\w+>)?\s*\(\s*this\s+\w)");
    static const RE2 package(R"(\b(?:package|namespace)\s+([\w.]+))");
    static const RE2 word(R"((\w+))");
    const std::string code = bare_code(file.content);
    TypeFile types{&file, all_matches(code, offered), {}, all_matches(code, word)};
    if (!types.offers.empty() && !contains(code, "partial ")) {
        types.owns = {join(all_matches(code, package), ".") + "." + types.offers.front()};
    }
    for (const std::string& method : all_matches(code, extension)) {
        types.offers.push_back(method);
    }
    types.is_global = contains(code, "global using ");
    return types;
}

/// Among files that declare one type, the lowest is used.
auto doubt_about(const TypeFile& types, const std::string& main_file) {
    const std::string& path = types.file->path;
    return std::tuple(path != main_file, looks_set_aside(path),
                      !path.starts_with(folder_of(main_file)),
                      std::ranges::count(types.offers, stem_of(path)) == 0);
}

}  // namespace

syntax::Edit replacing(const syntax::Node& node, std::string text) {
    const auto lost = std::ranges::count(node.text(), '\n') - std::ranges::count(text, '\n');
    text.append(static_cast<std::size_t>(std::max<std::ptrdiff_t>(lost, 0)), '\n');
    return {node.begin(), node.end(), std::move(text)};
}

syntax::Edit inserting(std::size_t place, std::string text) {
    return {place, place, std::move(text)};
}

std::string bare_code(std::string_view code) {
    // The braces of $"..." hold code, so such text is kept.
    static const RE2 not_code(R"((\$"(?:[^"\\\n]|\\.)*")|//.*|(?s:/\*.*?\*/)|)"
                              R"("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)')");
    std::string bare(code);
    RE2::GlobalReplace(&bare, not_code, " \\1");
    return bare;
}

Strings all_matches(std::string_view text, const RE2& pattern) {
    Strings matches;
    re2::StringPiece rest = piece_of(text);
    for (std::string match; RE2::FindAndConsume(&rest, pattern, &match);) {
        matches.push_back(match);
    }
    return matches;
}

Strings words_matched(std::string_view text, const RE2& pattern) {
    static const RE2 word(R"(([\w-]+))");
    return all_matches(join(all_matches(text, pattern), " "), word);
}

bool parses_cleanly(const syntax::Syntax& syntax, const Sources& sources, const std::string& path) {
    const File* file = file_at(sources.files, path);
    return !syntax::Tree(syntax, (file == nullptr ? sources.main() : *file).content)
                .root()
                .has_error();
}

Files files_needed(const Sources& sources, const Language& language) {
    std::vector<TypeFile> waiting;
    for (const File& file : sources.files) {
        if (file.path == sources.main_file || is_written_in(file, language)) {
            waiting.push_back(read_types(file));
        }
    }
    std::ranges::stable_sort(
        waiting, {}, [&](const TypeFile& types) { return doubt_about(types, sources.main_file); });
    std::set<std::string> used;
    std::set<std::string> owned;
    std::set<std::string> declared;
    for (const File& helper : sources.helpers) {
        const Strings words = read_types(helper).words;
        used.insert(words.begin(), words.end());
    }
    const auto is_needed = [&](const TypeFile& types) {
        return types.file->path == sources.main_file || types.is_global ||
               (std::ranges::any_of(types.offers, [&](auto& one) { return used.contains(one); }) &&
                std::ranges::none_of(types.owns, [&](auto& one) { return owned.contains(one); }));
    };
    Files needed;
    for (auto next = std::ranges::find_if(waiting, is_needed); next != waiting.end();
         next = std::ranges::find_if(waiting, is_needed)) {
        needed.push_back(*next->file);
        // A type that is already declared draws in no second file, unless it is partial.
        used.insert(next->words.begin(), next->words.end());
        if (!next->owns.empty()) {
            owned.insert(next->owns.front());
            declared.insert(next->offers.begin(), next->offers.end());
        }
        std::erase_if(used, [&](const std::string& word) { return declared.contains(word); });
        waiting.erase(next);
    }
    return needed;
}

}  // namespace grader::languages
