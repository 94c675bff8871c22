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

using Names = std::set<std::string_view>;

/// The variable that a node counts with, assigns to, or calls a method of.
Node changed_by(const Node& node) {
    Node changed;
    if (node.is({Role::assignment, Role::each_loop})) {
        changed = node.part(Part::target);
    } else if (syntax::is_increment(node)) {
        changed = node.child(0);
    } else if (node.is(Role::expression_statement)) {
        changed = node.child(0).part(Part::callee).part(Part::object);
    }
    return changed;
}

void add_variables(Names& names, Node changed) {
    while (changed.is({Role::subscript, Role::member})) {
        changed = changed.part(Part::object);
    }
    if (changed.is({Role::tuple, Role::targets})) {
        for (const Node& one : changed.children()) {
            add_variables(names, one);
        }
        return;
    }
    for (const Node& name : syntax::identifiers(changed)) {
        names.insert(name.text());
    }
}

Names worked_on_in_loops(const Node& code) {
    Names names;
    for (const Node& loop : syntax::loops(code)) {
        for (const Node& node : loop.descendants()) {
            add_variables(names, changed_by(node));
        }
    }
    return names;
}

/// Finds the steps of one subprogram, or of a file.
class StepFinder {
public:
    StepFinder(const syntax::Outline& outline, const Node& code, Steps& steps)
        : outline_(outline), looped_(worked_on_in_loops(code)), steps_(steps) {}

    void visit(const Node& node, Nesting around) {
        if (node.is(Role::subprogram)) {
            const syntax::Subprogram* own = outline_.enclosing(node.part(Part::body));
            if (own != nullptr && std::ranges::any_of(own->parameters, [&](const auto& one) {
                    return looped_.contains(one.name);
                })) {
                steps_.insert("work on what was given");
            }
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
            steps_.insert(step + std::to_string(loops));
        }
    }

    bool uses_a_loops_work(const Node& node) const {
        return std::ranges::any_of(syntax::identifiers(node),
                                   [&](const Node& name) { return looped_.contains(name.text()); });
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
            if (uses_a_loops_work(node)) {
                steps_.insert("return what a loop made");
            }
        } else if (node.is(Role::expression_statement) && !syntax::is_docstring(node)) {
            note_statement(node, around);
        }
    }

    void note_operation(const Node& node, const Nesting& around) {
        const std::string_view sign = node.sign().text();
        if (mend::is_comparison(node)) {
            add("compare", around);
            if (sign.starts_with('<') || sign.starts_with('>')) {
                add("order", around);
            }
            if (uses_a_loops_work(node)) {
                add("compare each", around, 1);
            }
            if (std::ranges::any_of(node.children(), is_fixed_part)) {
                steps_.insert("compare a part");
            }
        } else if (sign.size() == 1 || sign == "//" || sign == "**") {
            steps_.insert(sign == "-" ? "+" : std::string(sign.substr(0, 1)));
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
    Names looped_;
    Steps& steps_;
};

}  // namespace

Steps steps_in(const syntax::Outline& outline, const Strings& functions) {
    Steps steps;
    for (const Node& part : code_of(outline, functions)) {
        StepFinder(outline, part, steps).visit(part, {});
    }
    return steps;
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
