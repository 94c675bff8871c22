
#include <map>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/c/gcc.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"

namespace grader::languages {
namespace {

constexpr Advice gcc_advice("c/assets/advice.txt");

std::optional<std::string> header_we_lack(const std::string& header, const Sources& sources) {
    static const Strings well_known = word_list("c/assets/headers.txt");
    Strings known = well_known;
    for (const File& file : sources.files) {
        known.push_back(file_name_of(file.path));
    }
    if (header == "stdio" || header == "stdlib" || header == "studio.h" ||
        is_misspelling(header, known)) {
        return std::nullopt;
    }
    return "the header `" + header + "`, which is not installed";
}

std::optional<std::string> what_gcc_lacks(const Diagnostic& error, const Sources& sources,
                                          GccContext context) {
    static const RE2 header(R"(^(\S.*): (?:No such file or directory|Permission denied))");
    static const RE2 windows_name(
        R"((?:^|unknown type name |reference to |declaration of function ))"
        R"('(_?[A-Z][a-z]+[A-Z]\w*|[A-Z_]{4,}|_\w+|text\w+|where[xy]|c(?:printf|puts|scanf))')");
    static const RE2 syntax(R"(^expected |^stray |^invalid preprocessing|^invalid suffix)");
    static const RE2 slip(R"(expected (?:'[;,)}]'|'while'|initializer|'=', ',')|'else'|stray '\\)");
    static const Advice newer("c/assets/newer.txt");
    std::string name;
    if (partial_match(error.text, header, &name)) {
        return header_we_lack(name, sources);
    }
    if (context.uses_windows && partial_match(error.text, windows_name, &name) &&
        !contains(error.text, "did you mean")) {
        return "`" + name + "`, which may be part of Windows";
    }
    if (context.standard_is_set) {
        return std::nullopt;
    }
    if (auto lacking = newer.on(error.text)) {
        return lacking;
    }
    const auto line = source_line(sources, error.file, error.line);
    if (line && partial_match(error.text, syntax) && !partial_match(error.text, slip) &&
        parses_cleanly(cpp_syntax(), sources, line->file)) {
        return "syntax that the compiler installed here does not know";
    }
    return std::nullopt;
}

}  // namespace

std::vector<Diagnostic> read_gcc_errors(std::string_view output, const Sources& sources) {
    static const RE2 placed(R"((?:In file included from | +from )?(.+?):(\d+)(?::\d+)?[:,] *(.*))");
    static const RE2 error(R"((?:fatal error|error|Error|sorry, unimplemented): (.*))");
    static const RE2 guessed(R"(implicit declaration of function '(\w+)')");
    static const RE2 linker(R"((undefined reference to|multiple definition of) [`'](.+?)')");
    std::vector<Diagnostic> errors;
    std::map<std::string, Diagnostic> first_calls;
    Diagnostic latest;  // An error in a library's template is blamed on the line that used it.
    for (const std::string& line : lines_of(valid_utf8(output))) {
        Diagnostic place;
        std::string words;
        std::string name;
        if (partial_match(line, linker, &words, &name)) {
            errors.push_back(first_calls[name]);
            errors.back().text = words + " '" + name + "'";
        } else if (full_match(line, placed, &place.file, &place.line, &place.text)) {
            if (source_line(sources, place.file, place.line)) {
                latest = place;
            }
            if (full_match(place.text, error, &words)) {
                errors.push_back({latest.file, latest.line, words});
            } else if (partial_match(place.text, guessed, &name)) {
                first_calls.emplace(name, place);
            }
        }
    }
    return errors;
}

Build explain_gcc_errors(const std::vector<Diagnostic>& errors, const Sources& sources,
                         GccContext context) {
    return failed_build(sources, errors, gcc_advice,
                        what_gcc_lacks(errors.front(), sources, context));
}

Crash explain_cpp_exception(std::string_view report, const Sources& sources) {
    const std::string error = replace_all(std::string(trim(report)), "std::", "");
    std::optional<std::string> lacking;
    if (contains(error, "locale::facet")) {
        lacking = "a locale that is not installed";
    }
    return crash_of(sources, error, {}, gcc_advice, lacking);
}

}  // namespace grader::languages
