#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/unicode.hpp"
#include "grader/kinds/logic/search/verdicts.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::check::logic {
namespace {

std::string query_of(const Outcome& outcome) {
    return "`?- " + shorten(outcome.run->goal, 160) + ".`";
}

Evidence about(const Outcome& outcome, std::string_view what, std::string_view seen) {
    return {.message = query_of(outcome) + " " + std::string(what),
            .seen = shorten(trim(seen), 1200)};
}

Outcomes with_paths(Outcomes outcomes) {
    std::erase_if(outcomes, [](const Outcome* outcome) { return outcome->reading.paths.empty(); });
    return outcomes;
}

/// The runs to judge: the student's own, unless only what lies behind them gives paths.
Outcomes answering(const Part& part) {
    const Outcomes outer = with_paths(part.outer);
    return outer.empty() ? with_paths(part.inner) : outer;
}

std::string how_it_ends(const Run& run) {
    if (run.ending == "limit") {
        return "never gives a path: it was still searching when it was stopped. It may be going "
               "round in a cycle.";
    }
    if (run.ending == "error") {
        return fmt::format("stops with an error before it gives a path: {}. {}",
                           shorten(run.error, 200), languages::prolog_advice(run.error));
    }
    return "gives no path.";
}

/// Whether a run that gave no path that we can read may still have found one.
bool may_hide_a_path(const Dossier& dossier, const Part& part, const Outcome& outcome) {
    const Run& run = *outcome.run;
    const Attempt& attempt = *part.study->attempt;
    const auto possible = possible_moves(dossier, part);
    if (attempt.core_is_broken ||
        (possible &&
         !reachable_from(dossier.puzzle.start, *possible).contains(dossier.puzzle.goal))) {
        return false;
    }
    if (run.ending == "limit" && run.answers == 0) {
        return attempt.cycles == "ends" || run.reads_input ||
               (run.origin == "guessed" && run.expansions == 0);
    }
    if (run.origin == "guessed" || run.reads_input) {
        return !run.error.starts_with("Unknown procedure");
    }
    const bool had_paths =
        std::ranges::any_of(run.paths, [](auto& path) { return path.first != "trail"; });
    const bool denies = run.printed.size() < 200 && contains(lower(run.printed), "no ");
    const bool went_far = run.expansions == 0 ||
                          std::cmp_greater_equal(run.expansions, dossier.puzzle.fewest_moves());
    return had_paths || (went_far && (outcome.reading.shown != Finding::Outcome::no ||
                                      (run.answers > 0 && !denies)));
}

/// What every line that needs a path finds, when there is none.
Finding no_path(const Dossier& dossier, const Part& part) {
    for (const Outcome* outcome : part.outer) {
        if (may_hide_a_path(dossier, part, *outcome)) {
            return Finding::cannot_tell(about(
                *outcome, "gives no path that the grader can read, so your teacher will run it.",
                outcome->run->printed));
        }
    }
    if (part.outer.empty()) {
        return Finding::cannot_tell({"The grader could not find how to start this search."});
    }
    const Outcome& first = *part.outer.front();
    const std::vector<Place>& broken = part.study->attempt->broken;
    Evidence evidence = about(first, trim(how_it_ends(*first.run)), first.run->printed);
    return Finding::no(
        broken.empty() ? evidence : evidence_at(dossier.answer, broken.front(), evidence.message));
}

}  // namespace

Finding a_solution(const Dossier& dossier, const Part& part) {
    const Outcomes outcomes = answering(part);
    if (outcomes.empty()) {
        return no_path(dossier, part);
    }
    const bool unsound = sound_moves(dossier, part).is_no();
    Finding finding = Finding::yes();
    for (const Outcome* outcome : outcomes) {
        const std::vector<Path>& paths = outcome->reading.paths;
        const auto wrong = std::ranges::find_if_not(paths, &Path::is_real);
        if (wrong != paths.end()) {
            // Sound moves make a false path the likelier to be our misreading.
            const Run& run = *outcome->run;
            const bool is_the_answer = run.results == 1 && run.paths.contains("answer");
            const bool is_plain = wrong->certain && run.origin != "guessed" && run.expansions > 0 &&
                                  (is_the_answer || solutions_in(outcomes).empty());
            if (unsound || is_plain) {
                return Finding::no(about(
                    *outcome, "gives a path that is not a solution. " + wrong->fault, wrong->text));
            }
            finding = Finding::cannot_tell(
                about(*outcome, "seems to give a path that is not a solution. " + wrong->fault,
                      wrong->text));
        } else if (outcome->reading.misdescribed) {
            finding = Finding::cannot_tell(
                about(*outcome, "finds a solution, but seems to describe other moves.",
                      outcome->run->printed));
        }
    }
    return finding;
}

