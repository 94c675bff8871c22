#pragma once

#include <string>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

/// What a teacher should know about a download, a class list or a gradebook. It gives the fact, and
/// the command line and the desk each add their own cure for its kind: a flag, or a button.
struct Warning {
    enum class Kind {
        left_out,
        several_assignments,
        unread_times,
        not_listed,
        namesakes,
        other_class,
        no_owner,
        class_list_found,
        anonymous_ids,
        by_group,
        unreadable,
        several_columns,
        no_column,
        no_maximum,
        scale,
        other_maximum,
        holds_marks,
        other_assignment,
        stale_decisions,
        outdated_marks,
        group_numbers,
    };

    Kind kind = Kind::unreadable;
    std::string text;  ///< With no flag, no folder's path and no student's name.
    Strings about;     ///< The students, files or columns that are meant.

    /// "TEXT: a, b and c."
    std::string sentence() const;
};

using Warnings = std::vector<Warning>;

Strings sentences(const Warnings& warnings);

/// A file that cannot be used. `what()` is "PATH:LINE:1: text", and the text is whole without
/// `about`.
class Refusal : public InputError {
public:
    /// `line` is 0 for the whole file.
    Refusal(const std::string& path, std::size_t line, Warning why);
    Refusal(const std::string& path, std::string text)
        : Refusal(path, 0, {.text = std::move(text)}) {}

    /// "marks.csv, line 3: text", for a file whose folder means nothing to the teacher.
    const std::string& brief() const { return brief_; }

    Warning warning;

private:
    std::string brief_;
};

}  // namespace grader::intake
