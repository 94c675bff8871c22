#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::report {

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string_view kind;  ///< "comment", "string", "number" or "keyword".
};

/// The parts of a source file to colour, in order and apart. The path's extension names the
/// language; failing that, `language` does. None for a language that we cannot read.
std::vector<Span> highlight(const std::string& text, std::string_view path,
                            std::string_view language);

}  // namespace grader::report
