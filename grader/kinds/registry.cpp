#include "grader/kinds/registry.hpp"

#include <fmt/core.h>

#include "grader/base/lists.hpp"
#include "grader/check/chance.hpp"
#include "grader/check/combine.hpp"
#include "grader/check/needs.hpp"
#include "grader/check/packages.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/check/salvage.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/call/call.hpp"
#include "grader/kinds/call/judge.hpp"
#include "grader/kinds/checker/checked_output.hpp"

#include "grader/check/code/classes.hpp"
#include "grader/check/code/subprograms.hpp"
#include "grader/kinds/conversation/checks.hpp"
#include "grader/kinds/conversation/judge/keys.hpp"
#include "grader/kinds/conversation/judge/wordings.hpp"
#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/unwritten.hpp"
#include "grader/kinds/dialogue/batch.hpp"
#include "grader/kinds/dialogue/dialogue.hpp"
#include "grader/kinds/dialogue/transcript.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/kinds/game/checks.hpp"
#include "grader/kinds/game/observe/reference.hpp"
#include "grader/kinds/logic/logic.hpp"
#include "grader/kinds/scenario/scenario.hpp"
#include "grader/kinds/source/classes/model.hpp"
#include "grader/kinds/source/source.hpp"
#include "grader/kinds/style/style.hpp"
#include "grader/kinds/suite/suite.hpp"

namespace grader::check {
namespace {

struct Kind {
    Strings keys;  ///< Any of them selects this kind.
    CheckPointer (*read)(yaml::Fields&, const Scope&);
};

struct SharedKey {
    std::string key;
    void (*read)(const yaml::Value&, Context&);
};

Checks read_parts(const yaml::Value& list, const Scope& scope) {
    Checks parts;
    for (const yaml::Value& item : list.items()) {
        parts.push_back(read_check(item, scope));
    }
    if (list && parts.empty()) {
        list.fault("`" + list.name() + "` is empty; list at least one check under it");
    }
    return parts;
}

CheckPointer read_all(yaml::Fields& fields, const Scope& scope) {
    return conversation::all_that_it_asks(read_parts(fields.required("all"), scope));
}

CheckPointer read_any(yaml::Fields& fields, const Scope& scope) {
    return any_of(read_parts(fields.required("any"), scope));
}

CheckPointer read_review(yaml::Fields& fields, const Scope& /*scope*/) {
    return check_from([question = fields.required("review").text()](Answer& /*answer*/) {
        return Finding::cannot_tell({.message = question, .doubt = Unsure::question})
            .named(question);
    });
}

const std::vector<Kind>& kinds() {
    static const std::vector<Kind> all{
        {conversation::keys(), conversation::read_conversation},
        {{"dialogue"}, read_dialogue},
        {{"transcript"}, read_transcript},
        {{"stdout", "stdin"}, read_batch},
        {{"call"}, read_call},
        {{"scenario"}, read_scenario},
        {{"checker"}, read_checked_output},
        {{"source"}, read_source},
        {{"suite"}, read_suite},
        {{"style"}, read_style},
        {{"query"}, logic::read_query},
        {{"predicate"}, logic::read_predicate},
        {{"commentary"}, logic::read_commentary},
        {{"search"}, logic::read_search},
        {{"start"}, game::read_start},
        {{"play"}, game::read_play},
        {{"probe"}, game::read_probe},
        {{"job"}, game::read_job_check},
        {{"repeats"}, game::read_repeats},
        {{"all"}, read_all},
        {{"any"}, read_any},
        {{"review"}, read_review},
    };
    return all;
}

/// In the order in which they are read: a later one may use an earlier one.
const std::vector<SharedKey>& shared_keys() {
    static const std::vector<SharedKey> all{
        {"synonyms", read_synonyms},
        {"facts", read_facts},
        {"inputs", conversation::read_inputs},
        {"game", game::read_game},
        {"values", conversation::read_quantities},
        {"wordings", conversation::read_accepted_wordings},
        {"calls", read_call_settings},
        {"syntax_errors", read_syntax_errors},
        {"checkers", read_checkers},
        {"state_space", logic::read_state_space},
        {"subprograms", read_subprograms},
        {"classes", read_classes},
    };
    return all;
}

CheckPointer read_kind(yaml::Fields& fields, const Scope& scope) {
    static const Strings without_own_runs{"source", "review", "all", "any"};
    CheckPointer check;
    Strings all_keys;
    std::string chosen;
    for (const Kind& kind : kinds()) {
        std::optional<yaml::Value> given;
        for (const std::string& key : kind.keys) {
            all_keys.push_back(key);
            if (yaml::Value value = fields.optional(key)) {
                given = std::move(value);
            }
        }
        if (!given) {
            continue;
        }
        if (!chosen.empty()) {
            given->fault(
                fmt::format("`{}` cannot stand beside `{}`; list them under `all` or `any`",
                            given->name(), chosen));
        }
        chosen = given->name();
        check = kind.read(fields, scope);
        if (!scope.setup.chance.is_empty() && !is_among(chosen, without_own_runs)) {
            check = with_chance(std::move(check), scope.setup.chance);
        }
    }
    // A lone `writes` is a batch run with no input.
    if (chosen.empty() && fields.whole().at("writes")) {
        return read_batch(fields, scope);
    }
    if (chosen.empty()) {
        fields.missing(all_keys, "nothing is checked here; add one of: " + join(all_keys, ", "));
    }
    return check;
}

}  // namespace

CheckPointer read_check(yaml::Fields& fields, const Scope& scope) {
    const Scope inner{scope.context, read_setup(fields, scope.setup),
                      scope.under_once || fields.whole().at("once"), scope.hidden};
    CheckPointer check = read_kind(fields, inner);
    if (const yaml::Value title = fields.whole().at("title"); title.is_text()) {
        check = conversation::minding_what_is_stored(std::move(check), title.text(), scope.context);
    }
    if (const yaml::Value needs = fields.optional("needs")) {
        check = with_needs(std::move(check), needs, scope.context);
    }
    for (CheckPointer& fallback : read_parts(fields.optional("otherwise"), inner)) {
        check = with_fallback(std::move(check), std::move(fallback));
    }
    if (const yaml::Value message = fields.optional("message")) {
        check = with_message(std::move(check), message.text());
    }
    if (const yaml::Value name = fields.optional("once")) {
        return check_from([check, name = name.text()](Answer& answer) {
            return answer.ledger.under_once(name, check->judge(answer));
        });
    }
    return check;
}

CheckPointer read_check(const yaml::Value& map, const Scope& scope) {
    yaml::Fields fields(map);
    return read_check(fields, scope);
}

void read_shared_keys(yaml::Fields& rubric, Context& context) {
    context.keep(std::make_shared<const ReferenceAnswers>(rubric.optional("reference_answers")));
    context.keep(std::make_shared<const CallJudges>());
    context.keep(std::make_shared<const Mentioned>());
    prepare_for_scenarios(context);
    context.keep(std::make_shared<const Suites>());
    context.keep(std::make_shared<const Packages>());
    for (const SharedKey& shared : shared_keys()) {
        if (const yaml::Value value = rubric.optional(shared.key)) {
            shared.read(value, context);
        }
    }
}

}  // namespace grader::check
