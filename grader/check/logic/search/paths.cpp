#include "grader/check/logic/search/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/check/logic/search/steps.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t most_printed_lines = 3000;

long merit(const std::vector<Path>& paths) {
    const long real = std::ranges::count_if(paths, &Path::is_real);
    const long arriving = std::ranges::count_if(paths, &Path::arrives);
    return (real * 1000 - (std::ssize(paths) - real)) * 2 + (arriving > 0 ? 3 : 0);
}

bool all_real(const std::vector<Path>& paths) {
    return !paths.empty() && std::ranges::all_of(paths, &Path::is_real);
}

std::vector<State> run_together(const std::vector<std::vector<State>>& rows) {
    std::vector<State> states;
    for (const auto& row : rows) {
        states.insert(states.end(), row.begin(), row.end());
    }
    states.erase(std::unique(states.begin(), states.end()), states.end());
    return states;
}

}  // namespace

State PathReader::ours(const State& theirs) const {
    State state;
    for (const std::size_t index : order_) {
        state += theirs.at(index);
    }
    return state;
}

std::string PathReader::shown(const State& state) const {
    State theirs = state;
    for (std::size_t index = 0; index < order_.size(); ++index) {
        theirs[order_[index]] = state[index];
    }
    return space_.shown(theirs);
}

std::string PathReader::why_illegal(const Move& move) const {
    const auto ruling = puzzle_.refused.find(move);
    return fmt::format(
        "from {} to {}: {}", shown(move.first), shown(move.second),
        ruling == puzzle_.refused.end() ? "part of the state has no value." : ruling->second);
}

/// A path may leave out the state that it starts from, or the one that it ends in.
Path PathReader::replay(std::vector<State> states) const {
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
        path.fault = fmt::format("It stops at {}, which is not the goal.", shown(states.back()));
    }
    return path;
}

Path PathReader::replay_actions(const Strings& actions) const {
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
    if (fault.empty() && states.back() != puzzle_.goal) {
        fault = fmt::format("It stops at {}, which is not the goal.", shown(states.back()));
    }
    Path path = replay(states);
    path.arrives = path.arrives || !fault.starts_with("It stops");
    path.fault = fault;
    path.text = join(actions, ", ");
    return path;
}

