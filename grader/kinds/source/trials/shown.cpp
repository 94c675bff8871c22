#include <algorithm>

#include "grader/kinds/source/trials/trials.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check {
namespace {

using syntax::Part;
using syntax::Role;

/// Follows a value outwards through its statement, and on to where it is next used.
class ValueFollower {
public:
    explicit ValueFollower(const syntax::Outline& outline) : outline_(outline) {}

    bool follow(const syntax::Node& value, int steps) const {
        for (syntax::Node above = value.parent(); above && steps < most_steps;
             above = above.parent()) {
            if (above.is(Role::assert_statement) || is_showing(above)) {
                return true;
            }
            if (above.is(Role::if_statement) && is_guard(above)) {
                return false;
            }
            if (above.is(Role::if_statement)) {
                return outline_.does(syntax::Effect::prints, above) ||
                       !above.find({Role::throw_statement}).empty() ||
                       std::ranges::any_of(above.find({Role::assignment}),
                                           [&](const syntax::Node& tally) {
                                               return !is_plain_assignment(tally) &&
                                                      is_shown_later(tally.child(0), steps);
                                           });
            }
            if (above.is({Role::assignment, Role::declarator})) {
                return is_shown_later(above.child(0), steps);
            }
            if (above.is(Role::return_statement)) {
                return is_shown_by_a_caller(above, steps);
            }
            if (above.is(Role::expression_statement)) {
                const syntax::Node callee = above.child(0).part(Part::callee);
                return text::is_listed(lower(last_name(callee).text()), "adding") &&
                       is_shown_later(callee.part(Part::object), steps);
            }
            if (above.is(Role::block)) {
                break;
            }
        }
        return false;
    }

private:
    static constexpr int most_steps = 3;

    /// Whether an `if` decides that the program's real work is done, instead of showing a result.
    /// Such work repeats by recursion or by `while`, in the `if` or past its way out.
    bool is_guard(const syntax::Node& test) const {
        const auto repeats = [&](const syntax::Subprogram* one) {
            return outline_.is_recursive(*one) || !one->body.find({Role::while_loop}).empty();
        };
        const syntax::Node condition = test.part(Part::condition);
        const auto is_tested = [&](const syntax::Node& name) {
            return std::ranges::count(syntax::identifiers(condition), name.text(),
                                      &syntax::Node::text) > 0 &&
                   outline_.subprogram(name.text()) == nullptr;
        };
        const bool returns = !test.find({Role::return_statement}).empty();
        // Ending the program on a wrong result is an assertion, unless the work uses what was
        // tested.
        const bool exits = outline_.does(syntax::Effect::exits, test);
        const auto is_guarded = [&](const syntax::Node& node) {
            const bool is_past_the_way_out =
                test.parent().contains(node) &&
                (returns || (exits && std::ranges::any_of(syntax::identifiers(node), is_tested)));
            return node.begin() >= condition.end() &&
                   (test.contains(node) || is_past_the_way_out) &&
                   outline_.enclosing(node) == outline_.enclosing(test);
        };
        return std::ranges::any_of(test.parent().find({Role::while_loop}), is_guarded) ||
               std::ranges::any_of(outline_.calls(), [&](const syntax::Call& call) {
                   return is_guarded(call.node) &&
                          std::ranges::any_of(call.targets, [&](const syntax::Subprogram* one) {
                              return repeats(one) ||
                                     std::ranges::any_of(outline_.reached_from(one), repeats);
                          });
               });
    }

    bool is_showing(const syntax::Node& node) const {
        if (std::ranges::count(outline_.places(syntax::Effect::prints), node) > 0) {
            return true;
        }
        const auto call = std::ranges::find(outline_.calls(), node, &syntax::Call::node);
        return call != outline_.calls().end() &&
               (lower(call->name).starts_with("assert") ||
                std::ranges::any_of(call->targets, [&](const syntax::Subprogram* helper) {
                    return outline_.does(syntax::Effect::prints, *helper) ||
                           !helper->body.find({Role::assert_statement}).empty();
                }));
    }

    bool is_shown_later(const syntax::Node& name, int steps) const {
        return std::ranges::any_of(
            syntax::identifiers(outline_.tree().root()), [&](const syntax::Node& use) {
                return use.text() == name.text() && use.begin() >= name.parent().end() &&
                       outline_.enclosing(use) == outline_.enclosing(name) &&
                       (follow(use, steps + 1) || is_listed(use)) && !syntax::is_switched_off(use);
            });
    }

    bool is_listed(const syntax::Node& use) const {
        const syntax::Node loop = use.enclosing({Role::each_loop});
        return loop && loop.part(Part::value).contains(use) &&
               outline_.does(syntax::Effect::prints, loop);
    }

    bool is_shown_by_a_caller(const syntax::Node& statement, int steps) const {
        const syntax::Subprogram* inside = outline_.enclosing(statement);
        return inside != nullptr &&
               std::ranges::any_of(outline_.calls(), [&](const syntax::Call& call) {
                   return call.name == inside->name && follow(call.node, steps + 1);
               });
    }

    const syntax::Outline& outline_;
};

}  // namespace

bool is_shown(const syntax::Outline& outline, const syntax::Node& value) {
    return ValueFollower(outline).follow(value, 0);
}

}  // namespace grader::check