Finding every_solution(const Dossier& dossier, const Part& part) {
    const Outcomes outcomes = answering(part);
    if (outcomes.empty()) {
        return no_path(dossier, part);
    }
    const std::size_t wanted = dossier.puzzle.solutions.size();
    const std::size_t given = solutions_in(outcomes).size();
    if (given == wanted) {
        return Finding::yes();
    }
    const Outcome& first = *outcomes.front();
    Evidence evidence = about(
        first,
        fmt::format("gives {} of the {} solutions, even when it is asked for more.", given, wanted),
        first.reading.paths.front().text);
    if (solutions_in(part.inner).size() == wanted) {
        evidence.message += " " + query_of(*with_paths(part.inner).front()) + " gives them all.";
        return Finding::cannot_tell(evidence);
    }
    const bool unsound = sound_moves(dossier, part).is_no();
    const bool may_have_more = std::ranges::any_of(outcomes, [&](const Outcome* outcome) {
        const bool misread =
            !unsound && std::ranges::any_of(outcome->reading.paths, [&](const Path& path) {
                return !path.is_real() && (!path.certain || outcome->run->expansions == 0);
            });
        return misread || outcome->run->reads_input ||
               (outcome->run->ending == "limit" && part.study->attempt->cycles == "ends");
    });
    return may_have_more ? Finding::cannot_tell(evidence) : Finding::no(evidence);
}

Finding cycle_detection(const Dossier& dossier, const Part& part) {
    const Outcomes outcomes = answering(part);
    if (outcomes.empty()) {
        return no_path(dossier, part);
    }
    const std::string& without_goal = part.study->attempt->cycles;
    for (const Outcome* outcome : outcomes) {
        for (const Path& path : outcome->reading.paths) {
            if (path.repeats && (path.is_real() || (path.certain && without_goal != "ends"))) {
                return Finding::no(
                    about(*outcome, "gives a path that repeats a state.", path.text));
            }
        }
    }
    for (const Outcome* outcome : part.outer) {
        if (outcome->run->ending != "limit" || outcome->run->reads_input) {
            continue;
        }
        const Evidence endless =
            about(*outcome, "does not end when it is asked for every answer.", "");
        if (without_goal != "ends") {
            return outcome->reading.paths.empty() && without_goal.empty()
                       ? Finding::cannot_tell(endless)
                       : Finding::no(endless);
        }
        // Unsound moves can make too many paths to list, though none has a cycle.
        return sound_moves(dossier, part).is_no() ? Finding::yes() : Finding::cannot_tell(endless);
    }
    if (!without_goal.empty() && without_goal != "ends" && !outcomes.front()->run->reads_input) {
        return Finding::cannot_tell(about(*outcomes.front(),
                                          "ends, but only because of a cut or a limit on its "
                                          "depth: it does go back to states that are on its path. "
                                          "Your teacher will judge whether it detects cycles.",
                                          ""));
    }
    return Finding::yes();
}

Finding steps_shown(const Dossier& dossier, const Part& part) {
    if (part.study->is_typed_in()) {
        return Finding::yes();
    }
    const Outcomes outcomes = answering(part);
    if (outcomes.empty()) {
        return no_path(dossier, part);
    }
    const auto any_is = [](const Outcomes& runs, Finding::Outcome shown) {
        return std::ranges::any_of(with_paths(runs), [&](const Outcome* outcome) {
            return outcome->reading.shown == shown;
        });
    };
    if (any_is(part.outer, Finding::Outcome::yes)) {
        return Finding::yes();
    }
    const Outcome& first = *outcomes.front();
    if (any_is(part.outer, Finding::Outcome::cannot_tell) ||
        any_is(part.inner, Finding::Outcome::yes) || part.study->attempt->moves_print) {
        return Finding::cannot_tell(
            about(first, "finds a path. Your teacher will judge whether it is shown step by step.",
                  first.run->printed));
    }
    return Finding::no(
        about(first, "finds a path, but neither prints its steps nor gives them as its answer.",
              first.run->printed));
}

}  // namespace grader::check::logic
