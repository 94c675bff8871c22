#include "grader/kinds/source/trials/shown.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader::check {
namespace {

/// Follows a value outwards through its statement, and on to where it is next used.
class ValueFollower {
public:
    explicit ValueFollower(const syntax::Outline& outline) : outline_(outline) {}

    bool follow(const syntax::Node& value, int steps) const {
        for (syntax::Node above = value.parent(); above && steps < most_steps;
             above = above.parent()) {
            if (above.is("assert_statement") || is_showing(above)) {
                return true;
            }
            if (above.is({"if_statement", "elif_clause"})) {
                return outline_.does(syntax::Effect::prints, above) ||
                       !above.find({"raise_statement"}).empty() ||
                       std::ranges::any_of(above.find({"augmented_assignment"}),
                                           [&](const syntax::Node& tally) {
                                               return is_shown_later(tally.child(0), steps);
                                           });
            }
            if (above.is({"assignment", "augmented_assignment", "init_declarator",
                          "variable_declarator", "assignment_expression"})) {
                return is_shown_later(above.child(0), steps);
            }
            if (above.is("return_statement")) {
                return is_shown_by_a_caller(above, steps);
            }
            if (above.is("expression_statement")) {
                const syntax::Node callee = above.child(0).field("function");
                return callee.field("attribute").text() == "append" &&
                       is_shown_later(callee.field("object"), steps);
            }
            if (above.is({"block", "compound_statement"})) {
                break;
            }
        }
        return false;
    }

private:
    static constexpr int most_steps = 3;

    bool is_showing(const syntax::Node& node) const {
        if (std::ranges::count(outline_.places(syntax::Effect::prints), node) > 0) {
            return true;
        }
        const auto call = std::ranges::find(outline_.calls(), node, &syntax::Call::node);
        return call != outline_.calls().end() &&
               (lower(call->name).starts_with("assert") ||
                std::ranges::any_of(outline_.targets(*call), [&](const syntax::Subprogram* helper) {
                    return outline_.does(syntax::Effect::prints, *helper) ||
                           !helper->body.find({"assert_statement"}).empty();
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
        const syntax::Node loop = use.enclosing({"for_statement"});
        return loop && loop.field("right").contains(use) &&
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
