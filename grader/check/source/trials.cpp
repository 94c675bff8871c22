#include <fmt/core.h>

#include <algorithm>

#include "grader/check/salvage/salvage.hpp"
#include "grader/check/source/questions.hpp"

namespace grader::check {
namespace {

/// Tells a student's trial of a subprogram from the program's real use of it.
class Trials {
public:
    explicit Trials(const source::Outline& outline) : outline_(outline) {}

    bool is_on_an_example(const source::Call& call) {
        steps_ = 0;
        return has_made_up_arguments(call);
    }

    bool is_shown(const source::Node& value, int depth = 0) const {
        for (source::Node above = value.parent(); above && depth < 3; above = above.parent()) {
            if (above.is("assert_statement") || is_showing(above)) {
                return true;
            }
            if (above.is({"if_statement", "elif_clause"})) {
                return outline_.does(source::Effect::prints, above) ||
                       !above.find({"raise_statement"}).empty() ||
                       std::ranges::any_of(above.find({"augmented_assignment"}),
                                           [&](const source::Node& tally) {
                                               return is_shown_later(tally.child(0), depth);
                                           });
            }
            if (above.is({"assignment", "augmented_assignment", "init_declarator",
                          "variable_declarator", "assignment_expression"})) {
                return is_shown_later(above.child(0), depth);
            }
            if (above.is("return_statement")) {
                return is_shown_by_a_caller(above, depth);
            }
            if (above.is("expression_statement")) {
                const source::Node callee = above.child(0).field("function");
                return callee.field("attribute").text() == "append" &&
                       is_shown_later(callee.field("object"), depth);
            }
            if (above.is({"block", "compound_statement"})) {
                break;
            }
        }
        return false;
    }

private:
    bool is_showing(const source::Node& node) const {
        if (std::ranges::count(outline_.places(source::Effect::prints), node) > 0) {
            return true;
        }
        const auto call = std::ranges::find(outline_.calls(), node, &source::Call::node);
        return call != outline_.calls().end() &&
               (lower(call->name).starts_with("assert") ||
                std::ranges::any_of(outline_.targets(*call), [&](const source::Subprogram* helper) {
                    return outline_.does(source::Effect::prints, *helper) ||
                           !helper->body.find({"assert_statement"}).empty();
                }));
    }

    bool is_shown_later(const source::Node& name, int depth) const {
        return std::ranges::any_of(
            source::identifiers(outline_.tree().root()), [&](const source::Node& use) {
                return use.text() == name.text() && use.begin() >= name.parent().end() &&
                       outline_.enclosing(use) == outline_.enclosing(name) &&
                       (is_shown(use, depth + 1) || is_listed(use));
            });
    }

    bool is_listed(const source::Node& use) const {
        const source::Node loop = use.enclosing({"for_statement"});
        return loop && loop.field("right").contains(use) &&
               outline_.does(source::Effect::prints, loop);
    }

    bool is_shown_by_a_caller(const source::Node& statement, int depth) const {
        const source::Subprogram* inside = outline_.enclosing(statement);
        return inside != nullptr &&
               std::ranges::any_of(outline_.calls(), [&](const source::Call& call) {
                   return call.name == inside->name && is_shown(call.node, depth + 1);
               });
    }

    /// A search or a game repeats by recursion or by `while`, on values that it works out.
    bool has_made_up_arguments(const source::Call& call) {
        const source::Node loop = call.node.enclosing({"while_statement", "do_statement"});
        return (call.inside == nullptr || !outline_.is_recursive(*call.inside)) &&
               (!loop || contains(replace_all(std::string(loop.field("condition").text()), " ", ""),
                                  "<len(")) &&
               std::ranges::all_of(call.arguments,
                                   [&](const source::Node& one) { return is_made_up(one); });
    }

    /// Whether a value comes only from what the student typed into the code.
    bool is_made_up(const source::Node& value) {
        constexpr int most_steps = 200;
        const bool worked_out =
            std::ranges::any_of(outline_.calls(), [&](const source::Call& call) {
                return value.contains(call.node) &&
                       std::ranges::any_of(outline_.targets(call), [&](const auto* target) {
                           return !target->is_constructor &&
                                  (!source::loops(target->body).empty() ||
                                   !outline_.reached_from(target).empty());
                       });
            });
        return ++steps_ < most_steps && !worked_out &&
               !outline_.does(source::Effect::reads_input, value) &&
               std::ranges::all_of(source::identifiers(value),
                                   [&](const source::Node& name) { return holds_made_up(name); });
    }

    bool holds_made_up(const source::Node& name) {
        const source::Subprogram* inside = outline_.enclosing(name);
        if (grows_as_it_runs(name)) {
            return false;
        }
        if (const source::Node value = latest_value(name, inside)) {
            return is_made_up(value);
        }
        if (inside == nullptr) {
            return true;
        }
        const auto parameter =
            std::ranges::find(inside->parameters, name.text(), &source::Parameter::name);
        if (parameter == inside->parameters.end()) {
            return is_made_up(latest_value(name, nullptr));
        }
        return std::ranges::any_of(outline_.calls(), [&](const source::Call& call) {
            return call.name == inside->name && has_made_up_arguments(call);
        });
    }

