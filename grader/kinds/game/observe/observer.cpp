#include "grader/kinds/game/observe/observer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/salvage.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/game/observe/code.hpp"
#include "grader/kinds/game/observe/reference.hpp"
#include "grader/kinds/game/screens.hpp"

namespace grader::check::game {

Observer& Observer::of(Answer& answer, const Setup& setup) {
    return answer.shared<Observer>(fingerprint_of(setup), [&] { return Observer(answer, setup); });
}

Observer::Observer(Answer& answer, const Setup& setup)
    : seen_{.rules = *answer.context().part<Rules>(),
            .facts = facts_of(answer.context()),
            .model = model_of(answer.context()),
            .obstacle = answer.obstacle()},
      driver_{answer, seen_.rules, setup},
      parts_(parts_of(answer)) {
    if (!seen_.obstacle) {
        prepare();
    }
    if (!seen_.obstacle) {
        map_ = StateMap::learn(first_, parts_, seen_.model);
        seen_.opening = first_.opening;
        if (map_ && variables_mislead() && has_logic(parts_)) {
            map_.reset();
            parts_.slots = parts_.has_members() ? parts_.slots : probe::Slots{};
        }
        seen_.asks = !first_.turns.empty();
    }
    if (map_) {
        seen_.reads_variables = true;
        const std::vector<probe::Slot> slots = parts_.slots.all;
        std::ranges::transform(map_->order(), parts_.slots.all.begin(),
                               [&](std::size_t slot) { return slots[slot]; });
    }
    seen_.code = read_code(copy_ ? *copy_ : answer, parts_, seen_.model);
    // A program with no code for any move cannot have been driven wrongly.
    if (std::ranges::any_of(seen_.model.moves, [&](const Move& move) {
            return move.changes() && !seen_.code.unwritten_moves.contains(&move);
        })) {
        seen_.driven = first_.driven;
    }
    for (const auto& [job, found] : parts_.subprograms) {
        seen_.code.subprograms[job] = read(found);
    }
    for (std::size_t index = 0; map_ && index < seen_.code.variables.size(); ++index) {
        seen_.code.variables[index].start = first_.starting_values()[map_->order()[index]];
        seen_.code.variables[index].spellings = map_->spellings(index);
    }
    if (seen_.asks) {
        explore();
    }
}

/// A test that is named without brackets is always true, which would hide the rest of the game.
void Observer::add_missing_brackets() {
    std::map<std::string, std::vector<syntax::Edit>> edits;
    Findings slips;
    for (const SourceFile& file : *parts_.files) {
        for (const syntax::Node& name : tests_named_only(file, parts_)) {
            edits[file.path].push_back({name.end(), name.end(), "()"});
            const Evidence told = file.evidence(
                fmt::format("Line {} names `{}` without calling it. The rest was marked with "
                            "brackets added.",
                            name.line(), name.text()),
                name);
            slips.push_back(
                Finding::no(Proof::quoted_line(), told,
                            {Fault::Kind::slip, std::string(name.text()), told.source}));
        }
    }
    program::Variant mended = driver_.answer.variant();
    for (const auto& [path, in_file] : edits) {
        mended = mended.with_edits(path, in_file);
    }
    if (edits.empty() || !mended.builds()) {
        return;
    }
    driver_.answer.enter({mended, slips});
    copy_ = std::make_unique<Answer>(driver_.answer.context(), mended);
    parts_ = parts_of(*copy_);
}

Code::Subprogram Observer::read(const FoundSubprogram& found) const {
    Code::Subprogram subprogram = read_subprogram(parts_, found);
    for (const Finding& loss : driver_.answer.ledger.corrected) {
        if (const Fault& slip = loss.faults.front();
            slip.kind == Fault::Kind::slip && slip.name == subprogram.name) {
            subprogram.is_called = false;
            subprogram.was_mended = true;
            subprogram.named_only = slip.line;
        }
    }
    return subprogram;
}

/// A line that crashes is left out, so that it costs its own marks and hides no others.
void Observer::prepare() {
    add_missing_brackets();
    std::optional<Finding> unsupported;
    for (long left_out = 0;; ++left_out) {
        ProbedBuild built = build_with_probes(copy_ ? *copy_ : driver_.answer, parts_);
        driver_.program = std::move(built.program);
        callable_ = built.callable;
        seen_.reports_calls = built.has_probes;
        first_ = make_first_moves(driver_, parts_, seen_.model);
        const std::optional<Finding> crash = first_.crash();
        if (!crash) {
            return;
        }
        // If the program needs a module that we lack, what goes wrong without it is not its fault.
        const bool follows_from_ours = unsupported && !crash->is_unsure();
        unsupported = crash->is_unsure() ? crash : unsupported;
        if (follows_from_ours || left_out == seen_.rules.rulings.crashing_lines ||
            !leave_out_line(*crash)) {
            seen_.obstacle = seen_.obstacle ? seen_.obstacle : unsupported;
            return;
        }
    }
}

bool Observer::leave_out_line(const Finding& crash) {
    const auto rest = without_crashing_line(copy_ ? *copy_ : driver_.answer, crash);
    if (!rest) {
        return false;
    }
    if (!rest->copy.builds()) {
        seen_.obstacle = crash;
        return false;
    }
    driver_.answer.enter(*rest);
    copy_ = std::make_unique<Answer>(driver_.answer.context(), rest->copy);
    parts_ = parts_of(*copy_);
    return true;
}

/// Variables that stand still while the output follows the game are not where the game is kept.
bool Observer::variables_mislead() const {
    bool output_follows = parts_.has_members();
    for (const auto& [choice, turn] : first_.turns) {
        const Move& move = *seen_.model.find(seen_.model.start, choice);
        if (std::ranges::any_of(turn.readings, [&](auto& values) {
                return move.changes() && map_->state_of(values) == move.to;
            })) {
            return false;
        }
        output_follows =
            output_follows ||
            (move.changes() && !move.ends && lists_as_reference(turn, move, seen_.facts)) ||
            (turn.readings.size() <= 1 && turn.ending == Ending::stops &&
             first_.driven == Driven::as_meant &&
             says_as_reference(turn, move, seen_.facts, seen_.opening.text) &&
             std::ranges::any_of(first_.turns,
                                 [](auto& other) { return other.second.ending == Ending::asks; }));
    }
    return output_follows;
}

GameTurn Observer::interpret(GameTurn turn, GameTurn::How how, const Move* move) const {
    turn.how = how;
    turn.move = move;
    for (const Values& values : turn.readings) {
        if (const auto state = map_ ? map_->state_of(values) : std::nullopt) {
            turn.trace.push_back(*state);
            turn.after = state;
        }
    }
    if (move == nullptr || !move->changes() || !turn.after || turn.after == move->to) {
        return turn;
    }
    // A new game, or a loop that never asks, may carry the variables on past the move.
    const bool went_past =
        turn.passed_through(move->to) &&
        (turn.ending == Ending::runs_on ||
         (move->ends && says_as_reference(turn, *move, seen_.facts, seen_.opening.text)));
    // Values that the game does not have may mean the right thing, as odd and even do.
    const bool means_it = std::ranges::count(seen_.model.arrivals, *turn.after, &Move::to) == 0 &&
                          lists_as_reference(turn, *move, seen_.facts);
    // A game may say what a move would lead to, and not make it.
    const bool foretold =
        move->ends && turn.after == move->from &&
        std::ranges::any_of(first_.turns,
                            [](auto& one) { return one.second.readings.size() > 1; }) &&
        turn.readings.size() == 1 &&
        says_as_reference(turn, *move, seen_.facts, seen_.opening.text);
    if (went_past || means_it || foretold) {
        turn.after = move->to;
    }
    return turn;
}

GameTurn Observer::make_move(Playthrough& game, const Move& move, GameTurn::How how,
                             const probe::Order& order) {
    GameTurn turn = game.choose(driver_.way_for(move.choice, seen_.model.is_homeward(move.from)),
                                order, move.ends);
    turn.path = {move.choice};
    return interpret(std::move(turn), how, &move);
}

}  // namespace grader::check::game
