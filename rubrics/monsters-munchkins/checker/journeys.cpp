#include "rubrics/monsters-munchkins/checker/journeys.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "rubrics/monsters-munchkins/checker/passage.hpp"

namespace paths {
namespace {

namespace puzzle = river::munchkins;
using puzzle::State;

/// A boat that is empty or has up to this many aboard is still on a path, though a wrong one.
constexpr int most_aboard = 4;
constexpr std::size_t fewest_states = 4;
constexpr std::size_t most_journeys = 40;
constexpr std::size_t most_loads = 200;
/// Thousands of like lines would otherwise each be walked back to the first.
constexpr std::size_t most_steps = 100'000;
constexpr State finish{0, 0, puzzle::right};

State on_side(const Sighting& seen, int boat) {
    return {seen.munchkins, seen.monsters, boat};
}

bool is_start(const Sighting& seen) {
    return on_side(seen, puzzle::left) == puzzle::start();
}

bool is_goal(const Sighting& seen) {
    return puzzle::goal(on_side(seen, puzzle::right));
}

bool is_trip(const State& before, const State& after) {
    const puzzle::Load load = puzzle::load_between(before, after);
    return after.boat == -before.boat && load.munchkins >= 0 && load.monsters >= 0 &&
           load.munchkins + load.monsters <= most_aboard;
}

bool boat_moves(const Sighting& one, const Sighting& other) {
    return one.boat.empty() || one.boat != other.boat;
}

/// Adds a sighting to the states that a search has reached, if it is one crossing from any.
bool extend(std::set<State>& reached, const Sighting& seen) {
    bool follows = false;
    for (const State& state : {on_side(seen, puzzle::left), on_side(seen, puzzle::right)}) {
        if (reached.contains(state) || std::ranges::any_of(reached, [&](const State& earlier) {
                return puzzle::is_crossing(earlier, state, {.capacity = 3});
            })) {
            reached.insert(state);
            follows = true;
        }
    }
    return follows;
}

/// Finds paths among states. The boat's side follows from the number of steps left to the goal.
class StateFinder {
public:
    StateFinder(const Page& page, Reading reading, bool backwards)
        : page_(page), seen_(std::move(reading)), backwards_(backwards) {}

    void add_paths(std::vector<Journey>& found) const {
        for (std::size_t last = 0;
             last < seen_.size() && found.size() < most_journeys && steps_tried_ < most_steps;
             ++last) {
            const bool ends_short =
                !is_goal(seen_[last]) && (last + 1 == seen_.size() || !is_goal(seen_[last + 1])) &&
                puzzle::is_crossing(on_side(seen_[last], puzzle::left), finish, {.capacity = 3});
            if (is_goal(seen_[last]) || ends_short) {
                add_path_to(last, ends_short, found);
            }
        }
    }

    /// In a trace, each state is one crossing from some state that came before it.
    bool has_trace() const {
        std::set<State> reached{puzzle::start()};
        std::size_t first = 0;
        for (std::size_t index = 0; index < seen_.size(); ++index) {
            if (!extend(reached, seen_[index])) {
                reached = {puzzle::start()};
                first = index + 1;
            } else if (index >= first + fewest_states && ends_trace(index, reached) &&
                       !is_table(first, index)) {
                return true;
            }
        }
        return false;
    }

    /// Small steps from the start to the goal, by a boat that does not go to and fro as it must.
    void add_drifts(std::vector<Journey>& found) const {
        std::optional<std::size_t> first;
        for (std::size_t index = 0; index < seen_.size(); ++index) {
            if (first && distance(seen_[index - 1], seen_[index]) > (backwards_ ? 2 : 3)) {
                first.reset();
            }
            first = is_start(seen_[index]) ? index : first;
            if (first && is_goal(seen_[index])) {
                if (index - *first + 1 >= fewest_states && is_one_passage(*first, index)) {
                    found.push_back({Journey::Kind::path, as_shown(*first, index)});
                }
                first.reset();
            }
        }
    }

private:
    static int distance(const Sighting& one, const Sighting& other) {
        return std::abs(one.munchkins - other.munchkins) + std::abs(one.monsters - other.monsters);
    }

    bool is_one_passage(std::size_t first, std::size_t last) const {
        const Passage later(page_, seen_, first + 2, last);
        return !later.looks_like_tests() && later.runs_on(seen_[first + 2], seen_[first + 1]);
    }