    /// A search's queue starts as a list that was typed in, but does not stay one.
    bool grows_as_it_runs(const source::Node& name) {
        return std::ranges::any_of(outline_.calls(), [&](const source::Call& call) {
            const Strings adding = {"append", "extend", "insert", "add", "put"};
            return call.receiver == name.text() && std::ranges::count(adding, call.name) > 0 &&
                   !has_made_up_arguments(call);
        });
    }

    /// What the name was last given in a scope, by an assignment or as a loop's variable.
    source::Node latest_value(const source::Node& name, const source::Subprogram* scope) const {
        source::Node latest;
        for (const source::Node& given : givings_) {
            const bool before = given.child(0).end() <= name.begin() ||
                                scope != outline_.enclosing(name) ||
                                (given.is("for_in_clause") && given.parent().contains(name));
            const source::Node value =
                given.children().size() > 1 ? given.child(1) : source::Node();
            if (before && !value.contains(name) && outline_.enclosing(given) == scope &&
                std::ranges::count(source::identifiers(given.child(0)), name.text(),
                                   &source::Node::text) > 0) {
                latest = value;
            }
        }
        return latest;
    }

    const source::Outline& outline_;
    std::vector<source::Node> givings_ = outline_.tree().root().find(
        {"assignment", "for_statement", "for_in_clause", "init_declarator", "variable_declarator",
         "assignment_expression"});
    int steps_ = 0;
};

bool is_run_as_a_test(const source::Outline& outline, const source::Subprogram& subprogram) {
    return subprogram.name.starts_with("test") &&
           std::ranges::any_of(outline.calls(), [](const source::Call& call) {
               return call.receiver.starts_with("unittest") || call.receiver == "pytest";
           });
}

/// Whether the subprogram is passed as a value, or put in a table.
bool is_handed_on(const source::Outline& outline, const std::string& callee) {
    return std::ranges::any_of(source::identifiers(outline.tree().root()), [&](const source::Node&
                                                                                   use) {
        return use.text() == callee && use.parent().is({"argument_list", "tuple", "list", "pair"});
    });
}

/// `map(callee, examples)`, or `check(example)` where `check` is a parameter or a loop's variable.
bool may_call_by_value(const source::Outline& outline, const source::Call& call,
                       const std::string& callee) {
    if (call.name == "map") {
        return !call.arguments.empty() && call.arguments.front().text() == callee;
    }
    bool is_variable =
        call.inside != nullptr &&
        std::ranges::count(call.inside->parameters, call.name, &source::Parameter::name) > 0;
    for (source::Node above = call.node.parent(); above; above = above.parent()) {
        is_variable = is_variable || (above.is("for_statement") &&
                                      std::ranges::count(source::identifiers(above.field("left")),
                                                         call.name, &source::Node::text) > 0);
    }
    return is_variable && call.receiver.empty() && outline.targets(call).empty();
}

/// The call that runs a docstring's example of the subprogram; null if there is none.
source::Node doctest_of(const source::Outline& outline, const std::string& callee) {
    const auto run = std::ranges::find(outline.calls(), "testmod", &source::Call::name);
    const bool has_example =
        std::ranges::any_of(lines_of(outline.tree().text()), [&](const std::string& line) {
            return trim(line).starts_with(">>>") && contains(line, callee + "(");
        });
    return has_example && run != outline.calls().end() ? run->node : source::Node();
}

}  // namespace

Finding ask_tries(Answer& answer, const std::string& name) {
    const FoundSubprogram tried = find_even_stub(answer, name);
    if (!tried) {
        const std::optional<Evidence> error = error_that_left_out(answer, name);
        return error ? Finding::no(*error) : ask_subprogram(answer, name);
    }
    const std::string& callee = tried.subprogram->name;
    Finding result = Finding::no(
        {fmt::format("Your program never tries `{}` on an example of its own.", callee)});
    for (const SourceFile& file : source_files(answer)) {
        if (const source::Node run = doctest_of(file.outline, callee)) {
            return Finding::yes(file.evidence("", run));
        }
        Trials trials(file.outline);
        const bool handed_on = is_handed_on(file.outline, callee);
        for (const source::Call& call : file.outline.calls()) {
            if (std::ranges::count(call.arguments, callee, &source::Node::text) > 0 &&
                call.name != "filter" && call.name != "print") {
                result = Finding::cannot_tell(file.evidence(
                    fmt::format("`{}` is handed to other code, which may try it.", callee),
                    call.node));
            }
            const bool calls_it =
                call.name == callee || (handed_on && may_call_by_value(file.outline, call, callee));
            if (!calls_it || !trials.is_on_an_example(call)) {
                continue;
            }
            const bool run =
                is_run(answer, file, call.inside) || is_run_as_a_test(file.outline, *call.inside);
            const bool shown = trials.is_shown(call.node);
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
