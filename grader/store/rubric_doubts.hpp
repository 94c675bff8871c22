#pragma once

#include <string>
#include <vector>

#include "grader/store/record.hpp"

namespace grader::store {

/// Words that keep marks in review, with all the students who use them.
struct SharedWords {
    Unknown unknown;
    std::string criterion;  ///< The first that they hold up for the first student.
    std::string file_stem;  ///< Of that student.
    std::size_t students = 0;
    double marks = 0;
};

/// A sign in the class's marks that the rubric, and not the students, is at fault.
struct RubricDoubt {
    enum class Kind { nearly_all_lost, best_lost, shared_words };

    Kind kind = Kind::nearly_all_lost;
    std::string text;  ///< The fact, with no full stop.
    std::string criterion;
    std::string file_stem;  ///< A student whose page shows it.
};

struct RubricDoubts {
    std::vector<RubricDoubt> doubts;
    std::vector<SharedWords> words;  ///< All of them, the most shared first.
};

/// A mark that the teacher has decided gives no cause for doubt.
RubricDoubts doubt_the_rubric(const Record& record);

}  // namespace grader::store
