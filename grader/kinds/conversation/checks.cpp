#include "grader/kinds/conversation/checks.hpp"

#include <algorithm>

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/asking.hpp"
#include "grader/kinds/conversation/draws.hpp"
#include "grader/kinds/conversation/judge/keys.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/conversation/validation.hpp"

namespace grader::check::conversation {
namespace {

/// A key that judges a conversation. Its check calls `play`, and hands the result to a pure
/// function.
struct Judge {
    std::string key;
    CheckPointer (*read)(const yaml::Value&, const Scope&, const Plan&);
};

const std::vector<Judge>& judges() {
    static const std::vector<Judge> all{
        {"draws", read_draws},     {"draws_once", read_draws_once},
        {"asks", read_asks},       {"asks_again", read_asks_again},
        {"crashes", read_crashes}, {"validates", read_validates},
        {"ignores", read_ignores}, {"stops", read_stops},
    };
    return all;
}

Strings judging_keys() {
    Strings names = output_keys();
    std::ranges::transform(judges(), std::back_inserter(names), &Judge::key);
    return names;
}

}  // namespace

Strings keys() {
    Strings names = judging_keys();
    names.emplace_back("given");
    return names;
}

CheckPointer read_conversation(yaml::Fields& fields, const Scope& scope) {
    const Plan plan{.steps = read_given(fields.optional("given"), scope.context),
                    .setup = scope.setup};
    Checks parts = read_output(fields, scope, plan);
    for (const Judge& judge : judges()) {
        if (const yaml::Value value = fields.optional(judge.key)) {
            parts.push_back(judge.read(value, scope, plan));
        }
    }
    if (parts.empty()) {
        fields.missing(judging_keys(), "nothing is checked in this conversation; add one of: " +
                                           join(judging_keys(), ", "));
    }
    return all_of(std::move(parts));
}

}  // namespace grader::check::conversation
