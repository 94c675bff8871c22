#include <fmt/core.h>

#include <algorithm>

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
                       !above.find({"raise_statement"}).empty();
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
                       (is_shown(use, depth + 1) ||
                        (use.parent().is("for_statement") &&
                         outline_.does(source::Effect::prints, use.parent())));
            });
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
        return (call.inside == nullptr || !outline_.is_recursive(*call.inside)) &&
               !call.node.enclosing({"while_statement", "do_statement"}) &&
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

    /// What the name was last given in a scope, by an assignment or as a loop's variable.
    source::Node latest_value(const source::Node& name, const source::Subprogram* scope) const {
        source::Node latest;
        for (const source::Node& given : givings_) {
            const bool before =
                given.child(0).end() <= name.begin() || scope != outline_.enclosing(name);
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
    std::vector<source::Node> givings_ =
        outline_.tree().root().find({"assignment", "for_statement", "init_declarator",
                                     "variable_declarator", "assignment_expression"});
    int steps_ = 0;
};

bool is_run_as_a_test(const source::Outline& outline, const source::Subprogram& subprogram) {
    return subprogram.name.starts_with("test") &&
           std::ranges::any_of(outline.calls(), [](const source::Call& call) {
               return call.name == "main" && call.receiver.ends_with("test");
           });
}

}  // namespace

Finding ask_tries(Answer& answer, const std::string& name) {
    const FoundSubprogram tried = find_subprogram(answer, name);
    if (!tried) {
        return ask_subprogram(answer, name);
    }
    const std::string& callee = tried.subprogram->name;
    Finding result = Finding::no(
        {fmt::format("Your program never tries `{}` on an example of its own.", callee)});
    for (const SourceFile& file : source_files(answer)) {
        Trials trials(file.outline);
        for (const source::Call& call : file.outline.calls()) {
            if (std::ranges::count(call.arguments, callee, &source::Node::text) > 0 &&
                call.name != "filter" && call.name != "print") {
                result = Finding::cannot_tell(file.evidence(
                    fmt::format("`{}` is handed to other code, which may try it.", callee),
                    call.node));
            }
            if (call.name != callee || !trials.is_on_an_example(call)) {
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
