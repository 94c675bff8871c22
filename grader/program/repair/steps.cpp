#include "grader/program/repair/steps.hpp"

#include <algorithm>

#include "grader/program/mend/meaning/fix.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// What stands around a node.
struct Nesting {
    int loops = 0;
    bool is_tested = false;
    bool is_bound = false;  ///< It is in a loop's header or an index, where sums are only detail.
};

bool is_fixed_part(const Node& node) {
    return node.is(Role::subscript) && node.part(Part::value).is({Role::number, Role::string});
}

class StepFinder {
public:
    explicit StepFinder(const syntax::Outline& outline) : outline_(outline) {}

    Steps steps;

    void visit(const Node& node, Nesting around) {
        if (node.is(Role::subprogram)) {
            const syntax::Subprogram* own = outline_.enclosing(node.part(Part::body));
            if (own != nullptr && outline_.is_recursive(*own)) {
                add("repeat", around);
                // It stands in for a loop, and makes none that is there any deeper.
                around.loops += syntax::loops(node).empty() ? 1 : 0;
            }
        }
        const Node test = node.part(Part::condition);
        if (node.is({Role::if_statement, Role::while_loop}) &&
            syntax::is_switched_off(node.part(Part::body))) {
            return;
        }
        note(node, around);
        for (const Node& child : node.children()) {
            const bool is_body = node.is(Role::loop)
                                     ? child == node.part(Part::body)
                                     : node.is(Role::comprehension) && !child.is(Role::each_loop);
            // A loop's own test is made on each round too.
            const bool is_repeated = is_body || (node.is(Role::while_loop) && child == test);
            visit(child,
                  {around.loops + (is_repeated ? 1 : 0),
                   around.is_tested ||
                       (node.is({Role::if_statement, Role::choice, Role::switch_statement}) &&
                        child != test),
                   around.is_bound || node.is(Role::subscript) ||
                       (node.is(Role::loop) && !is_repeated)});
        }
    }

private:
    /// Doing a thing in a loop is a step beyond doing it at all.
    void add(const std::string& step, const Nesting& around, int least = 0, int most = 2) {
        for (int loops = least; loops <= std::min(around.loops, most); ++loops) {
            steps.insert(step + std::to_string(loops));
        }
    }

    void note(const Node& node, const Nesting& around) {
        if (node.is({Role::loop, Role::each_loop})) {
            add("repeat", around);
        } else if (node.is({Role::if_statement, Role::choice, Role::switch_statement})) {
            add("choose", around);
        } else if (node.is(Role::operation) && !around.is_bound &&
                   !syntax::identifiers(node).empty()) {
            note_operation(node, around);
        } else if (node.is(Role::return_statement) && node.child(0)) {
            add("return", around, 0, 0);
            add(around.is_tested ? "return what was found" : "return", around, 1, 1);
        } else if (node.is(Role::expression_statement) && !syntax::is_docstring(node)) {
            note_statement(node, around);
        }
    }

    void note_operation(const Node& node, const Nesting& around) {
        const std::string_view sign = node.sign().text();
        if (mend::is_comparison(node)) {
            const bool orders = sign.starts_with('<') || sign.starts_with('>');
            add(orders ? "order" : "match", around);
            if (std::ranges::any_of(node.children(), is_fixed_part)) {
                steps.insert("compare a part");
            }
        } else if (sign.size() == 1 || sign == "//" || sign == "**") {
            steps.insert(sign == "-" ? "+" : std::string(sign.substr(0, 1)));
        }
    }

    void note_statement(const Node& node, const Nesting& around) {
        const Node inner = node.child(0);
        if (outline_.does(syntax::Effect::reads_input, node)) {
            add("read", around, 0, 1);
        } else if (outline_.does(syntax::Effect::prints, node)) {
            add("print", around, 0, 1);
        } else {
            add("update", around, 1);
            add(around.is_tested ? "update when chosen" : "update", around, 1);
            if (!syntax::is_plain_assignment(inner) || !inner.part(Part::target).is(Role::name) ||
                contains(inner.part(Part::value).text(), inner.part(Part::target).text())) {
                add("build up", around, 1, 1);
            }
        }
    }

    const syntax::Outline& outline_;
};

/// The variables that loops count with, assign to, or call a method of.
std::set<std::string_view> worked_on_in_loops(const Node& code) {
    std::set<std::string_view> names;
    for (const Node& loop : syntax::loops(code)) {
        for (const Node& node : loop.descendants()) {
            Node changed;
            if (node.is({Role::assignment, Role::each_loop})) {
                changed = node.part(Part::target);
            } else if (syntax::is_increment(node)) {
                changed = node.child(0);
            } else if (node.is(Role::expression_statement)) {
                changed = node.child(0).part(Part::callee).part(Part::object);
            }
            while (changed.is({Role::subscript, Role::member})) {
                changed = changed.part(Part::object);
            }
            for (const Node& name : syntax::identifiers(changed)) {
                names.insert(name.text());
            }
        }
    }
    return names;
}

bool returns_what_loops_made(const Node& code) {
    const std::set<std::string_view> made = worked_on_in_loops(code);
    return std::ranges::any_of(code.find({Role::return_statement}), [&](const Node& statement) {
        return std::ranges::any_of(syntax::identifiers(statement),
                                   [&](const Node& name) { return made.contains(name.text()); });
    });
}

}  // namespace

Steps steps_in(const syntax::Outline& outline, const Strings& functions) {
    StepFinder finder(outline);
    for (const Node& part : code_of(outline, functions)) {
        finder.visit(part, {});
        if (returns_what_loops_made(part)) {
            finder.steps.insert("return what a loop made");
        }
    }
    return std::move(finder.steps);
}

bool is_arithmetic(const std::string& step) {
    return step.size() == 1;
}

bool gives_a_constant(const syntax::Subprogram& subprogram) {
    const std::vector<Node> returns = subprogram.body.find({Role::return_statement});
    if (!returns.empty() && std::ranges::all_of(returns, [&](const Node& one) {
            return one.child(0) && syntax::identifiers(one).empty() &&
                   one.text() == returns.front().text() && one.parent() == subprogram.body;
        })) {
        return true;
    }
    const std::vector<Node> names = syntax::identifiers(subprogram.body);
    return !subprogram.parameters.empty() && subprogram.body &&
           std::ranges::none_of(subprogram.parameters, [&](const syntax::Parameter& one) {
               return std::ranges::count(names, one.name, &Node::text) > 0;
           });
}

std::size_t fixed_choices(const Node& code) {
    const auto is_fixed = [](const Node& value) {
        return value && syntax::identifiers(value).empty();
    };
    std::size_t count = 0;
    for (const Node& node :
         code.find({Role::operation, Role::pair, Role::case_clause, Role::list, Role::tuple})) {
        if (node.is(Role::operation)) {
            const bool matches = node.sign().text().starts_with("==");
            count += matches && std::ranges::any_of(node.children(), is_fixed) ? 1 : 0;
        } else if (node.is({Role::list, Role::tuple})) {
            count += is_fixed(node) && node.children().size() > 2 ? node.children().size() : 0;
        } else {
            count += is_fixed(node.child(0)) ? 1 : 0;
        }
    }
    return count;
}

}  // namespace grader::repair
