#include <fmt/core.h>

#include <algorithm>

#include "grader/check/code/classes.hpp"
#include "grader/kinds/source/classes/classes.hpp"

namespace grader::check {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Role;

/// Whether the call lies in a `try` whose handler prints, or in a subprogram that such a one calls.
bool is_guarded(const std::vector<Site>& sites, const Site& site, int depth = 0) {
    for (Node above = site.call->node.parent(); above; above = above.parent()) {
        const auto handles = [&](const Node& clause) {
            return clause.is(Role::catch_clause) && !clause.contains(site.call->node) &&
                   site.file->outline.does(Effect::prints, clause);
        };
        if (above.is(Role::try_statement) && std::ranges::any_of(above.children(), handles)) {
            return true;
        }
    }
    return depth < 2 && std::ranges::any_of(sites, [&](const Site& caller) {
               return std::ranges::count(caller.call->targets, site.call->inside) > 0 &&
                      is_guarded(sites, caller, depth + 1);
           });
}

/// Whether some handler of the main program's does anything with the exception that it caught.
bool uses_an_exception(Answer& answer) {
    return std::ranges::any_of(source_files(answer), [](const SourceFile& file) {
        return std::ranges::any_of(file.outline.tree().root().find({Role::catch_clause}),
                                   [](const Node& clause) {
                                       const Node body = clause.children().back();
                                       Strings caught;
                                       for (const Node& name : identifiers(clause)) {
                                           if (!body.contains(name)) {
                                               caught.emplace_back(name.text());
                                           }
                                       }
                                       return uses_any(body, caught);
                                   });
    });
}

/// The first number that is written as one of a call's arguments.
std::optional<double> number_in(const syntax::Call& call) {
    for (const Node& argument : call.arguments) {
        const std::string text = replace_all(std::string(argument.text()), "_", "");
        if (const auto number =
                parse_number(text.substr(0, text.find_last_not_of("mMdDfFlL") + 1))) {
            return number;
        }
    }
    return std::nullopt;
}

/// Such a method may be undoing or recording a refusal.
bool changes_in_several_places(Answer& answer, const std::string& name) {
    return std::ranges::any_of(own_classes(answer), [&](const OwnClass& owner) {
        return std::ranges::any_of(owner.methods, [&](const Method& method) {
            return method.code->name == name && changes_in(method).size() > 1;
        });
    });
}

/// As a value or in a lambda, for some other code to call.
bool is_handed_on(const SourceFile& file, const std::string& method) {
    return std::ranges::any_of(identifiers(file.outline.tree().root()), [&](const Node& name) {
        const Node used = name.parent();
        return name.text() == method && (name.enclosing({Role::lambda}) ||
                                         (used.is({Role::member, Role::reference}) &&
                                          used.parent().is({Role::arguments, Role::argument})));
    });
}

/// Whether a refusal with no exception would be told, by the method or by its caller.
bool is_told(const Site& site) {
    return !site.call->node.parent().is(Role::expression_statement) ||
           site.file->outline.does(Effect::prints, site.call->node) ||
           std::ranges::any_of(site.call->targets, [&](const syntax::Subprogram* target) {
               return site.file->outline.does(Effect::prints, *target);
           });
}

Finding refusal_at(Answer& answer, const Site& site, const Refusal& wanted, const Trace& trace) {
    const auto about = [&](const std::string& message) {
        return site.file->evidence(message, site.call->node);
    };
    const bool guarded = is_guarded(demonstration_sites(answer), site);
    const bool makes =
        std::ranges::count(own_classes(answer), site.call->name, &OwnClass::name) > 0;
    const bool may_be_told = !wanted.by_exception && !makes && is_told(site);
    std::vector<SeenCall> seen;
    std::ranges::copy_if(trace.attempts, std::back_inserter(seen),
                         [&](const SeenCall& one) { return one.call == site.call; });
    if (std::ranges::any_of(seen, [&](const SeenCall& one) {
            const bool is_turned_down = makes || (one.complained && site.is_implied)
                                            ? one.complained && !wanted.by_exception
                                            : one.changes == 0 && may_be_told;
            return one.printed && (one.caught ? guarded || is_told(site) : is_turned_down);
        })) {
        return Finding::yes(about(""));
    }
    if (std::ranges::any_of(seen, &SeenCall::crashed)) {
        return Finding::no(
            Proof::run(Driven::as_meant),
            about("Nothing catches the exception from this call, so the program crashes."));
    }
    // The user chooses the value, or an earlier fault kept the run from this call.
    const bool is_open = !number_in(*site.call) && !trace.is_whole;
    if ((guarded && !trace.is_whole && seen.empty()) || (is_open && seen.empty() && may_be_told)) {
        return Finding::yes(about(""));
    }
    const bool is_tried_again =
        may_be_told && !site.call->node.parent().is(Role::expression_statement) &&
        std::ranges::any_of(demonstration_sites(answer), [&](const Site& other) {
            return other.call->node.end() <= site.call->node.begin() &&
                   other.call->name == site.call->name &&
                   other.call->receiver == site.call->receiver;
        });
    // The scenarios know whether the method is to blame, or the call that was chosen to try it.
    const auto refuses =
        guarded || is_tried_again
            ? answer.context().part<SeenInScenarios>()->refuses(answer, wanted.method)
            : std::nullopt;
    if (refuses.has_value() && !*refuses && (seen.empty() || !seen.front().caught)) {
        return Finding::yes(about(""));
    }
    if ((guarded &&
         (seen.empty() ? !trace.is_whole || !refuses
                       : !seen.front().caught && (!refuses || !number_in(*site.call)))) ||
        is_handed_on(*site.file, site.call->name) ||
        (may_be_told && ((seen.empty() && !trace.is_whole) ||
                         changes_in_several_places(answer, site.call->name)))) {
        return Finding::cannot_tell(
            about("This call was not seen to be refused. Was it meant to be?"));
    }
    return absent(about(
        fmt::format("Your main program never {} from `{}`.",
                    wanted.by_exception ? "catches and reports an exception" : "shows a refusal",
                    site.call->name)));
}

}  // namespace

Finding ask_refused(Answer& answer, std::vector<Site> calls, const Refusal& wanted,
                    const Setup& setup) {
    std::erase_if(calls, [&](const Site& site) {
        const std::optional<double> number = number_in(*site.call);
        return wanted.above && number && *number <= *wanted.above;
    });
    Finding best = absent({fmt::format("Your main program calls `{}` with no number above {}.",
                                       wanted.method, format_number(wanted.above.value_or(0)))});
    const auto rank = [](const Finding& one) {
        return std::tuple(one.is_yes(), one.is_unsure(),
                          one.is_no() && one.faults.front().kind != Fault::Kind::absent);
    };
    for (const Site& site : calls) {
        Finding finding = refusal_at(answer, site, wanted, trace_of(answer, setup, calls));
        if (rank(finding) >= rank(best)) {
            best = std::move(finding);
        }
    }
    if (best.is_yes() && wanted.with_message && !uses_an_exception(answer)) {
        best.evidence.message = "Your main program never prints the exception's own message.";
        return absent(best.evidence);
    }
    return best;
}

}  // namespace grader::check