    States as_shown(std::size_t first, std::size_t last) const {
        States states{puzzle::start()};
        for (std::size_t index = first + 1; index <= last; ++index) {
            const int boat = states.back().boat;
            states.push_back(
                on_side(seen_[index], boat_moves(seen_[index - 1], seen_[index]) ? -boat : boat));
        }
        return states;
    }

    bool ends_trace(std::size_t index, const std::set<State>& reached) const {
        const State last = on_side(seen_[index], puzzle::left);
        return is_goal(seen_[index]) || (index + 1 == seen_.size() && reached.contains(last) &&
                                         puzzle::is_crossing(last, finish, {.capacity = 3}) &&
                                         announces_goal(page_, seen_[index], false));
    }

    /// A list of every state, as a thorough test prints, is in order; a search's never is.
    bool is_table(std::size_t first, std::size_t last) const {
        return std::is_sorted(seen_.begin() + static_cast<long>(first),
                              seen_.begin() + static_cast<long>(last) + 1,
                              [](const Sighting& one, const Sighting& other) {
                                  return on_side(other, 0) < on_side(one, 0);
                              });
    }

    /// The state at `index`, on a path that has `boat` at `last`.
    State state_at(std::size_t index, std::size_t last, int boat) const {
        const bool even = (index > last ? index - last : last - index) % 2 == 0;
        return on_side(seen_[index], even ? boat : -boat);
    }

    bool is_step(std::size_t before, std::size_t last, int boat) const {
        ++steps_tried_;
        return boat_moves(seen_[before], seen_[before + 1]) &&
               is_trip(state_at(before, last, boat), state_at(before + 1, last, boat));
    }

    void add_path_to(std::size_t last, bool ends_short, std::vector<Journey>& found) const {
        const int boat = ends_short ? puzzle::left : puzzle::right;
        std::size_t first = last;
        while (first > 0 && state_at(first, last, boat) != puzzle::start() &&
               is_step(first - 1, last, boat)) {
            --first;
        }
        const bool starts_late = state_at(first, last, boat) != puzzle::start();
        // Without the start state, what led up to the path may be a test's last line.
        while (starts_late && first + 2 < last &&
               (!is_trip(puzzle::start(), state_at(first, last, boat)) ||
                !Passage(page_, seen_, first + 1, last).runs_on(seen_[first + 1], seen_[first]))) {
            ++first;
        }
        if (last - first + 1 < fewest_states) {
            return;
        }
        const Passage passage(page_, seen_, first, last);
        const auto runs_on = [&](std::size_t inner, std::size_t outer) {
            return outer < seen_.size() && passage.runs_on(seen_[inner], seen_[outer]);
        };
        if (passage.has_dead_ends() ||
            (starts_late && runs_on(first, first - 1) && !is_goal(seen_[first - 1])) ||
            (ends_short && runs_on(last, last + 1) && !is_start(seen_[last + 1]))) {
            return;
        }
        const auto [from, to] = with_detours(passage, first, last, boat);
        if (Passage(page_, seen_, from, to).has_dead_ends()) {
            return;
        }
        Journey journey{.states = States(starts_late ? 1 : 0, puzzle::start()),
                        .line = seen_[last].line};
        for (std::size_t index = from; index <= to; ++index) {
            journey.states.push_back(state_at(index, last, boat));
        }
        if (ends_short) {
            journey.states.push_back(finish);
            journey.kind = announces_goal(page_, seen_[last], backwards_)
                               ? Journey::Kind::path
                               : Journey::Kind::unfinished;
        }
        found.push_back(std::move(journey));
    }

    /// A path that comes back to its start began earlier than its last sight of the start.
    std::pair<std::size_t, std::size_t> with_detours(const Passage& passage, std::size_t first,
                                                     std::size_t last, int boat) const {
        std::pair ends(first, last);
        for (std::size_t at = first;
             at > 0 && is_step(at - 1, last, boat) && passage.runs_on(seen_[at], seen_[at - 1]);
             --at) {
            ends.first = state_at(at - 1, last, boat) == puzzle::start() ? at - 1 : ends.first;
        }
        // Seen from the right bank, backwards, the same detour comes after the goal.
        for (std::size_t at = last; at + 1 < seen_.size() && is_step(at, last, boat) &&
                                    passage.runs_on(seen_[at], seen_[at + 1]);
             ++at) {
            ends.second = state_at(at + 1, last, boat) == finish ? at + 1 : ends.second;
        }
        return ends;
    }

