#pragma once

#include "grader/intake/files/item.hpp"
#include "grader/intake/roster.hpp"
#include "grader/result/submission.hpp"

namespace grader::intake {

/// What a student handed in, or one part of it, before it is read.
struct HandIn {
    Person person;
    std::int64_t attempt = 0;  ///< Ranks one student's parts by time; 0 if it has none.
    Items items;               ///< With paths as the student would know them.
    Strings notes;
    Strings sources;     ///< Its entries' names in the download.
    bool plain = false;  ///< Its id is only the name of its file or folder.
};

/// Reads, unpacks, tidies and decodes.
Submission assemble(const HandIn& hand_in);

}  // namespace grader::intake
