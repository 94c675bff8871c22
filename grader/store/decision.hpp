#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "grader/store/class_rules.hpp"

namespace grader::store {

/// What a teacher asks for.
struct Ruling {
    std::string student;  ///< The real id.
    std::string criterion;
    std::optional<double> marks;  ///< Nothing goes back to the grader's own verdict.
    std::string note;             ///< The student reads it.
};

/// A ruling as the record keeps it, for ever.
struct Decision : Ruling {
    std::int64_t batch = 0;  ///< Shared by decisions that were made together.
    Time time = 0;
    std::string code;  ///< The fingerprint of the hand-in that it was made on.
    std::optional<Time> undone;
};

}  // namespace grader::store
