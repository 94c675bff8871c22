#pragma once

#include <string>
#include <string_view>

namespace grader::report {

struct Difference {
    std::string expected;
    std::string seen;
};

/// Both texts as HTML, with `<mark>` round the words that the other lacks. Texts with little in
/// common are left unmarked, since marking everything points at nothing.
Difference draw_difference(std::string_view expected, std::string_view seen);

}  // namespace grader::report
