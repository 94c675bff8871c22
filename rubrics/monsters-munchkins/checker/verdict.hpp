#pragma once

#include "rubrics/monsters-munchkins/checker/journeys.hpp"

namespace paths {

/// Each answer is as the grader reads it: "yes", "no: WHY" or "cannot tell: WHY".
struct Verdict {
    std::string shown;
    std::string real;
    std::string no_repeats;
    States path;  ///< The one that was judged, if there is one.
};

/// The best that can be said of a page, however it is read.
Verdict judge(const Page& page, int capacity);

}  // namespace paths
