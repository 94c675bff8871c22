#pragma once

#include "tests/support/short_rubric.hpp"

namespace grader::test {

/// Each of these rows is a criterion of its own.
inline Strings calls(Strings rows) {
    for (std::string& row : rows) {
        row = "call:\n          " + replace_all(row, "\n", "\n          ");
    }
    return rows;
}

/// "earned lost review", without the messages.
inline std::string without_messages(Strings verdicts) {
    for (std::string& verdict : verdicts) {
        verdict = split(verdict, ':').front();
    }
    return join(verdicts, " ");
}

}  // namespace grader::test
