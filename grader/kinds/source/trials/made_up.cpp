#include "grader/kinds/source/trials/made_up.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader::check {
namespace {

/// Traces a call's arguments back to where they come from.
class ArgumentTracer {
public:
    explicit ArgumentTracer(const syntax::Outline& outline) : outline_(outline) {}

    /// A search or a game repeats by recursion or by `while`, on values that it works out.
    bool has_made_up_arguments(const syntax::Call& call) {
        const syntax::Node loop = call.node.enclosing({"while_statement", "do_statement"});
        return (call.inside == nullptr || !outline_.is_recursive(*call.inside)) &&
               (!loop || contains(replace_all(std::string(loop.field("condition").text()), " ", ""),
                                  "<len(")) &&
               std::ranges::all_of(call.arguments,
                                   [&](const syntax::Node& one) { return is_made_up(one); });
    }

private:
    /// Whether a value comes only from what the student typed into the code.
    bool is_made_up(const syntax::Node& value) {
        constexpr int most_steps = 200;
        const bool worked_out =
            std::ranges::any_of(outline_.calls(), [&](const syntax::Call& call) {
                return value.contains(call.node) &&
                       std::ranges::any_of(outline_.targets(call), [&](const auto* target) {
                           return !target->is_constructor &&
                                  (!syntax::loops(target->body).empty() ||
                                   !outline_.reached_from(target).empty());
                       });
            });
        return ++steps_ < most_steps && !worked_out &&
               !outline_.does(syntax::Effect::reads_input, value) &&
               std::ranges::all_of(syntax::identifiers(value),
                                   [&](const syntax::Node& name) { return holds_made_up(name); });
    }

    bool holds_made_up(const syntax::Node& name) {
        const syntax::Subprogram* inside = outline_.enclosing(name);
        if (grows_as_it_runs(name)) {
            return false;
        }
        if (const syntax::Node value = latest_value(name, inside)) {
            return is_made_up(value);
        }
        if (inside == nullptr) {
            return true;
        }
        const auto parameter =
            std::ranges::find(inside->parameters, name.text(), &syntax::Parameter::name);
        if (parameter == inside->parameters.end()) {
            return is_made_up(latest_value(name, nullptr));
        }
        return std::ranges::any_of(outline_.calls(), [&](const syntax::Call& call) {
            return call.name == inside->name && has_made_up_arguments(call);
        });
    }

    /// A search's queue starts as a list that was typed in, but does not stay one.
    bool grows_as_it_runs(const syntax::Node& name) {
        return std::ranges::any_of(outline_.calls(), [&](const syntax::Call& call) {
            const Strings adding = {"append", "extend", "insert", "add", "put"};
            return call.receiver == name.text() && std::ranges::count(adding, call.name) > 0 &&
                   !has_made_up_arguments(call);
        });
    }

    /// What the name was last given in a scope, by an assignment or as a loop's variable.
    syntax::Node latest_value(const syntax::Node& name, const syntax::Subprogram* scope) const {
        syntax::Node latest;
        for (const syntax::Node& given : assignments_) {
            const bool before = given.child(0).end() <= name.begin() ||
                                scope != outline_.enclosing(name) ||
                                (given.is("for_in_clause") && given.parent().contains(name));
            const syntax::Node value =
                given.children().size() > 1 ? given.child(1) : syntax::Node();
            if (before && !value.contains(name) && outline_.enclosing(given) == scope &&
                std::ranges::count(syntax::identifiers(given.child(0)), name.text(),
                                   &syntax::Node::text) > 0) {
                latest = value;
            }
        }
        return latest;
    }

    const syntax::Outline& outline_;
    std::vector<syntax::Node> assignments_ = outline_.tree().root().find(
        {"assignment", "for_statement", "for_in_clause", "init_declarator", "variable_declarator",
         "assignment_expression"});
    int steps_ = 0;
};

}  // namespace

bool is_on_an_example(const syntax::Outline& outline, const syntax::Call& call) {
    return ArgumentTracer(outline).has_made_up_arguments(call);
}

}  // namespace grader::check
