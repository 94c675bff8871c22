#include "grader/kinds/logic/search/paths.hpp"

#include <algorithm>
#include <utility>

namespace grader::check::logic {
namespace {

constexpr std::size_t most_printed_lines = 3000;

bool all_real(const std::vector<Path>& paths) {
    return !paths.empty() && std::ranges::all_of(paths, &Path::is_real);
}

Path from_list(const Replayer& replayer, const Strings& items) {
    Rows rows;
    Strings actions;
    bool named_all = true;
    for (const std::string& item : items) {
        Mentions said = mentions_in(replayer.space(), item);
        if (!said.states.empty()) {
            std::ranges::transform(said.states, said.states.begin(),
                                   [&](auto& state) { return replayer.ours(state); });
            rows.push_back(said.states);
        } else if (!replayer.space().actions.empty()) {
            named_all = named_all &&
                        (said.actions.size() == 1 || (said.actions.empty() && said.names_part));
            actions.push_back(said.actions.empty() ? replayer.space().actions.back().name
                                                   : said.actions.front());
        }
    }
    if (!rows.empty()) {
        // Pairs that do not follow on from each other are links to parents, and not one path.
        const auto gap = std::ranges::adjacent_find(rows, [](const auto& one, const auto& next) {
            return one.size() == 2 && next.size() == 2 && one[1] != next[0] && one[0] != next[1];
        });
        if (gap != rows.end()) {
            return {.text = join(items, ", "), .fault = "Its pairs of states do not join up."};
        }
        Path path = replayer.from_rows(rows, true).front();
        path.certain = rows.size() > 2;
        return path;
    }
    // The list may run backwards, and may open with a mark for the start, which is no move.
    Path path = replayer.replay_actions(actions);
    for (int turn = 0; turn < 4 && !path.is_real() && !actions.empty(); ++turn) {
        const bool unmarked = turn < 2 || actions.front() != replayer.space().actions.back().name;
        Path other = replayer.replay_actions({actions.begin() + (unmarked ? 0 : 1), actions.end()});
        path = other.is_real() ? other : path;
        std::ranges::reverse(actions);
    }
    path.certain = named_all;
    return path;
}

std::vector<Path> from_terms(const Replayer& replayer, const GoalRun& run, GoalRun::Source source) {
    std::vector<Path> paths;
    for (const auto& [seen_in, items] : run.paths) {
        if (seen_in == source) {
            paths.push_back(from_list(replayer, items));
        }
    }
    // A search may print the paths that it is still working on.
    if (source != GoalRun::Source::answer) {
        std::erase_if(paths, [](const Path& path) { return !path.arrives; });
    }
    return paths;
}

std::vector<Path> from_printed_states(const Replayer& replayer, const Strings& lines) {
    Rows rows;
    Rows whole_paths;
    for (const std::string& line : lines) {
        std::vector<State> row = mentions_in(replayer.space(), line).states;
        std::ranges::transform(row, row.begin(), [&](auto& state) { return replayer.ours(state); });
        if (row.size() >= replayer.puzzle().fewest_moves()) {
            whole_paths.push_back(row);
        } else if (!row.empty() &&
                   row != std::vector{replayer.puzzle().start, replayer.puzzle().goal}) {
            rows.push_back(row);
        }
    }
    std::vector<Path> paths;
    for (const auto& row : whole_paths) {
        std::ranges::move(replayer.from_rows({row}, false), std::back_inserter(paths));
    }
    if (std::ranges::none_of(paths, &Path::arrives)) {
        paths = replayer.from_rows(rows, false);
    }
    std::erase_if(paths, [](const Path& path) { return !path.arrives || path.states.size() < 3; });
    return paths;
}

std::vector<Path> from_printed_actions(const Replayer& replayer, const Strings& lines,
                                       bool single_only) {
    std::vector<Path> paths;
    Strings actions;
    for (const std::string& line : lines) {
        const Mentions said = mentions_in(replayer.space(), line);
        if (said.actions.size() > 1 && single_only) {
            continue;
        }
        if (!said.actions.empty() || (said.names_part && !actions.empty())) {
            actions.push_back(said.actions.empty() ? replayer.space().actions.back().name
                                                   : said.actions.front());
            if (Path path = replayer.replay_actions(actions); path.is_real()) {
                paths.push_back(std::move(path));
                actions.clear();
            }
        }
        if (actions.size() > 20 * replayer.puzzle().fewest_moves()) {
            break;
        }
    }
    if (actions.size() >= replayer.puzzle().fewest_moves()) {
        paths.push_back(replayer.replay_actions(actions));
    }
    return paths;
}

Finding::Outcome shows_steps(const Replayer& replayer, const Strings& lines) {
    std::size_t mentions = 0;
    std::size_t filled = 0;
    std::size_t words = 0;
    for (const std::string& line : lines) {
        const Mentions said = mentions_in(replayer.space(), line);
        const auto listed = static_cast<std::size_t>(std::ranges::count(line, ',')) + 1;
        mentions += std::max(said.states.size(), said.actions.size() > 2 ? listed : 0) +
                    (said.states.empty() && (said.names_part || !said.actions.empty()) ? 1 : 0);
        filled += std::max<std::size_t>(trim(line).empty() ? 0 : 1, listed > 1 ? listed : 0);
        words += words_of_name(line).size();
    }
    if (mentions >= replayer.puzzle().fewest_moves()) {
        return Finding::Outcome::yes;
    }
    return std::max(filled, words / 2) >= replayer.puzzle().fewest_moves()
               ? Finding::Outcome::cannot_tell
               : Finding::Outcome::no;
}

}  // namespace

Reading read_paths(const Replayer& replayer, const GoalRun& run) {
    Strings lines = lines_of(run.printed);
    // What was cut off by a limit is not the student's path.
    const bool cut_off = run.ending == GoalRun::Ending::limit || lines.size() > most_printed_lines;
    lines.resize(std::min(lines.size(), most_printed_lines));
    const auto described = from_printed_actions(replayer, lines, true);

    Reading reading{&run, from_terms(replayer, run, GoalRun::Source::answer),
                    Finding::Outcome::yes};
    if (reading.paths.empty()) {
        reading = {&run, from_terms(replayer, run, GoalRun::Source::printed),
                   shows_steps(replayer, lines)};
        if (reading.shown == Finding::Outcome::no && run.paths.contains(GoalRun::Source::unread)) {
            reading.shown = Finding::Outcome::cannot_tell;
        }
    }
    // A printer may be handed states that are no path, such as a link to a parent.
    if (!all_real(reading.paths) && !run.paths.contains(GoalRun::Source::answer)) {
        for (const auto& shown : {described, from_printed_states(replayer, lines)}) {
            reading.paths = !reading.paths.empty() && all_real(shown) ? shown : reading.paths;
        }
    }
    if (!reading.paths.empty()) {
        reading.misdescribed =
            all_real(reading.paths) && !cut_off && !described.empty() &&
            std::ranges::none_of(described, &Path::is_real) &&
            std::ranges::count(described.front().text, ',') + 1 ==
                std::ssize(reading.paths) * static_cast<long>(replayer.puzzle().fewest_moves());
        return reading;
    }
    for (auto paths :
         {from_printed_states(replayer, run.printed_states), from_printed_states(replayer, lines),
          described, from_printed_actions(replayer, lines, false)}) {
        if (cut_off && !paths.empty() && !paths.back().is_real()) {
            paths.pop_back();
        }
        if (!paths.empty() &&
            (reading.paths.empty() || (all_real(paths) && !all_real(reading.paths)))) {
            reading.paths = std::move(paths);
        }
    }
    if (auto trail = from_terms(replayer, run, GoalRun::Source::trail);
        !trail.empty() && !all_real(reading.paths)) {
        // Steps that are printed as they are tried have dead ends among them.
        const bool muddled =
            all_real(trail) && reading.shown == Finding::Outcome::yes && !reading.paths.empty();
        return {&run, std::move(trail), muddled ? Finding::Outcome::cannot_tell : reading.shown};
    }
    return reading;
}

}  // namespace grader::check::logic
