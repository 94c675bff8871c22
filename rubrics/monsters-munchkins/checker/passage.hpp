#pragma once

#include "rubrics/monsters-munchkins/checker/readings.hpp"

namespace paths {

/// The lines on which some sightings stand. It tells what else belongs with them by its wording:
/// tests and headings use other words than a path does.
class Passage {
public:
    /// The sightings from `first` to `last`, both included.
    Passage(const Page& page, const Reading& reading, std::size_t first, std::size_t last);

    /// Whether `outer`, which comes just before or after `inner`, is more of the same.
    bool runs_on(const Sighting& inner, const Sighting& outer) const;

    /// Whether some of its steps, but not all, speak of turning back.
    bool has_dead_ends() const { return has_dead_ends_; }

    bool looks_like_tests() const;

private:
    const Page& page_;
    bool is_one_line_;
    std::set<std::string> words_;
    bool has_dead_ends_ = false;
};

/// Whether the words around a sighting say that the goal was reached.
bool announces_goal(const Page& page, const Sighting& last, bool backwards);

}  // namespace paths
