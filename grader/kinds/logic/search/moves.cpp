#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/logic/search/verdicts.hpp"

namespace grader::check::logic {
namespace {

/// A search that does not get going is credited with the moves that the other one makes.
const Study& maker_of_moves(const Dossier& dossier, const Part& part) {
    const Study& own = *part.study;
    if (own.moves.accepted.empty()) {
        for (const Study& other : dossier.studies) {
            if (other.attempt->program == own.attempt->program && !other.moves.accepted.empty() &&
                std::ranges::find_first_of(own.moves.relations, other.moves.relations) !=
                    own.moves.relations.end()) {
                return other;
            }
        }
    }
    return own;
}

bool is_kept(const Puzzle& puzzle, const Moves& moves, const Move& move) {
    return moves.accepted.empty() || moves.taken.contains(move) ||
           moves.accepted.contains(move.second) || move.second == puzzle.start ||
           move.second == puzzle.goal;
}

Finding relation_unknown() {
    return Finding::cannot_tell(
        {"The grader could not find a relation between your states, so "
         "your teacher will look at how the search moves."});
}

/// With the clause that Prolog left out, which is the likely cause.
Evidence with_cause(const Dossier& dossier, const Study& study, std::string message) {
    const std::vector<Place>& broken = study.attempt->broken;
    return broken.empty() ? Evidence{std::move(message)}
                          : evidence_at(dossier.answer, broken.front(), std::move(message));
}

std::string relation_of(const Study& study) {
    return "`" + join(study.moves.relations, "`, `") + "`";
}

}  // namespace

std::optional<std::set<Move>> possible_moves(const Dossier& dossier, const Part& part) {
    const Moves& moves = maker_of_moves(dossier, part).moves;
    if (moves.relations.empty()) {
        return std::nullopt;
    }
    std::set<Move> possible = moves.offered;
    std::erase_if(possible,
                  [&](const Move& move) { return !is_kept(dossier.puzzle, moves, move); });
    return possible;
}

Finding sound_moves(const Dossier& dossier, const Part& part) {
    const Study& study = maker_of_moves(dossier, part);
    const Moves& moves = study.moves;
    const auto possible = possible_moves(dossier, part);
    if (!possible) {
        return relation_unknown();
    }
    if (possible->empty()) {
        return Finding::cannot_tell(
            with_cause(dossier, study, relation_of(study) + " makes no move at all."));
    }
    const auto is_illegal = [&](const Move& move) {
        return dossier.puzzle.reachable.contains(move.first) &&
               !dossier.puzzle.legal.contains(move);
    };
    const auto can_go = [&](const Move& move) {
        return Finding::no(
            with_cause(dossier, study, "Your search can go " + study.replayer.why_illegal(move)));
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
    const bool is_choosy = std::ranges::any_of(
        moves.refused, [&](const Move& move) { return moves.accepted.contains(move.second); });
    if (!moves.accepted.empty() && !is_choosy) {
        return can_go(*offered);
    }
    if (is_choosy && std::ranges::all_of(moves.refused, is_illegal)) {
        return Finding::yes();
    }
    return Finding::cannot_tell({fmt::format(
        "{} can go {} Your teacher will judge whether the search would refuse that move.",
        relation_of(study), study.replayer.why_illegal(*offered))});
}

Finding complete_moves(const Dossier& dossier, const Part& part) {
    const Study& study = maker_of_moves(dossier, part);
    const auto possible = possible_moves(dossier, part);
    if (!possible) {
        return relation_unknown();
    }
    std::vector<std::pair<Move, std::string>> missing;
    std::ranges::copy_if(dossier.puzzle.legal, std::back_inserter(missing),
                         [&](const auto& legal) { return !possible->contains(legal.first); });
    if (missing.empty()) {
        // A test in the search that lets nothing through may be what stops it.
        const bool untested = study.moves.accepted.empty() && !study.attempt->core_is_broken &&
                              !sound_moves(dossier, part).is_yes();
        return untested
                   ? Finding::cannot_tell(with_cause(
                         dossier, study,
                         relation_of(study) + " has every legal move, but the search takes none."))
                   : Finding::yes();
    }
    const auto& [move, action] = missing.front();
    return Finding::no(with_cause(
        dossier, study,
        fmt::format("Your search cannot make {} of the {} legal moves, such as from {} to {}{}.",
                    missing.size(), dossier.puzzle.legal.size(), study.replayer.shown(move.first),
                    study.replayer.shown(move.second), action.empty() ? "" : " (" + action + ")")));
}

Finding strategy(const Dossier& dossier, const Part& part) {
    const Study& study = *part.study;
    const Attempt& attempt = *study.attempt;
    const auto about_it = [&](const std::string& message) {
        return attempt.cores.empty() ? Evidence{message}
                                     : evidence_at(dossier.answer, attempt.cores.front(), message);
    };
    if (study.strategy == part.search) {
        return Finding::yes();
    }
    if (study.strategy == "depth-first") {
        return Finding::no(
            about_it("This search is depth-first: it follows one path to its end "
                     "while shorter paths are still waiting."));
    }
    if (study.strategy == "breadth-first") {
        return Finding::no(
            about_it("This search is breadth-first: it extends all the shorter "
                     "paths before it follows any one further."));
    }
    if (study.strategy == "deepening") {
        return Finding::cannot_tell(about_it(fmt::format(
            "This search is iterative deepening: it starts again with a longer limit each time. "
            "Your teacher will judge whether that counts as {}.",
            part.search)));
    }
    if (study.strategy.empty() && attempt.core_is_broken) {
        return Finding::no(
            with_cause(dossier, study, "Your search does not go from state to state."));
    }
    return Finding::cannot_tell(about_it(
        fmt::format("The order in which this search expands states {}. Your teacher will judge "
                    "whether it is {}.",
                    study.strategy.empty() ? "could not be seen" : "is unusual", part.search)));
}

}  // namespace grader::check::logic
