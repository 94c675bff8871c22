#pragma once

#include <string>

namespace grader::mend {

/// What went wrong, apart from where.
struct Slip {
    std::string kind;
    std::string explanation;
};

/// Found both in code that builds and in code that does not.
inline Slip comparison_for_assignment() {
    return {"comparison_for_assignment",
            "`==` only compares, so this line changes nothing. Use `=` to store a value."};
}

inline Slip assignment_in_condition() {
    return {"assignment_in_condition", "`=` stores a value. Use `==` to compare in a condition."};
}

inline Slip stray_semicolon() {
    return {"stray_semicolon",
            "The `;` ends this statement early, so the lines under it no longer belong to it."};
}

}  // namespace grader::mend
