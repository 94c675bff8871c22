#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/logic/search/analysis.hpp"

namespace grader::check::logic {
namespace {

/// A search that does not get going is credited with the moves that the other one makes.
const Attempt& maker_of_moves(const Analysis& analysis, const Part& part) {
    const Attempt& own = *part.attempt;
    if (own.moves.accepted.empty()) {
        for (const Attempt& other : analysis.attempts) {
            if (other.program == own.program && !other.moves.accepted.empty() &&
                std::ranges::find_first_of(own.moves.relations, other.moves.relations) !=
                    own.moves.relations.end()) {
                return other;
            }
        }
    }
    return own;
}

bool is_kept(const Puzzle& puzzle, const Transitions& moves, const Transition& move) {
    return moves.accepted.empty() || moves.taken.contains(move) ||
           moves.accepted.contains(move.second) || move.second == puzzle.start ||
           move.second == puzzle.goal;
}

Finding relation_unknown() {
    return Finding::cannot_tell({"The grader could not find a relation between your states, so "
                                 "your teacher will look at how the search moves."})
        .named("no relation");
}

/// With any clause that was left out, which is the likely cause.
Evidence with_cause(const Analysis& analysis, const Attempt& attempt, std::string message) {
    return evidence_at_first(analysis.answer, attempt.found->broken, std::move(message));
}

std::string relation_of(const Attempt& attempt) {
    return "`" + join(attempt.moves.relations, "`, `") + "`";
}

std::string key_of(const Attempt& attempt, const Transition& move) {
    return attempt.replayer.shown(move.first) + attempt.replayer.shown(move.second);
}

}  // namespace

std::optional<std::set<Transition>> possible_moves(const Analysis& analysis, const Part& part) {
    const Transitions& moves = maker_of_moves(analysis, part).moves;
    if (moves.relations.empty()) {
        return std::nullopt;
    }
    std::set<Transition> possible = moves.offered;
    std::erase_if(possible,
                  [&](const Transition& move) { return !is_kept(analysis.puzzle, moves, move); });
    // A solution with a move that was not seen shows that the relation was misread.
    for (const std::vector<State>& solution : solutions_in(part.outer)) {
        for (std::size_t index = 1; index < solution.size(); ++index) {
            if (!moves.offered.contains({solution[index - 1], solution[index]}) &&
                !moves.offered.contains({solution[index], solution[index - 1]})) {
                return std::nullopt;
            }
        }
    }
    return possible;
}

Finding sound_moves(const Analysis& analysis, const Part& part) {
    const Attempt& attempt = maker_of_moves(analysis, part);
    const Transitions& moves = attempt.moves;
    const auto possible = possible_moves(analysis, part);
    if (!possible) {
        return relation_unknown();
    }
    if (possible->empty()) {
        return Finding::cannot_tell(
                   with_cause(analysis, attempt, relation_of(attempt) + " makes no move at all."))
            .named("no move from " + relation_of(attempt));
    }
    const auto is_illegal = [&](const Transition& move) {
        return analysis.puzzle.reachable.contains(move.first) &&
               !analysis.puzzle.legal.contains(move);
    };
    const auto can_go = [&](const Transition& move) {
        return refuted(with_cause(analysis, attempt,
                                  "Your search can go " + attempt.replayer.why_illegal(move)))
            .named("makes " + key_of(attempt, move));
    };
    if (const auto taken = std::ranges::find_if(moves.taken, is_illegal);
        taken != moves.taken.end()) {
        return can_go(*taken);
    }
    const auto offered = std::ranges::find_if(*possible, is_illegal);
    if (offered == possible->end()) {
        return Finding::yes();
    }
    // If the search turns down a move to a state that it accepts, it has tests of its own.
    const bool has_own_tests = std::ranges::any_of(moves.refused, [&](const Transition& move) {
        return moves.accepted.contains(move.second);
    });
    if (!moves.accepted.empty() && !has_own_tests) {
        return can_go(*offered);
    }
    if (has_own_tests && std::ranges::all_of(moves.refused, is_illegal)) {
        return Finding::yes();
    }
    return Finding::cannot_tell(
               {fmt::format("{} can go {} Your teacher will judge whether the search would refuse "
                            "that move.",
                            relation_of(attempt), attempt.replayer.why_illegal(*offered))})
        .named("makes " + key_of(attempt, *offered));
}

Finding complete_moves(const Analysis& analysis, const Part& part) {
    const Attempt& attempt = maker_of_moves(analysis, part);
    const auto possible = possible_moves(analysis, part);
    if (!possible) {
        return relation_unknown();
    }
    std::vector<std::pair<Transition, std::string>> missing;
    std::ranges::copy_if(analysis.puzzle.legal, std::back_inserter(missing),
                         [&](const auto& legal) { return !possible->contains(legal.first); });
    if (missing.empty()) {
        // A test in the search that lets nothing through may be what stops it.
        const bool untested = attempt.moves.accepted.empty() && !attempt.found->core_is_broken &&
                              !sound_moves(analysis, part).is_yes();
        return untested ? Finding::cannot_tell(
                              with_cause(analysis, attempt,
                                         relation_of(attempt) +
                                             " has every legal move, but the search takes none."))
                              .named("takes none of " + relation_of(attempt))
                        : Finding::yes();
    }
    const auto& [move, action] = missing.front();
    return refuted(
               with_cause(
                   analysis, attempt,
                   fmt::format(
                       "Your search cannot make {} of the {} legal moves, such as from {} to {}{}.",
                       missing.size(), analysis.puzzle.legal.size(),
                       attempt.replayer.shown(move.first), attempt.replayer.shown(move.second),
                       action.empty() ? "" : " (" + action + ")")))
        .named(fmt::format("lacks {} {}", missing.size(), key_of(attempt, move)));
}

Finding strategy(const Analysis& analysis, const Part& part) {
    const Attempt& attempt = *part.attempt;
    const FoundSearch& found = *attempt.found;
    const auto about_it = [&](const std::string& message) {
        return evidence_at_first(analysis.answer, found.cores, message);
    };
    if (attempt.behaves_as(part.search)) {
        return Finding::yes();
    }
    if (attempt.strategy == Strategy::depth_first) {
        return refuted(
            about_it("This search is depth-first: it follows one path to its end "
                     "while shorter paths are still waiting."));
    }
    if (attempt.strategy == Strategy::breadth_first) {
        return refuted(
            about_it("This search is breadth-first: it extends all the shorter "
                     "paths before it follows any one further."));
    }
    if (attempt.strategy == Strategy::deepening) {
        return Finding::cannot_tell(about_it(fmt::format(
            "This search is iterative deepening: it starts again with a longer limit each time. "
            "Your teacher will judge whether that counts as {}.",
            part.search)));
    }
    if (attempt.strategy == Strategy::unseen && found.core_is_broken) {
        return refuted(
            with_cause(analysis, attempt, "Your search does not go from state to state."));
    }
    return Finding::cannot_tell(about_it(fmt::format(
        "The order in which this search expands states {}. Your teacher will judge "
        "whether it is {}.",
        attempt.strategy == Strategy::unseen ? "could not be seen" : "is unusual", part.search)));
}

}  // namespace grader::check::logic
