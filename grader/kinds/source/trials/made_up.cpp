#include "grader/kinds/source/trials/trials.hpp"

#include <algorithm>

#include "grader/text/word_lists.hpp"

namespace grader::check {
namespace {

using syntax::Part;
using syntax::Role;

/// Traces a call's arguments back to where they come from.
class ArgumentTracer {
public:
    explicit ArgumentTracer(const syntax::Outline& outline) : outline_(outline) {}

    /// A search or a game repeats by recursion or by `while`, on values that it works out.
    bool has_made_up_arguments(const syntax::Call& call) {
        const syntax::Node loop = call.node.enclosing({Role::while_loop, Role::do_loop});
        const auto counts_items = [](const syntax::Node& test) {
            return test.sign().text() == "<" &&
                   syntax::matches(test.child(1).text(), test.table().length);
        };
        return (call.inside == nullptr || !outline_.is_recursive(*call.inside)) &&
               (!loop || std::ranges::any_of(loop.part(Part::condition).find({Role::operation}),
                                             counts_items)) &&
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
                       std::ranges::any_of(call.targets, [&](const auto* target) {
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
            return call.receiver == name.text() && text::is_listed(lower(call.name), "adding") &&
                   !has_made_up_arguments(call);
        });
    }

    /// What the name was last given in a scope, by an assignment or as a loop's variable.
    syntax::Node latest_value(const syntax::Node& name, const syntax::Subprogram* scope) const {
        syntax::Node latest;
        for (const syntax::Node& given : assignments_) {
            const syntax::Node target = given.part(Part::target);
            const syntax::Node value = given.part(Part::value);
            const bool before =
                target.end() <= name.begin() || scope != outline_.enclosing(name) ||
                (given.parent().is(Role::comprehension) && given.parent().contains(name));
            if (before && value && (!given.is(Role::assignment) || is_plain_assignment(given)) &&
                !value.contains(name) && outline_.enclosing(given) == scope &&
                std::ranges::count(syntax::identifiers(target), name.text(), &syntax::Node::text) >
                    0) {
                latest = value;
            }
        }
        return latest;
    }

    const syntax::Outline& outline_;
    std::vector<syntax::Node> assignments_ =
        outline_.tree().root().find({Role::assignment, Role::each_loop, Role::declarator});
    int steps_ = 0;
};

}  // namespace

bool is_on_an_example(const syntax::Outline& outline, const syntax::Call& call) {
    return ArgumentTracer(outline).has_made_up_arguments(call);
}

}  // namespace grader::check
