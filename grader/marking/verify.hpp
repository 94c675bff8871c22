#pragma once

#include <functional>

#include "grader/base/text.hpp"
#include "grader/marking/marker.hpp"

namespace grader::marking {

struct Verification {
    Strings passed;  ///< A line for each program that did as it should.
    Strings faults;  ///< `FILE:LINE:COLUMN: message`
    /// The same, for each check that cannot tell whether a reference is right.
    Strings doubts;
    double marks_for_review = 0;  ///< The most that a reference leaves to the teacher.
};

/// Tries the rubric on its references and its known answers. Throws GraderFault if one of them
/// cannot be marked on this machine.
/// It ends early, before the next program, once `is_wanted` returns false.
Verification verify(const Marker& marker, const std::function<bool()>& is_wanted = {});

}  // namespace grader::marking
