#pragma once

#include "reference/river/munchkins.hpp"
#include "rubrics/monsters-munchkins/checker/readings.hpp"

namespace paths {

using States = std::vector<river::munchkins::State>;

/// Something shown that leads from the start to the goal, rightly or not.
struct Journey {
    enum class Kind {
        path,
        trace,       ///< Dead ends are left in, so it has no `states`.
        unfinished,  ///< A path whose last state is neither shown nor announced.
    };
    Kind kind = Kind::path;
    States states;
    std::size_t line = 0;  ///< Where it ends, if it was shown as states.
};

/// The journeys in a reading, taken as states or as boat loads, forwards or backwards.
std::vector<Journey> journeys_in(const Page& page, const Reading& reading);

/// Whether a reading follows a search that gives up before the goal.
bool is_vain_search(const Reading& reading);

}  // namespace paths
