#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::report {

struct Difference {
    std::string expected;
    std::string seen;
};

/// Both texts as HTML, with `<mark>` round the words that the other lacks. Texts with little in
/// common are left unmarked, since marking everything points at nothing.
Difference draw_difference(std::string_view expected, std::string_view seen);

struct ChangedLine {
    std::string text;
    bool is_added = false;  ///< Or else it was taken out.
};

/// As plain text, in order.
std::vector<ChangedLine> changed_lines(std::string_view before, std::string_view after);

}  // namespace grader::report