    const Page& page_;
    Reading seen_;
    bool backwards_;
    mutable std::size_t steps_tried_ = 0;
};

/// The states that the loads from `first` lead through, if they lead to the goal.
States replay(const Reading& loads, std::size_t first) {
    States states{puzzle::start()};
    const std::size_t end = std::min(loads.size(), first + most_loads);
    for (std::size_t index = first; index < end && states.back() != finish; ++index) {
        const puzzle::Load load{std::abs(loads[index].munchkins), std::abs(loads[index].monsters)};
        const State next = puzzle::cross(states.back(), load);
        if (load.munchkins + load.monsters > 3 || std::min(next.munchkins, next.monsters) < -1 ||
            std::max(next.munchkins, next.monsters) > 4) {
            break;
        }
        states.push_back(next);
    }
    return states.back() == finish ? states : States();
}

/// A solution backwards is a solution, so loads need be read only one way.
void add_paths_of_loads(const Page& page, const Reading& loads, std::vector<Journey>& found) {
    std::size_t next_unused = 0;
    for (std::size_t first = 0; first < loads.size() && found.size() < most_journeys; ++first) {
        States states = first < next_unused ? States() : replay(loads, first);
        if (states.size() < fewest_states) {
            continue;
        }
        const std::size_t last = first + states.size() - 2;
        const Passage passage(page, loads, first, last);
        const bool follows_others = first > next_unused &&
                                    passage.runs_on(loads[first], loads[first - 1]) &&
                                    loads[first - 1].munchkins + loads[first - 1].monsters > 0;
        const bool is_sound =
            std::ranges::all_of(states, [](const State& state) { return puzzle::legal(state); });
        if (!follows_others && !passage.has_dead_ends() &&
            (is_sound || !passage.looks_like_tests())) {
            found.push_back({Journey::Kind::path, std::move(states)});
            next_unused = last + 1;
        } else if (is_sound && states.size() > 10) {
            found.push_back({Journey::Kind::trace});
            next_unused = last + 1;
        }
    }
}

/// "A -> B" and then "B -> C" show B twice.
Reading without_echoes(Reading reading) {
    const auto echoes =
        std::unique(reading.begin(), reading.end(), [](const Sighting& one, const Sighting& other) {
            return on_side(one, 0) == on_side(other, 0) && one.boat == other.boat;
        });
    reading.erase(echoes, reading.end());
    return reading;
}

/// The sheet's starter code prints the start and (2, 3, right), just as a path's states are.
Reading without_starter(Reading reading) {
    const auto start =
        std::ranges::adjacent_find(reading, [](const Sighting& one, const Sighting& next) {
            return is_start(one) && next.munchkins == 2 && next.monsters == 3;
        });
    if (start != reading.end()) {
        reading.erase(start, start + 2);
    }
    return reading;
}

}  // namespace

std::vector<Journey> journeys_in(const Page& page, const Reading& reading) {
    std::vector<Journey> found;
    std::vector<StateFinder> finders;
    for (const Reading& states :
         std::set{reading, without_echoes(reading), without_starter(reading),
                  without_echoes(without_starter(reading))}) {
        finders.emplace_back(page, states, false).add_paths(found);
        finders.emplace_back(page, Reading(states.rbegin(), states.rend()), true).add_paths(found);
    }
    add_paths_of_loads(page, reading, found);
    const bool has_path = std::ranges::count(found, Journey::Kind::path, &Journey::kind) > 0;
    if (!has_path && StateFinder(page, reading, false).has_trace()) {
        found.push_back({Journey::Kind::trace});
    } else if (!has_path) {
        std::ranges::for_each(finders,
                              [&](const StateFinder& finder) { finder.add_drifts(found); });
    }
    return found;
}

bool is_vain_search(const Reading& reading) {
    std::set<State> reached{puzzle::start()};
    return reading.size() > fewest_states && is_start(reading.front()) &&
           std::ranges::all_of(reading,
                               [&](const Sighting& seen) {
                                   return seen.munchkins + seen.monsters > 2 &&
                                          extend(reached, seen);
                               }) &&
           reached.size() > fewest_states;
}

}  // namespace paths
