#pragma once

#include <string_view>

#include "grader/base/text.hpp"

namespace grader::languages {

/// One line of a Prolog file, taken apart.
struct PrologLine {
    std::string code;
    std::string comment;  ///< Without the marks that make it one.
};

/// Any text gives some. A quote that is never closed ends with its line.
std::vector<PrologLine> prolog_lines(std::string_view text);

/// Whether the text is mostly clauses: not prose that quotes a few, nor another language.
bool reads_as_prolog(std::string_view text);

}  // namespace grader::languages
