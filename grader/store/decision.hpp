#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/store/class_rules.hpp"

namespace grader::store {

/// What a teacher asks for.
struct Ruling {
    std::string student;  ///< The real id.
    std::string criterion;
    std::optional<double> marks;  ///< Nothing goes back to the grader's own verdict.
    std::string note;             ///< The student reads it.
};

/// What a criterion was when it was decided, and what has become of it in today's rubric.
struct Descent {
    std::string title;
    double out_of = 0;
    std::vector<std::string> heirs;  ///< The ids of the criteria that it is, or may be, now.
    bool plain = false;              ///< There is one heir, and no doubt of it.
};

/// A ruling as the record keeps it, for ever. It follows its hand-in from student to student.
struct Decision : Ruling {
    std::int64_t batch = 0;  ///< Shared by decisions that were made together.
    Time time = 0;
    std::string code;  ///< The fingerprint of the hand-in that it was made on.
    std::optional<Time> undone;
    std::optional<std::string> main_file;  ///< The file that was marked then, if that is known.
    Descent descent;
};

}  // namespace grader::store
