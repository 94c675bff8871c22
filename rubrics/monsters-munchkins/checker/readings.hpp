#pragma once

#include <tuple>

#include "rubrics/monsters-munchkins/checker/page.hpp"

namespace paths {

/// Two counts that were printed together: who is on a bank, or who is in the boat.
struct Sighting {
    int munchkins = 0;
    int monsters = 0;
    std::size_t line = 0;
    std::string boat;  ///< As a tuple gives it; else empty, and the order of the states tells.

    friend bool operator<(const Sighting& one, const Sighting& other) {
        return std::tie(one.line, one.munchkins, one.monsters, one.boat) <
               std::tie(other.line, other.munchkins, other.monsters, other.boat);
    }
};

using Reading = std::vector<Sighting>;

/// Every likely way of taking the page as a list of states or of boat loads: tuples, blocks, words,
/// tables and pictures. A wrong way gives nonsense, which does not replay as a path.
std::set<Reading> readings_of(const Page& page);

}  // namespace paths
