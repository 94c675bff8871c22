#include "grader/kinds/game/observe/observer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/setup.hpp"
#include "grader/kinds/game/observe/code.hpp"
#include "grader/kinds/game/observe/reference.hpp"
#include "grader/program/mend/knock_out.hpp"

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
        seen_.asks = !first_.turns.empty();
    }
    if (map_) {
        seen_.reads_variables = true;
        seen_.spellings = map_->spellings();
        const std::vector<probe::Slot> slots = parts_.slots.all;
        std::ranges::transform(map_->order(), parts_.slots.all.begin(),
                               [&](std::size_t slot) { return slots[slot]; });
    }
    seen_.code = read_code(copy_ ? *copy_ : answer, parts_, seen_.model);
    for (std::size_t index = 0; map_ && index < seen_.code.variables.size(); ++index) {
        seen_.code.variables[index].start = first_.starting_values()[map_->order()[index]];
    }
    if (seen_.asks) {
        explore();
    }
}

/// A line that crashes is left out, so that it costs its own marks and hides no others.
void Observer::prepare() {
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
    const SourceLine line = crash.evidence.source.value_or(SourceLine{});
    const auto file = std::ranges::find_if(*parts_.files, [&](const SourceFile& one) {
        return fs::path(one.path).filename() == fs::path(line.file).filename();
    });
    if (file == parts_.files->end() ||
        std::ranges::count(file->outline.places(syntax::Effect::reads_input), line.number,
                           &syntax::Node::line) > 0) {
        return false;
    }
    const std::vector<syntax::Edit> edits = mend::knock_out(file->outline, line.number);
    if (edits.empty()) {
        return false;
    }
    Answer& answer = driver_.answer;
    auto copy = std::make_unique<Answer>(
        answer.context(), (copy_ ? *copy_ : answer).variant().with_edits(file->path, edits));
    if (copy->obstacle()) {
        seen_.obstacle = crash;
        return false;
    }
    copy_ = std::move(copy);
    parts_ = parts_of(*copy_);
    answer.note(fmt::format(
        "Line {}, `{}`, stops your program. {} The rest was marked with that line left out.",
        line.number, trim(line.text), crash.evidence.message));
    return true;
}

Turn Observer::interpret(Turn turn, Turn::How how, const Move* move) const {
    turn.how = how;
    turn.move = move;
    for (const Values& values : turn.readings) {
        if (const auto state = map_ ? map_->state_of(values) : std::nullopt) {
            turn.trace.push_back(*state);
            turn.after = state;
        }
    }
    // A new game, or a loop that never asks, may carry the variables on past the move.
    const auto is_news = [&](const std::string& line) {
        return seen_.facts.says_any_message(line) && !contains(seen_.opening.text, line);
    };
    if (move != nullptr && move->changes() && turn.passed_through(move->to) &&
        (turn.ending == Ending::runs_on ||
         (move->ends && std::ranges::any_of(lines_of(turn.text), is_news)))) {
        turn.after = move->to;
    }
    return turn;
}

Turn Observer::make_move(Playthrough& game, const Move& move, Turn::How how,
                         const probe::Order& order) {
    Turn turn = game.choose(first_.spellings.at(move.choice), order, move.ends);
    turn.path = {move.choice};
    return interpret(std::move(turn), how, &move);
}

}  // namespace grader::check::game
