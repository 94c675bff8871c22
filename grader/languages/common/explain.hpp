#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/lists.hpp"
#include "grader/languages/language.hpp"

namespace grader::languages {

/// One error from a compiler, or one call in a traceback.
struct Diagnostic {
    std::string file;  ///< As the tool names it.
    int line = 0;
    std::string text;
};

/// Beginners' words for a tool's, read from an asset. Each entry there is a regular expression
/// and then, indented, the explanation, in which `\1` stands for the first group.
class Advice {
public:
    explicit constexpr Advice(const char* asset_path) : asset_path_(asset_path) {}

    /// The first explanation that fits, if any does.
    std::optional<std::string> on(std::string_view message) const;

private:
    const char* asset_path_;
};

/// The student's line that a tool means by this name and number, if it is one of theirs.
std::optional<SourceLine> source_line(const Sources& sources, std::string_view file, int line);

/// A failed build, from its errors (at least one). `lacking` says what we lack, if the fault is not
/// the student's.
Build failed_build(const Sources& sources, const std::vector<Diagnostic>& errors,
                   const Advice& advice, const std::optional<std::string>& lacking);

/// The same for a script's syntax error, since a script is not compiled.
Build failed_start(const Sources& sources, const Diagnostic& error, const Advice& advice,
                   const std::optional<std::string>& lacking);

Build unsupported_build(const std::string& lacking);

/// A crash, from the error's text and the calls that led to it, innermost first.
Crash crash_of(const Sources& sources, const std::string& error,
               const std::vector<Diagnostic>& calls, const Advice& advice,
               const std::optional<std::string>& lacking);

/// Whether `word` is one slip of the keyboard from a known name, and is not itself one.
bool is_misspelling(std::string_view word, const Strings& known);

/// The words of an asset under `grader/languages/`, leaving out lines that start with `#`.
Strings word_list(const std::string& asset_path);

}  // namespace grader::languages
