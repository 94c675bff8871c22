#pragma once

#include "grader/authoring/progress.hpp"
#include "grader/base/text.hpp"
#include "grader/marking/marker.hpp"

namespace grader::authoring {

/// Another right answer, made from a reference, and how the rubric took it.
struct VariantResult {
    /// A criterion that went worse than it does for the reference.
    struct Miss {
        std::string id;
        std::string place;     ///< "FILE:LINE:COLUMN"
        bool is_lost = false;  ///< Otherwise it goes to review.
        std::string message;   ///< What the student would be told.
    };

    std::string what;  ///< Completes "the reference ...": "with a menu".
    Strings changes;
    Submission answer;  ///< Its id suits a folder; its name is the reference's.
    std::vector<Miss> misses;
    std::string cure;
    std::string aspect;  ///< What was varied, as the key `fixed` names it.

    bool loses_marks() const;
    /// What was changed, a `FILE:LINE:COLUMN` line for each lost mark, and the cure.
    std::string explanation() const;
};

struct VariantReport {
    std::vector<VariantResult> variants;
    Strings notes;  ///< What could not be tried, and why.
};

/// Makes right variants of each reference, and marks them. Throws InputError if the rubric has no
/// reference, and GraderFault if one cannot be marked on this machine.
VariantReport try_variants(const marking::Marker& marker, int workers,
                           const Progress& progress = {});

}  // namespace grader::authoring
