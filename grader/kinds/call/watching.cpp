#include "grader/kinds/call/watching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/kinds/call/values.hpp"

namespace grader::check {
namespace {

std::optional<std::string> fault_in_arguments(const Answer& answer, const Row& row, const Case& one,
                                              const Values& left, std::optional<Tolerance> within) {
    const auto list = std::ranges::find_if(one.arguments, &languages::Value::has_items);
    const auto place =
        static_cast<std::size_t>(list == one.arguments.end() ? 0 : list - one.arguments.begin());
    if (row.leaves.empty() || place >= left.size() ||
        std::ranges::any_of(row.leaves, [&](const languages::Value& right) {
            return same_value(left[place], right, within);
        })) {
        return std::nullopt;
    }
    return fmt::format("left its argument as {}; it should leave {}.",
                       shorten(shown(left[place], traits_of(answer)), 200),
                       shorten(shown_wanted(row.leaves.front(), traits_of(answer), within), 200));
}

/// A table sees only an error's own type, and not those that it inherits from.
bool is_own_error(Answer& answer, const Raised& raised) {
    return std::ranges::any_of(source_files(answer), [&](const SourceFile& file) {
        return std::ranges::any_of(
            file.outline.tree().root().find({syntax::Role::class_definition}),
            [&](const syntax::Node& type) {
                return type.part(syntax::Part::name).text() == raised.types.front();
            });
    });
}

}  // namespace

std::optional<Finding> judge_effects(Answer& answer, Caller& caller, const Row& row,
                                     std::span<const Case> cases, std::optional<Tolerance> within) {
    const Watched watched = caller.watch(cases.front());
    const Raised* raised = watched.raised ? &*watched.raised : nullptr;
    if (watched.outcome.failure &&
        !(row.effects.raises && raised != nullptr && row.effects.may_be_met_by(answer, *raised))) {
        return std::nullopt;
    }
    std::optional<std::string> fault = row.effects.fault_in(answer, raised);
    const bool is_unclear = fault && raised != nullptr && is_own_error(answer, *raised);
    if (!fault) {
        fault = row.effects.fault_in(
            raised != nullptr ? message_of(*raised) : words_in(watched.outcome.value),
            watched.printed, within);
    }
    if (!fault) {
        fault = fault_in_arguments(answer, row, cases.front(), watched.arguments, within);
    }
    if (!fault) {
        return raised != nullptr ? std::optional(Finding::yes()) : std::nullopt;
    }
    const std::string message = caller.written(cases.front(), cases) + " " + *fault;
    const Finding loss =
        Finding::no(
            Proof::run(Driven::as_meant), caller.evidence(message),
            caller.callee().subprogram->is_stub ? Fault() : wrong_result(answer, caller.callee()))
            .named(message);
    return is_unclear ? loss.in_doubt("Yours may be a kind of that, so a teacher will mark it.")
                      : loss;
}

}  // namespace grader::check
