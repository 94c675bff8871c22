#include "grader/languages/c/habits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/assets.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"

namespace grader::languages {
namespace {

std::string with_int_main(const std::string& code) {
    static const RE2 void_main(R"(\bvoid\s+main\s*\()");
    if (!partial_match(code, void_main)) {
        return code;
    }
    const syntax::Tree tree(cpp_syntax(), code);
    std::vector<syntax::Edit> edits;
    for (const syntax::Node& function : tree.root().find({"function_definition", "declaration"})) {
        if (function.field("type").text() != "void" ||
            function.field("declarator").field("declarator").text() != "main") {
            continue;
        }
        edits.push_back(replacing(function.field("type"), "int"));
        for (const syntax::Node& exit : function.find({"return_statement"})) {
            if (!exit.child(0) && !exit.enclosing({"lambda_expression"})) {
                edits.push_back(inserting(exit.begin() + std::string_view("return").size(), " 0"));
            }
        }
        if (function.field("body").text().ends_with('}')) {
            edits.push_back(inserting(function.end() - 1, "return 0;"));
        }
    }
    return syntax::apply_edits(code, edits);
}

/// The student's header that Windows would find by this name, if Linux would not.
const File* header_meant(const std::string& name, const Files& files) {
    const std::string wanted = file_name_of(replace_all(name, "\\", "/"));
    const File* alike = nullptr;
    for (const File& file : files) {
        if (file_name_of(file.path) == file_name_of(name)) {
            return nullptr;
        }
        alike = lower(file_name_of(file.path)) == lower(wanted) ? &file : alike;
    }
    return alike;
}

/// Windows ignores the letter case of a header's name, and takes either slash.
std::string with_exact_includes(std::string code, const Files& files) {
    static const Strings known = word_list("c/assets/headers.txt");
    for (const std::string& name : includes_of(code)) {
        std::string exact = name;
        if (const File* header = header_meant(name, files)) {
            exact = file_name_of(header->path);
        } else if (is_among(lower(name), known) &&
                   std::ranges::none_of(
                       files, [&](const File& file) { return file_name_of(file.path) == name; })) {
            exact = lower(name);
        }
        if (exact != name) {
            const RE2 line(R"((#\s*include\s*[<"]))" + RE2::QuoteMeta(name) + R"(([>"]))");
            RE2::GlobalReplace(&code, line, "\\1" + exact + "\\2");
        }
    }
    return code;
}

void add_windows_headers(PortableSources& portable, const Strings& included) {
    static const std::map<std::string, std::string> stand_ins{
        {"conio.h", "conio.h"},    {"windows.h", "windows.h"},  {"synchapi.h", "windows.h"},
        {"pch.h", "stdafx.h"},     {"stdafx.h", "stdafx.h"},    {"tchar.h", "stdafx.h"},
        {"process.h", "stdafx.h"}, {"sdkddkver.h", "stdafx.h"}, {"targetver.h", "stdafx.h"}};
    for (const auto& [name, stand_in] : stand_ins) {
        if (is_among(name, included)) {
            portable.files.push_back(
                {support_folder + name, std::string(asset("languages/c/assets/" + stand_in))});
            portable.uses_windows = portable.uses_windows || stand_in != "stdafx.h";
        }
    }
}

/// Each function is declared only for a program that calls it and has none of its own.
void add_microsoft_functions(PortableSources& portable, const std::string& code, bool strict) {
    static const RE2 offered(R"(#ifdef GRADER_(\w+))");
    static const Strings names = all_matches(asset("languages/c/assets/microsoft.h"), offered);
    static const RE2 call("\\b(" + join(names, "|") + R"()\s*\()");
    static const RE2 own(
        R"((?:\b(?:void|int|char|string|errno_t|bool|size_t)[\s*&]+|#\s*define\s+)(\w+))");
    const Strings called = all_matches(code, call);
    const Strings defined = called.empty() ? Strings() : all_matches(code, own);
    for (const std::string& name : std::set(called.begin(), called.end())) {
        if (!is_among(name, defined) && (!strict || name.ends_with("_s"))) {
            portable.flags.push_back("-DGRADER_" + name);
        }
    }
    if (!portable.flags.empty()) {
        portable.flags.insert(portable.flags.end(), {"-include", support_folder + "microsoft.h"});
        add_support(portable.files, "c/assets/microsoft.h");
    }
}

}  // namespace

bool is_c_family(const File& file) {
    static const Strings endings{".c",   ".cpp", ".cc",  ".cxx", ".c++", ".h",
                                 ".hpp", ".hh",  ".hxx", ".inc", ".tpp", ".inl"};
    return is_among(extension_of(file.path), endings);
}

Strings includes_of(std::string_view code) {
    static const RE2 include(R"((?m)^\s*#\s*include\s*[<"]([^>"\n]+)[>"])");
    return all_matches(code, include);
}

PortableSources make_portable(const Sources& sources, bool strict) {
    PortableSources portable;
    Strings included;
    std::string all_code;
    for (const File& file : sources.files) {
        if (is_c_family(file) || file.path == sources.main_file) {
            std::string code = with_exact_includes(file.content, sources.files);
            code = strict ? code : with_int_main(code);
            std::ranges::copy(includes_of(code), std::back_inserter(included));
            all_code += bare_code(code) + "\n";
            portable.files.push_back({file.path, code});
        }
    }
    for (const File& file : sources.files) {
        if (is_among(file_name_of(file.path), included) &&
            file_at(portable.files, file.path) == nullptr) {
            portable.files.push_back(file);
        }
    }
    add_windows_headers(portable, included);
    add_microsoft_functions(portable, all_code, strict);
    return portable;
}

}  // namespace grader::languages
