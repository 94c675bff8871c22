#include "grader/kinds/logic/search/attempt.hpp"

#include <algorithm>
#include <numeric>

namespace grader::check::logic {
namespace {

/// How well the student's moves and paths agree with the puzzle, when read in this way.
long agreement(const Replayer& replayer, const Puzzle& puzzle, const FoundSearch& found) {
    const Transitions& moves = found.moves;
    long score = 0;
    for (const Transition& theirs : moves.offered) {
        const Transition move = replayer.ours(theirs);
        const bool kept = moves.accepted.empty() || moves.accepted.contains(theirs.second) ||
                          move.second == puzzle.start || move.second == puzzle.goal;
        if (kept && puzzle.reachable.contains(move.first)) {
            score += puzzle.legal.contains(move) ? 1 : -1;
        }
    }
    for (std::size_t index = 0; moves.offered.empty() && index < found.runs.size(); ++index) {
        GoalRun start = found.runs[index];
        start.printed.resize(std::min<std::size_t>(start.printed.size(), 2000));
        score += std::ranges::count_if(read_paths(replayer, start).paths, &Path::is_real);
    }
    return score;
}

std::vector<std::size_t> likeliest_order(const SpaceTerms& space, bool any_order,
                                         const Puzzle& puzzle, const FoundSearch& found) {
    std::vector<std::size_t> order(space.parts.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::size_t> best = order;
    long best_score = any_order ? agreement({space, puzzle, order}, puzzle, found) : 0;
    while (any_order && std::next_permutation(order.begin(), order.end())) {
        if (const long score = agreement({space, puzzle, order}, puzzle, found);
            score > best_score) {
            best = order;
            best_score = score;
        }
    }
    return best;
}

std::set<Transition> translated(const std::set<Transition>& moves, const Replayer& replayer) {
    std::set<Transition> ours;
    for (const Transition& move : moves) {
        ours.insert(replayer.ours(move));
    }
    return ours;
}

/// Each node is followed by all that lies below it, before anything else.
bool is_depth_first(const Strings& tree, const Strings& visits) {
    for (auto node = visits.begin(); node != visits.end(); ++node) {
        const auto is_below = [&](const std::string& other) { return other.starts_with(*node); };
        const auto left = std::find_if_not(node, visits.end(), is_below);
        if (left != visits.end() && left - node != std::ranges::count_if(tree, is_below)) {
            return false;
        }
    }
    return true;
}

/// Each node comes after all that are nearer the root.
bool is_breadth_first(const Strings& tree, const Strings& visits) {
    for (auto node = visits.begin(); node != visits.end(); ++node) {
        const auto is_nearer = [&](const std::string& other) {
            return other.size() < node->size();
        };
        if (std::count_if(visits.begin(), node, is_nearer) !=
            std::ranges::count_if(tree, is_nearer)) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::set<std::vector<State>> solutions_in(const Readings& readings) {
    std::set<std::vector<State>> solutions;
    for (const Reading* reading : readings) {
        for (const Path& path : reading->paths) {
            if (path.is_real() && !path.repeats) {
                solutions.insert(path.states);
            }
        }
    }
    return solutions;
}

bool share_a_core(const Attempt& first, const Attempt& second) {
    const std::vector<Place>& cores = second.found->cores;
    return std::ranges::find_first_of(first.found->cores, cores) != first.found->cores.end();
}

bool has_substance(const Attempt& attempt) {
    return !attempt.found->cores.empty() || attempt.expands() || attempt.shows_a_path() ||
           (!attempt.found->broken.empty() && !attempt.found->claim.empty());
}

Strategy strategy_of(const Strings& tree, const Strings& order) {
    Strings visits;
    bool restarted = false;
    bool deepens = false;
    for (const std::string& node : order) {
        if (std::ranges::count(visits, node) == 0) {
            visits.push_back(node);
            deepens = deepens || restarted;
        } else if (node == visits.front() && visits.size() > 1) {
            restarted = true;
        }
    }
    const bool depth = is_depth_first(tree, visits);
    const bool breadth = is_breadth_first(tree, visits);
    if (depth == breadth) {
        return depth ? Strategy::unseen : Strategy::other;
    }
    if (depth) {
        return Strategy::depth_first;
    }
    return deepens ? Strategy::deepening : Strategy::breadth_first;
}

Attempt::Attempt(const SpaceTerms& space, bool any_order, const Puzzle& puzzle,
                 const Session& session, const FoundSearch& seen)
    : program(&session),
      found(&seen),
      replayer(space, puzzle, likeliest_order(space, any_order, puzzle, seen)),
      moves{seen.moves.relations, translated(seen.moves.offered, replayer),
            translated(seen.moves.taken, replayer), translated(seen.moves.refused, replayer)},
      strategy(strategy_of(seen.tree, seen.order)) {
    for (const State& state : seen.moves.accepted) {
        moves.accepted.insert(replayer.ours(state));
    }
    for (const GoalRun& run : seen.runs) {
        readings.push_back(read_paths(replayer, run));
    }
}

bool Attempt::behaves_as(const std::string& search) const {
    return (strategy == Strategy::depth_first && search == depth_first_name) ||
           (strategy == Strategy::breadth_first && search == breadth_first_name);
}

bool Attempt::expands() const {
    return std::ranges::any_of(found->runs, [](const GoalRun& run) { return run.expansions > 0; });
}

bool Attempt::shows_a_path() const {
    return std::ranges::any_of(
        readings, [](const Reading& reading) { return reading.shown == Finding::Outcome::yes; });
}

bool Attempt::is_typed_in() const {
    return found->cores.empty() && !expands() && shows_a_path() &&
           (found->holds_route || !found->compares);
}

}  // namespace grader::check::logic
