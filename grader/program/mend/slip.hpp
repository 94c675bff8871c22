#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace grader::mend {

/// Rubrics name these under `mend: charge:`, so the schema and the manual list them too.
constexpr auto slip_kinds = std::to_array<std::string_view>({
    "apostrophe",
    "assignment_in_condition",
    "bare_alternative",
    "changed_constant",
    "comment_marker",
    "comparison_for_assignment",
    "comparison_sign",
    "curly_quotes",
    "else_if",
    "empty_block",
    "foreign_operator",
    "foreign_word",
    "function_header",
    "joined_assignments",
    "local_copy",
    "method_not_called",
    "missing_brace",
    "missing_bracket",
    "missing_colon",
    "missing_comma",
    "missing_import",
    "missing_new",
    "missing_quote",
    "missing_semicolon",
    "missing_static",
    "misspelt_name",
    "never_called",
    "not_converted",
    "nothing_to_leave",
    "single_quotes",
    "spare_brace",
    "spare_bracket",
    "stray_mark",
    "stray_semicolon",
    "stream_arrows",
    "strings_compared_by_address",
    "used_before_defined",
    "wrong_bracket",
    "wrong_capitals",
    "wrong_indent",
});

/// One of `slip_kinds`. Any other name does not compile.
class SlipKind {
public:
    consteval SlipKind(const char* name)
        : name_(slip_kinds.at(static_cast<std::size_t>(
              std::ranges::find(slip_kinds, std::string_view(name)) - slip_kinds.begin()))) {}

    std::string name() const { return std::string(name_); }
    bool operator==(const SlipKind&) const = default;

private:
    std::string_view name_;
};

/// What went wrong, apart from where.
struct Slip {
    SlipKind kind;
    std::string explanation;
};

// These are found in more than one way.

inline Slip pseudocode() {
    return {"foreign_word", "`then`, `do` and `endif` belong to pseudocode: leave them out."};
}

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

inline Slip wrong_capitals(const std::string& right, const std::string& written) {
    return {"wrong_capitals",
            "Capital letters matter: write `" + right + "`, not `" + written + "`."};
}

}  // namespace grader::mend
