#include "grader/kinds/game/judge/findings.hpp"

#include <fmt/core.h>

namespace grader::check::game {
namespace {

/// The last choice is also given as it was typed, if that differs.
std::string choices_in_words(const GameTurn& turn) {
    Strings path = turn.path;
    if (turn.typed.size() != 1 || lower(turn.typed[0]) != lower(path.back())) {
        Strings lines;
        for (const std::string& line : turn.typed) {
            lines.push_back(line.empty() ? "Enter" : "`" + line + "`");
        }
        path.back() += lines.empty() ? " (which your menu did not offer)"
                                     : " (typed as " + join(lines, ", ") + ")";
    }
    constexpr std::size_t most_listed = 12;
    return path.size() <= most_listed ? "You chose: " + join(path, ", ") + "."
                                      : fmt::format("You made {} moves.", path.size());
}

std::string state_in_words(const Observations& seen, const State& state) {
    Strings parts;
    for (std::size_t variable = 0; variable < state.size(); ++variable) {
        parts.push_back(seen.code.variables.at(variable).name + " = " +
                        as_written(seen.code.variables[variable], state[variable]));
    }
    return "`" + join(parts, ", ") + "`";
}

std::string way_to(const Observations& seen, const GameTurn& turn) {
    switch (turn.how) {
    case GameTurn::How::played:
        return choices_in_words(turn);
    case GameTurn::How::set:
        return fmt::format("Your variables were set to {}. {}",
                           state_in_words(seen, turn.move->from), choices_in_words(turn));
    case GameTurn::How::called:
        return fmt::format("`{}` was called with {}.", turn.calls.front().subprogram,
                           state_in_words(seen, turn.after.value_or(State{})));
    default:
        return fmt::format("Your variables were set to {}.",
                           state_in_words(seen, turn.after.value_or(State{})));
    }
}

}  // namespace

Evidence evidence_of(const Observations& seen, const GameTurn& turn, const std::string& what) {
    Evidence evidence{way_to(seen, turn) + " " + what, turn.conversation};
    if (turn.mishap) {
        evidence.message += " " + turn.mishap->evidence.message;
        evidence.source = turn.mishap->evidence.source;
        evidence.report = turn.mishap->evidence.report;
    }
    return evidence;
}

Finding wrong_turn(const Observations& seen, const GameTurn& turn, const std::string& what,
                   Fault fault) {
    return Finding::no(Proof::run(seen.driven == Driven::as_meant ? turn.driven : seen.driven),
                       evidence_of(seen, turn, what), std::move(fault));
}

Finding by_reading(const Observations& seen, bool written, const std::string& absent) {
    const std::optional<Finding>& cause = seen.obstacle ? seen.obstacle : seen.opening.mishap;
    // A game to its author's own design may do anything, in words and places that were not found.
    const bool is_opaque = seen.asks &&
                           (!seen.reads_variables || seen.driven == Driven::by_guess) &&
                           seen.code.has_logic && seen.code.is_on_topic;
    if (!written && !is_opaque && !(cause && cause->is_unsure())) {
        return Finding::no(seen.code.absence, {absent});
    }
    const Finding unseen = Finding::cannot_tell({"Your program could not be brought to show this.",
                                                 seen.opening.conversation})
                               .named("not shown");
    return cause.value_or(unseen).in_doubt("Your teacher will read this part of the code.");
}

Finding blame_if_absent(const Observations& seen, const Job* job, Finding finding) {
    if (finding.is_no() && job != nullptr && !seen.may_do(*job)) {
        finding.faults = {Fault::absent(job->name)};
    }
    return finding;
}

Finding ruled(Finding::Outcome ruling, Finding loss) {
    if (ruling == Finding::Outcome::cannot_tell) {
        return loss.in_doubt("Your teacher will decide whether that counts.");
    }
    return ruling == Finding::Outcome::yes ? Finding::yes() : std::move(loss);
}

std::string as_written(const Code::Variable& variable, long value) {
    const std::string* own = find_in(variable.spellings, value);
    return own != nullptr ? *own : std::to_string(value);
}

}  // namespace grader::check::game
