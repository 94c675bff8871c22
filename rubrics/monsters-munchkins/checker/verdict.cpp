#include "rubrics/monsters-munchkins/checker/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "rubrics/monsters-munchkins/checker/counts.hpp"

namespace paths {
namespace {

namespace rules = river::munchkins;

const std::string outnumbered = "munchkins end up outnumbered";

std::string written(const rules::State& state) {
    return fmt::format("`({}, {}, {})`", state.munchkins, state.monsters, state.boat);
}

std::string fault_in_step(const rules::State& before, const rules::State& after, int capacity) {
    const rules::Load load = rules::load_between(before, after);
    const int aboard = load.munchkins + load.monsters;
    if (after.boat == before.boat) {
        return "the boat does not change side";
    }
    if (load.munchkins < 0 || load.monsters < 0) {
        return "creatures cross against the direction of the boat";
    }
    if (!rules::boat_can_carry(load, {.capacity = capacity})) {
        return aboard == 0 ? "the boat crosses empty"
                           : fmt::format("the boat carries {}, but it holds {}", aboard, capacity);
    }
    if (std::min(after.munchkins, after.monsters) < 0 ||
        std::max(after.munchkins, after.monsters) > 3) {
        return "a bank is left with fewer than no creatures";
    }
    return rules::legal(after) ? "" : outnumbered;
}

std::string is_real(const States& path, int capacity) {
    for (std::size_t index = 1; index < path.size(); ++index) {
        const std::string fault = fault_in_step(path[index - 1], path[index], capacity);
        if (!fault.empty()) {
            return fmt::format("no: In crossing {} of your path, from {} to {}, {}.", index,
                               written(path[index - 1]), written(path[index]), fault);
        }
    }
    return rules::goal(path.back()) ? "yes" : "no: Your path ends with the boat on the left bank.";
}

std::string has_no_repeats(const States& path) {
    std::set<rules::State> seen;
    for (const rules::State& state : path) {
        if (!seen.insert(state).second) {
            return fmt::format(
                "no: Your path comes to {} twice. Keep the states that are on the "
                "path so far, the start too, and do not return to one.",
                written(state));
        }
    }
    return "yes";
}

Verdict all_alike(const std::string& answer) {
    return {answer, answer, answer};
}

Verdict verdict_on(const Journey& journey, int capacity) {
    if (journey.kind == Journey::Kind::trace) {
        const std::string no =
            "no: Your output follows the search, dead ends and all. Once the "
            "goal is found, print only the path that led to it.";
        return {"yes", no, no};
    }
    Verdict verdict{"yes", is_real(journey.states, capacity), has_no_repeats(journey.states),
                    journey.states};
    if (journey.kind == Journey::Kind::unfinished) {
        for (std::string* answer : {&verdict.shown, &verdict.real, &verdict.no_repeats}) {
            *answer = *answer == "yes"
                          ? "cannot tell: Your path stops one crossing short of the goal."
                          : *answer;
        }
    }
    return verdict;
}

auto worth(const Verdict& verdict) {
    return std::tuple(verdict.real == "yes", !verdict.real.starts_with("no"),
                      verdict.shown == "yes", !verdict.path.empty(), verdict.no_repeats == "yes");
}

/// A program that lists many solutions may list a true one by luck.
Verdict best_of_one_reading(const std::vector<Journey>& journeys, int capacity) {
    Verdict best = verdict_on(journeys.front(), capacity);
    std::set<std::size_t> false_endings;
    std::set<std::size_t> true_endings;
    for (const Journey& journey : journeys) {
        Verdict verdict = verdict_on(journey, capacity);
        if (verdict.real == "yes") {
            true_endings.insert(journey.line);
        } else if (journey.kind == Journey::Kind::path && journey.line > 0 &&
                   verdict.real.ends_with(outnumbered + ".")) {
            false_endings.insert(journey.line);
        }
        best = worth(verdict) > worth(best) ? std::move(verdict) : best;
    }
    if (best.real == "yes" && !std::ranges::includes(true_endings, false_endings)) {
        best.real = "cannot tell: Your program shows several paths, and only some are solutions.";
    }
    return best;
}

/// Whether the page has a long list in some form that was not understood.
bool has_unread_list(const Page& page) {
    constexpr std::size_t long_list = 5;
    std::map<std::string, std::set<std::string>> lines_by_start;
    for (std::size_t index = 0; index < page.size(); ++index) {
        const Line& line = page[index];
        const std::vector<Count> counts = counts_in(line);
        const bool shows_states =
            std::ranges::any_of(tuples_in(line),
                                [](const Tuple& one) { return one.fields.size() == 3; }) ||
            (counts.size() >= 2 && counts[0].creature != Creature::unnamed &&
             counts[0].creature == counts[1].creature);
        if (line.empty() || shows_states ||
            any_among(words_on(page, index, index + 1),
                      "true false none test pass passed fail failed ok legal illegal goal")) {
            continue;
        }
        std::string text;
        std::ranges::for_each(line, [&](const Token& token) { text += token.as_written; });
        const bool starts_with_word = line.front().is_word() && line.front().text.size() > 3;
        std::set<std::string>& alike = lines_by_start[starts_with_word ? line.front().text : ""];
        alike.insert(text);
        if (alike.size() >= long_list || std::ranges::count_if(line, [](const Token& token) {
                                             return is_among(token.text, ", >");
                                         }) >= 10) {
            return true;
        }
    }
    return false;
}

bool admits_failure(const Page& page) {
    for (std::size_t index = page.size() - std::min<std::size_t>(page.size(), 3);
         index < page.size(); ++index) {
        const std::set<std::string> words = words_on(page, index, index + 1);
        if (any_among(words, "no not") && any_among(words, "solution solutions path solve found")) {
            return true;
        }
    }
    return false;
}

}  // namespace

Verdict judge(const Page& page, int capacity) {
    Verdict best;
    bool gives_up = admits_failure(page);
    for (const Reading& reading : readings_of(page)) {
        gives_up = gives_up || is_vain_search(reading);
        const std::vector<Journey> journeys = journeys_in(page, reading);
        if (!journeys.empty()) {
            Verdict verdict = best_of_one_reading(journeys, capacity);
            best = best.shown.empty() || worth(verdict) > worth(best) ? std::move(verdict) : best;
        }
    }
    if (!best.shown.empty()) {
        return best;
    }
    return !gives_up && has_unread_list(page)
               ? all_alike(
                     "cannot tell: Your output may show a path, but not in a form that could be "
                     "replayed.")
               : all_alike("no: Your output shows no path from the start to the goal.");
}

}  // namespace paths
