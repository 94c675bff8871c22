#include "grader/languages/java/java_errors.hpp"

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/java/java.hpp"

namespace grader::languages {
namespace {

constexpr Advice java_advice("java/assets/advice.txt");
constexpr Advice newer_java("java/assets/newer.txt");

std::optional<std::string> what_javac_lacks(const Diagnostic& error, const Sources& sources) {
    static const RE2 package(R"(^package (\S+) does not exist)");
    static const RE2 syntax("expected|^illegal start|^illegal character|^illegal escape");
    static const Strings well_known{"java.util", "java.io",   "java.lang", "java.math",
                                    "java.text", "java.time", "java.awt",  "javax.swing"};
    const auto line = source_line(sources, error.file, error.line);
    std::string name;
    if (line && trim(line->text).starts_with("import") &&
        partial_match(error.text, package, &name) && !is_misspelling(name, well_known)) {
        return "the package `" + name + "`, which is not installed";
    }
    if (auto lacking = newer_java.on(error.text)) {
        return lacking;
    }
    if (line && partial_match(error.text, syntax) &&
        (trim(line->text).starts_with("import module ") ||
         parses_cleanly(java_syntax(), sources, line->file))) {
        return "syntax from a newer Java than the one installed";
    }
    return std::nullopt;
}

}  // namespace

std::vector<Diagnostic> read_javac_errors(std::string_view output,
                                          const std::vector<JavaUnit>& units) {
    static const RE2 placed(R"((?:\./)?(.+\.java):(\d+): (?:error|warning): (.*))");
    static const RE2 detail(R"(  symbol: +(.*))");
    const bool warnings_count = contains(output, "warnings found and -Werror");
    std::vector<Diagnostic> errors;
    for (const std::string& line : lines_of(valid_utf8(output))) {
        Diagnostic error;
        std::string symbol;
        if (full_match(line, placed, &error.file, &error.line, &error.text)) {
            if (warnings_count || contains(line, ": error: ")) {
                error.file = original_path(units, error.file);
                errors.push_back(error);
            }
        } else if (!errors.empty() && full_match(line, detail, &symbol)) {
            errors.back().text += ": " + symbol;
        }
    }
    return errors;
}

Build explain_javac_errors(const std::vector<Diagnostic>& errors, const Sources& sources) {
    return failed_build(sources, errors, java_advice, what_javac_lacks(errors.front(), sources));
}

std::optional<Build> explain_javac_errors(std::string_view output, const Sources& sources,
                                          const std::vector<JavaUnit>& units) {
    const std::vector<Diagnostic> errors = read_javac_errors(output, units);
    if (errors.empty()) {
        return std::nullopt;
    }
    return explain_javac_errors(errors, sources);
}

Crash explain_java_exception(std::string_view report, const Sources& sources,
                             const std::vector<JavaUnit>& units) {
    static const RE2 frame(R"(\tat ((?:[^.(]+\.)*)[^.(]+\.([^.(]+)\((.+\.java):(\d+)\))");
    static const RE2 library(R"(^java\.(?:\w+\.)+)");
    const Strings lines = lines_of(valid_utf8(report));
    std::vector<Diagnostic> calls;
    for (const std::string& line : lines) {
        Diagnostic call;
        std::string package;
        if (full_match(line, frame, &package, &call.text, &call.file, &call.line)) {
            call.file = original_path(units, replace_all(package, ".", "/") + call.file);
            calls.push_back(call);
        }
    }
    std::string error = lines.empty() ? "" : lines.front();
    RE2::Replace(&error, library, "");
    return crash_of(sources, error, calls, java_advice, newer_java.on(error));
}

}  // namespace grader::languages
