#pragma once

#include "grader/intake/files/item.hpp"
#include "grader/intake/roster.hpp"
#include "grader/result/submission.hpp"

namespace grader::intake {

/// What a student handed in, or one part of it, before it is read.
struct HandIn {
    Person person;
    std::int64_t attempt = 0;  ///< Of one student's parts, only those with the highest count.
    Items items;               ///< With paths as the student would know them.
    Strings notes;
};

/// Reads, unpacks, tidies and decodes.
Submission assemble(const HandIn& hand_in);

}  // namespace grader::intake
