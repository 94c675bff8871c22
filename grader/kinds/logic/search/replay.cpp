#include "grader/kinds/logic/search/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace grader::check::logic {
namespace {

/// Real solutions count most; then that any arrives; then that few are false.
long plausibility(const std::vector<Path>& paths) {
    const long real = std::ranges::count_if(paths, &Path::is_real);
    const long arriving = std::ranges::count_if(paths, &Path::arrives);
    return (real * 1000 - (std::ssize(paths) - real)) * 2 + (arriving > 0 ? 3 : 0);
}

std::vector<State> run_together(const std::vector<std::vector<State>>& rows) {
    std::vector<State> states;
    for (const auto& row : rows) {
        states.insert(states.end(), row.begin(), row.end());
    }
    states.erase(std::unique(states.begin(), states.end()), states.end());
    return states;
}

std::string stopping_at(const std::string& state) {
    return fmt::format("It stops at {}, which is not the goal.", state);
}

}  // namespace

State Replayer::ours(const State& theirs) const {
    State state;
    for (const std::size_t index : order_) {
        state += theirs.at(index);
    }
    return state;
}

std::string Replayer::shown(const State& state) const {
    State theirs = state;
    for (std::size_t index = 0; index < order_.size(); ++index) {
        theirs[order_[index]] = state[index];
    }
    return space_.shown(theirs);
}

std::string Replayer::why_illegal(const Transition& move) const {
    const auto ruling = puzzle_.refused.find(move);
    return fmt::format(
        "from {} to {}: {}", shown(move.first), shown(move.second),
        ruling == puzzle_.refused.end() ? "part of the state has no value." : ruling->second);
}

Path Replayer::replay(std::vector<State> states) const {
    if (states.empty() || states.front() != puzzle_.start) {
        states.insert(states.begin(), puzzle_.start);
    }
    if (puzzle_.legal.contains({states.back(), puzzle_.goal})) {
        states.push_back(puzzle_.goal);
    }
    Path path{states};
    path.arrives = states.back() == puzzle_.goal;
    path.repeats = std::set(states.begin(), states.end()).size() < states.size();
    for (std::size_t index = 0; index < states.size(); ++index) {
        path.text += replace_all(shown(states[index]), "`", "") + " ";
        if (index > 0 && path.is_real() &&
            !puzzle_.legal.contains({states[index - 1], states[index]})) {
            path.fault = "It goes " + why_illegal({states[index - 1], states[index]});
        }
    }
    if (path.is_real() && !path.arrives) {
        path.fault = stopping_at(shown(states.back()));
    }
    return path;
}

Path Replayer::replay_actions(const Strings& actions) const {
    std::vector<State> states{puzzle_.start};
    std::string fault;
    for (const std::string& action : actions) {
        const auto move = std::ranges::find_if(puzzle_.legal, [&](const auto& legal) {
            return legal.first.first == states.back() && legal.second == action;
        });
        if (move == puzzle_.legal.end()) {
            fault = fmt::format("Step {}, `{}`, is not a legal move from {}.", states.size(),
                                action, shown(states.back()));
            break;
        }
        states.push_back(move->first.second);
    }
    const bool stops_short = fault.empty() && states.back() != puzzle_.goal;
    if (stops_short) {
        fault = stopping_at(shown(states.back()));
    }
    Path path = replay(states);
    path.arrives = path.arrives || !stops_short;
    path.fault = fault;
    path.text = join(actions, ", ");
    return path;
}

std::vector<Path> Replayer::cut_up(const std::vector<State>& states, bool after_goal) const {
    std::vector<Path> paths;
    std::vector<State> piece;
    for (const State& state : states) {
        const bool begins =
            state == puzzle_.start || puzzle_.legal.contains({puzzle_.start, state});
        if (!piece.empty() &&
            (after_goal ? piece.back() == puzzle_.goal && begins : state == puzzle_.start)) {
            paths.push_back(replay(std::exchange(piece, {})));
        }
        piece.push_back(state);
    }
    if (!piece.empty()) {
        paths.push_back(replay(piece));
    }
    return paths;
}

std::vector<Path> Replayer::from_rows(const Rows& rows, bool one_path) const {
    const std::vector<State> forwards = run_together(rows);
    std::optional<std::vector<Path>> best;
    for (const std::vector<State>& states : {forwards,
                                             {forwards.rbegin(), forwards.rend()},
                                             run_together({rows.rbegin(), rows.rend()})}) {
        for (const bool after_goal : {true, false}) {
            auto paths = one_path ? std::vector{replay(states)} : cut_up(states, after_goal);
            if (!best || plausibility(paths) > plausibility(*best)) {
                best = std::move(paths);
            }
        }
    }
    return *best;
}

}  // namespace grader::check::logic
