#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/questions.hpp"
#include "grader/kinds/source/trials/trials.hpp"

namespace grader::check {
namespace {

using syntax::Part;
using syntax::Role;

bool is_run_as_a_test(const syntax::Outline& outline, const syntax::Subprogram& subprogram) {
    return subprogram.name.starts_with("test") &&
           std::ranges::any_of(outline.calls(), [](const syntax::Call& call) {
               return syntax::matches(call.receiver + "." + call.name,
                                      call.node.table().test_runners);
           });
}

/// Whether the subprogram is passed as a value, or put in a table.
bool is_handed_on(const syntax::Outline& outline, const std::string& callee) {
    const auto hands_it_on = [&](const syntax::Node& use) {
        return use.text() == callee &&
               use.parent().is({Role::arguments, Role::tuple, Role::list, Role::pair});
    };
    return std::ranges::any_of(syntax::identifiers(outline.tree().root()), hands_it_on);
}

/// `map(callee, examples)`, or `check(example)` where `check` is a parameter or a loop's variable.
bool may_call_by_value(const syntax::Call& call, const std::string& callee) {
    if (syntax::matches(call.name, call.node.table().maps)) {
        return !call.arguments.empty() && call.arguments.front().text() == callee;
    }
    bool is_variable =
        call.inside != nullptr &&
        std::ranges::count(call.inside->parameters, call.name, &syntax::Parameter::name) > 0;
    for (syntax::Node above = call.node.parent(); above; above = above.parent()) {
        is_variable =
            is_variable || (above.is(Role::each_loop) &&
                            std::ranges::count(syntax::identifiers(above.part(Part::target)),
                                               call.name, &syntax::Node::text) > 0);
    }
    return is_variable && call.receiver.empty() && call.targets.empty();
}

}  // namespace

Finding ask_tries(const Region& region, const std::string& name) {
    Answer& answer = region.answer;
    const FoundSubprogram tried = find_even_stub(answer, name);
    if (!tried) {
        const std::optional<Finding> loss = answer.ledger.left_out(name);
        return loss ? *loss : ask_written(answer, name);
    }
    const std::string& callee = tried.subprogram->name;
    Finding result =
        absent({fmt::format("Your program never tries `{}` on an example of its own.", callee)});
    for (const SourceFile& file : source_files(answer)) {
        if (const syntax::Node run =
                file.outline.tree().syntax().documented_trial(file.outline, callee);
            run && !syntax::is_switched_off(run)) {
            return Finding::yes(file.evidence("", run));
        }
        const bool handed_on = is_handed_on(file.outline, callee);
        for (const syntax::Call& call : file.outline.calls()) {
            if (syntax::is_switched_off(call.node)) {
                continue;
            }
            if (std::ranges::count(call.arguments, callee, &syntax::Node::text) > 0 &&
                !syntax::matches(call.name, call.node.table().filters) &&
                !syntax::is_print_call(call.node)) {
                result = Finding::cannot_tell(file.evidence(
                    fmt::format("`{}` is handed to other code, which may try it.", callee),
                    call.node));
            }
            const bool calls_it =
                call.name == callee || (handed_on && may_call_by_value(call, callee));
            if (!calls_it || !is_on_an_example(file.outline, call)) {
                continue;
            }
            const bool run = Region{answer}.holds(file, call.inside) ||
                             is_run_as_a_test(file.outline, *call.inside);
            const bool shown = is_shown(file.outline, call.node);
            if (run && shown) {
                return Finding::yes(file.evidence("", call.node));
            }
            if (result.is_no() && (run || shown)) {
                result.evidence = file.evidence(
                    run ? fmt::format("What `{}` gives here is neither printed nor asserted.",
                                      callee)
                        : fmt::format("This tries `{}`, but `{}` is never called.", callee,
                                      call.inside->name),
                    call.node);
            }
        }
    }
    return unless_unreadable(answer, {callee}, std::move(result));
}

}  // namespace grader::check
