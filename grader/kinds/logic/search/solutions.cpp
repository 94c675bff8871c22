#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/unicode.hpp"
#include "grader/kinds/logic/search/analysis.hpp"

namespace grader::check::logic {
namespace {

using Cycles = FoundSearch::Cycles;

std::string query_of(const Reading& reading) {
    return "`?- " + shorten(reading.run->goal, 160) + ".`";
}

Evidence about(const Reading& reading, std::string_view what, std::string_view seen) {
    return {.message = query_of(reading) + " " + std::string(what),
            .seen = shorten(trim(seen), 1200)};
}

Readings with_paths(Readings readings) {
    std::erase_if(readings, [](const Reading* reading) { return reading->paths.empty(); });
    return readings;
}

/// The runs that give paths: the outer ones, or else the inner ones.
Readings answering(const Part& part) {
    const Readings outer = with_paths(part.outer);
    return outer.empty() ? with_paths(part.inner) : outer;
}

std::string how_it_ends(const GoalRun& run) {
    if (run.ending == GoalRun::Ending::limit) {
        return "never gives a path: it was still searching when it was stopped. It may be going "
               "round in a cycle.";
    }
    if (!run.error.empty()) {
        return "stops with an error before it gives a path: " + run.error;
    }
    return "gives no path.";
}

/// Whether a run that gave no path that we can read may still have found one.
bool may_hide_a_path(const Analysis& analysis, const Part& part, const Reading& reading) {
    const GoalRun& run = *reading.run;
    const FoundSearch& found = *part.attempt->found;
    const auto possible = possible_moves(analysis, part);
    if (found.core_is_broken ||
        (possible &&
         !reachable_from(analysis.puzzle.start, *possible).contains(analysis.puzzle.goal))) {
        return false;
    }
    if (run.ending == GoalRun::Ending::limit && run.answers == 0) {
        return found.cycles == Cycles::ends || run.reads_input ||
               (run.origin == GoalRun::Origin::guessed && run.expansions == 0);
    }
    if (run.origin == GoalRun::Origin::guessed || run.reads_input) {
        return run.ending != GoalRun::Ending::undefined_predicate;
    }
    const bool had_paths = std::ranges::any_of(
        run.paths, [](auto& path) { return path.first != GoalRun::Source::trail; });
    const bool denies = run.printed.size() < 200 && contains(lower(run.printed), "no ");
    const bool went_far = run.expansions == 0 ||
                          std::cmp_greater_equal(run.expansions, analysis.puzzle.fewest_moves());
    return had_paths ||
           (went_far && (reading.shown != Finding::Outcome::no || (run.answers > 0 && !denies)));
}

/// What every line that needs a path finds, when there is none.
Finding no_path(const Analysis& analysis, const Part& part) {
    for (const Reading* reading : part.outer) {
        if (may_hide_a_path(analysis, part, *reading)) {
            return Finding::cannot_tell(
                       about(*reading,
                             "gives no path that the grader can read, so your teacher will run it.",
                             reading->run->printed))
                .named("no path from " + reading->run->goal);
        }
    }
    if (part.outer.empty()) {
        return Finding::cannot_tell({"The grader could not find how to start this search."})
            .named("no start");
    }
    const Reading& first = *part.outer.front();
    const std::vector<Place>& broken = part.attempt->found->broken;
    Evidence evidence = about(first, how_it_ends(*first.run), first.run->printed);
    return refuted(broken.empty() ? evidence
                                  : evidence_at(analysis.answer, broken.front(), evidence.message))
        .named("no path from " + first.run->goal);
}

}  // namespace

Finding a_solution(const Analysis& analysis, const Part& part) {
    const Readings readings = answering(part);
    if (readings.empty()) {
        return no_path(analysis, part);
    }
    const bool unsound = sound_moves(analysis, part).is_no();
    Finding finding = Finding::yes();
    for (const Reading* reading : readings) {
        const std::vector<Path>& paths = reading->paths;
        const auto wrong = std::ranges::find_if_not(paths, &Path::is_real);
        if (wrong != paths.end()) {
            // Sound moves make a false path the likelier to be our misreading.
            const GoalRun& run = *reading->run;
            const bool is_the_answer =
                run.variables == 1 && run.paths.contains(GoalRun::Source::answer);
            const bool is_plain = wrong->certain && run.origin != GoalRun::Origin::guessed &&
                                  run.expansions > 0 &&
                                  (is_the_answer || solutions_in(readings).empty());
            if (unsound || is_plain) {
                return refuted(about(
                    *reading, "gives a path that is not a solution. " + wrong->fault, wrong->text));
            }
            finding = Finding::cannot_tell(
                about(*reading, "seems to give a path that is not a solution. " + wrong->fault,
                      wrong->text));
        } else if (reading->misdescribed) {
            finding = Finding::cannot_tell(
                about(*reading, "finds a solution, but seems to describe other moves.",
                      reading->run->printed));
        }
    }
    return finding;
}

Finding every_solution(const Analysis& analysis, const Part& part) {
    const Readings readings = answering(part);
    if (readings.empty()) {
        return no_path(analysis, part);
    }
    const std::size_t wanted = analysis.puzzle.solutions.size();
    const std::size_t given = solutions_in(readings).size();
    if (given == wanted) {
        return Finding::yes();
    }
    const Reading& first = *readings.front();
    Evidence evidence = about(
        first,
        fmt::format("gives {} of the {} solutions, even when it is asked for more.", given, wanted),
        first.paths.front().text);
    if (solutions_in(part.inner).size() == wanted) {
        evidence.message += " " + query_of(*with_paths(part.inner).front()) + " gives them all.";
        return Finding::cannot_tell(evidence);
    }
    const bool unsound = sound_moves(analysis, part).is_no();
    const bool may_have_more = std::ranges::any_of(readings, [&](const Reading* reading) {
        const bool misread = !unsound && std::ranges::any_of(reading->paths, [&](const Path& path) {
            return !path.is_real() && (!path.certain || reading->run->expansions == 0);
        });
        return misread || reading->run->reads_input ||
               (reading->run->ending == GoalRun::Ending::limit &&
                part.attempt->found->cycles == Cycles::ends);
    });
    return may_have_more ? Finding::cannot_tell(evidence) : refuted(evidence);
}

Finding cycle_detection(const Analysis& analysis, const Part& part) {
    const Readings readings = answering(part);
    if (readings.empty()) {
        return no_path(analysis, part);
    }
    const Cycles without_goal = part.attempt->found->cycles;
    for (const Reading* reading : readings) {
        for (const Path& path : reading->paths) {
            if (path.repeats &&
                (path.is_real() || (path.certain && without_goal != Cycles::ends))) {
                return refuted(about(*reading, "gives a path that repeats a state.", path.text));
            }
        }
    }
    for (const Reading* reading : part.outer) {
        if (reading->run->ending != GoalRun::Ending::limit || reading->run->reads_input) {
            continue;
        }
        const Evidence endless =
            about(*reading, "does not end when it is asked for every answer.", "");
        if (without_goal != Cycles::ends) {
            return reading->paths.empty() && without_goal == Cycles::untried
                       ? Finding::cannot_tell(endless)
                       : refuted(endless);
        }
        // Unsound moves can make too many paths to list, though none has a cycle.
        return sound_moves(analysis, part).is_no() ? Finding::yes() : Finding::cannot_tell(endless);
    }
    if (without_goal != Cycles::untried && without_goal != Cycles::ends &&
        !readings.front()->run->reads_input) {
        return Finding::cannot_tell(about(*readings.front(),
                                          "ends, but only because of a cut or a limit on its "
                                          "depth: it does go back to states that are on its path. "
                                          "Your teacher will judge whether it detects cycles.",
                                          ""));
    }
    return Finding::yes();
}

Finding steps_shown(const Analysis& analysis, const Part& part) {
    if (part.attempt->is_typed_in()) {
        return Finding::yes();
    }
    const Readings readings = answering(part);
    if (readings.empty()) {
        return no_path(analysis, part);
    }
    const auto any_is = [](const Readings& runs, Finding::Outcome shown) {
        return std::ranges::any_of(with_paths(runs),
                                   [&](const Reading* reading) { return reading->shown == shown; });
    };
    if (any_is(part.outer, Finding::Outcome::yes)) {
        return Finding::yes();
    }
    const Reading& first = *readings.front();
    if (any_is(part.outer, Finding::Outcome::cannot_tell) ||
        any_is(part.inner, Finding::Outcome::yes) || part.attempt->found->moves_print) {
        return Finding::cannot_tell(
            about(first, "finds a path. Your teacher will judge whether it is shown step by step.",
                  first.run->printed));
    }
    return refuted(about(first,
                         "finds a path, but neither prints its steps nor gives them as its answer.",
                         first.run->printed));
}

}  // namespace grader::check::logic