std::vector<Path> PathReader::cut_up(const std::vector<State>& states, bool after_goal) const {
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

/// A path may be shown backwards, and a row may hold both states of a move.
std::vector<Path> PathReader::from_rows(const Rows& rows, bool one_path) const {
    const std::vector<State> forwards = run_together(rows);
    std::optional<std::vector<Path>> best;
    for (const std::vector<State>& states : {forwards,
                                             {forwards.rbegin(), forwards.rend()},
                                             run_together({rows.rbegin(), rows.rend()})}) {
        for (const bool after_goal : {true, false}) {
            auto paths = one_path ? std::vector{replay(states)} : cut_up(states, after_goal);
            if (!best || merit(paths) > merit(*best)) {
                best = std::move(paths);
            }
        }
    }
    return *best;
}

Path PathReader::from_list(const Strings& items) const {
    Rows rows;
    Strings actions;
    bool named_all = true;
    for (const std::string& item : items) {
        Step step = read_step(space_, item);
        if (!step.states.empty()) {
            std::ranges::transform(step.states, step.states.begin(),
                                   [&](auto& state) { return ours(state); });
            rows.push_back(step.states);
        } else if (!space_.actions.empty()) {
            named_all = named_all &&
                        (step.actions.size() == 1 || (step.actions.empty() && step.names_part));
            actions.push_back(step.actions.empty() ? space_.actions.back().name
                                                   : step.actions.front());
        }
    }
    if (!rows.empty()) {
        Path path = from_rows(rows, true).front();
        path.certain = true;
        return path;
    }
    // The list may run backwards, and may open with a mark for the start, which is no move.
    Path path = replay_actions(actions);
    for (int turn = 0; turn < 4 && !path.is_real() && !actions.empty(); ++turn) {
        const bool unmarked = turn < 2 || actions.front() != space_.actions.back().name;
        Path other = replay_actions({actions.begin() + (unmarked ? 0 : 1), actions.end()});
        path = other.is_real() ? other : path;
        std::ranges::reverse(actions);
    }
    path.certain = named_all;
    return path;
}

std::vector<Path> PathReader::from_terms(const Run& run, const std::string& source) const {
    std::vector<Path> paths;
    for (const auto& [seen_in, items] : run.paths) {
        if (seen_in == source) {
            paths.push_back(from_list(items));
        }
    }
    // A search may print the paths that it is still working on.
    if (source != "answer") {
        std::erase_if(paths, [](const Path& path) { return !path.arrives; });
    }
    return paths;
}

std::vector<Path> PathReader::from_printed_states(const Strings& lines) const {
    Rows rows;
    Rows whole_paths;
    for (const std::string& line : lines) {
        std::vector<State> row = read_step(space_, line).states;
        std::ranges::transform(row, row.begin(), [&](auto& state) { return ours(state); });
        if (row.size() >= puzzle_.fewest_moves()) {
            whole_paths.push_back(row);
        } else if (!row.empty() && row != std::vector{puzzle_.start, puzzle_.goal}) {
            rows.push_back(row);
        }
    }
    std::vector<Path> paths;
    for (const auto& row : whole_paths) {
        std::ranges::move(from_rows({row}, false), std::back_inserter(paths));
    }
    if (std::ranges::none_of(paths, &Path::arrives)) {
        paths = from_rows(rows, false);
    }
    std::erase_if(paths, [](const Path& path) { return !path.arrives || path.states.size() < 3; });
    return paths;
}

std::vector<Path> PathReader::from_printed_actions(const Strings& lines, bool single_only) const {
    std::vector<Path> paths;
    Strings actions;
    for (const std::string& line : lines) {
        const Step step = read_step(space_, line);
        if (step.actions.size() > 1 && single_only) {
            continue;
        }
        if (!step.actions.empty() || (step.names_part && !actions.empty())) {
            actions.push_back(step.actions.empty() ? space_.actions.back().name
                                                   : step.actions.front());
            if (Path path = replay_actions(actions); path.is_real()) {
                paths.push_back(std::move(path));
                actions.clear();
            }
        }
        if (actions.size() > 20 * puzzle_.fewest_moves()) {
            break;
        }
    }
    if (actions.size() >= puzzle_.fewest_moves()) {
        paths.push_back(replay_actions(actions));
    }
    return paths;
}

Finding::Outcome PathReader::shows_steps(const Strings& lines) const {
    std::size_t mentions = 0;
    std::size_t filled = 0;
    std::size_t words = 0;
    for (const std::string& line : lines) {
        const Step step = read_step(space_, line);
        const auto listed = static_cast<std::size_t>(std::ranges::count(line, ',')) + 1;
        mentions += std::max(step.states.size(), step.actions.size() > 2 ? listed : 0) +
                    (step.states.empty() && (step.names_part || !step.actions.empty()) ? 1 : 0);
        filled += std::max<std::size_t>(trim(line).empty() ? 0 : 1, listed > 1 ? listed : 0);
        words += words_in(line).size();
    }
    if (mentions >= puzzle_.fewest_moves()) {
        return Finding::Outcome::yes;
    }
    return std::max(filled, words / 2) >= puzzle_.fewest_moves() ? Finding::Outcome::cannot_tell
                                                                 : Finding::Outcome::no;
}

Reading PathReader::read(const Run& run) const {
    Strings lines = lines_of(run.printed);
    // What was cut off by a limit is not the student's path.
    const bool cut_off = run.ending == "limit" || lines.size() > most_printed_lines;
    lines.resize(std::min(lines.size(), most_printed_lines));
    const auto described = from_printed_actions(lines, true);

    Reading reading{from_terms(run, "answer"), Finding::Outcome::yes};
    if (reading.paths.empty()) {
        reading = {from_terms(run, "printed"), shows_steps(lines)};
        if (reading.shown == Finding::Outcome::no && run.paths.contains("unread")) {
            reading.shown = Finding::Outcome::cannot_tell;
        }
    }
    if (!reading.paths.empty()) {
        reading.misdescribed =
            all_real(reading.paths) && !cut_off && !described.empty() &&
            std::ranges::none_of(described, &Path::is_real) &&
            std::ranges::count(described.front().text, ',') + 1 ==
                std::ssize(reading.paths) * static_cast<long>(puzzle_.fewest_moves());
        return reading;
    }
    for (auto paths : {from_printed_states(run.steps), from_printed_states(lines), described,
                       from_printed_actions(lines, false)}) {
        if (cut_off && !paths.empty() && !paths.back().is_real()) {
            paths.pop_back();
        }
        if (!paths.empty() &&
            (reading.paths.empty() || (all_real(paths) && !all_real(reading.paths)))) {
            reading.paths = std::move(paths);
        }
    }
    if (auto trail = from_terms(run, "trail"); !trail.empty() && !all_real(reading.paths)) {
        // Steps that are printed as they are tried have dead ends among them.
        const bool muddled =
            all_real(trail) && reading.shown == Finding::Outcome::yes && !reading.paths.empty();
        return {std::move(trail), muddled ? Finding::Outcome::cannot_tell : reading.shown};
    }
    return reading;
}

}  // namespace grader::check::logic
