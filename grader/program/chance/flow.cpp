#include "grader/program/chance/flow.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::chance {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// Stands among names for a piece of code that has none.
std::string label_of(const Node& node) {
    return fmt::format("{}+{}", fmt::ptr(node.text().data()), node.text().size());
}

/// The variable that is changed through `a[i]`, `&a`, `out int a` or `self.a`.
std::string variable_in(Node target) {
    while (target.is(Role::subscript)) {
        target = target.part(Part::object);
    }
    if (target.is(Role::declarator)) {
        return std::string(syntax::declared_name(target).text());
    }
    const std::vector<Node> names = syntax::identifiers(target);
    return names.empty() ? "" : std::string(names.back().text());
}

/// Whether an expression is one of these names, perhaps in other capitals: `word.lower()`. A part
/// is anything else that comes of that one value with no arithmetic: `word[i]`, `list(word)`.
bool is_form_of(const Node& expression, const std::set<std::string>& names, Flow::Extent extent) {
    const Node node = unwrapped(expression);
    const bool any_part = extent == Flow::Extent::any_part;
    if (names.contains(label_of(node)) ||
        (node.is({Role::name, Role::member}) &&
         names.contains(std::string(syntax::last_name(node).text())))) {
        return true;
    }
    if (node.is(Role::call)) {
        const Node callee = node.part(Part::callee);
        const Node object =
            node.part(Part::object) ? node.part(Part::object) : callee.part(Part::object);
        const std::vector<Node> arguments = node.part(Part::arguments).children();
        const bool keeps_it =
            any_part || syntax::matches(syntax::last_name(callee).text(),
                                        "(?i).*(lower|upper|strip|trim|title|capital).*");
        return is_form_of(callee, names, extent) ||
               (keeps_it && (is_form_of(object, names, extent) ||
                             (arguments.size() == 1 && is_form_of(arguments[0], names, extent))));
    }
    return any_part && node.is(Role::subscript) &&
           is_form_of(node.part(Part::object), names, extent);
}

}  // namespace

Node unwrapped(Node node) {
    while (node.is({Role::brackets, Role::argument, Role::index}) && node.children().size() == 1) {
        node = node.child(0);
    }
    return node;
}

Flow::Flow(const Outlines& files) {
    for (const syntax::Outline* file : files) {
        add_edges(*file);
        for (const Node& place : file->places(syntax::Effect::reads_input)) {
            typed_.insert(label_of(place));
            // `cin >> guess`, `scanf("%d", &guess)`; a script's arguments are its prompt.
            const Node filled = place.is(Role::call) ? place.part(Part::arguments) : place;
            for (const Node& part : filled.children()) {
                if (!file->tree().table().is_script && part.find({Role::call}).empty()) {
                    typed_.insert(variable_in(part));
                }
            }
        }
    }
    typed_ = spread(std::move(typed_));
}

void Flow::add_edges(const syntax::Outline& file) {
    for (const syntax::Variable& variable : file.variables()) {
        edges_.push_back({variable.name, variable.value});
    }
    for (const syntax::Call& call : file.calls()) {
        add_call(call);
    }
    for (const syntax::Subprogram& subprogram : file.subprograms()) {
        if (subprogram.body && !subprogram.body.is(Role::block)) {
            edges_.push_back({subprogram.name, subprogram.body});
        }
    }
    for (const Node& node : file.tree().root().descendants()) {
        const Node target = node.part(Part::target);
        if (node.is({Role::assignment, Role::each_loop})) {
            for (const Node& each : target.is(Role::targets) ? target.children()  //
                                                             : std::vector{target}) {
                edges_.push_back(
                    {variable_in(each), node.part(Part::value),
                     node.is(Role::each_loop) || each != target || each.is(Role::subscript)
                         ? Extent::any_part
                         : Extent::whole});
            }
        } else if (node.is(Role::return_statement) && file.enclosing(node) != nullptr) {
            edges_.push_back({file.enclosing(node)->name, node.child(0)});
        } else if (node.is(Role::subscript)) {
            keys_.push_back(unwrapped(node.part(Part::value)));
        } else if (node.is(Role::operation)) {
            const std::string_view sign = node.sign().text();
            if (syntax::matches(sign, R"([=!]==?|(not\s+)?in|not|is(\s+not)?)")) {
                add_sides(node.children(), Test::equality);
            } else if (syntax::matches(sign, "[<>]=?")) {
                add_sides(node.children(), Test::order);
            }
        }
    }
}

void Flow::add_call(const syntax::Call& call) {
    for (const syntax::Subprogram* target : call.targets) {
        for (std::size_t at = 0; at < std::min(call.arguments.size(), target->parameters.size());
             ++at) {
            edges_.push_back({target->parameters[at].name, call.arguments[at]});
        }
    }
    if (!call.targets.empty() || syntax::is_print_call(call.node)) {
        return;
    }
    std::vector<Node> operands = call.arguments;
    for (const Node& holder : {call.node, call.node.part(Part::callee)}) {
        if (const Node object = holder.part(Part::object); object && !call.receiver.empty()) {
            operands.insert(operands.begin(), object);
        }
    }
    if (syntax::matches(call.name,
                        "(?i).*(equal|cmp|compare|contains|includes|indexof|strchr|"
                        "strstr).*|find|count|index")) {
        add_sides(operands, Test::equality);
    }
    // `tried.add(letter)`, `strcpy(word, words[i])`, `TryParse(text, out guess)`, a callback.
    const bool is_statement = call.node.parent().is(Role::expression_statement);
    for (const Node& operand : operands) {
        if (operand.is(Role::lambda)) {
            for (const syntax::Parameter& parameter : syntax::parameters_of(operand)) {
                edges_.push_back({parameter.name, call.node});
            }
        } else if (syntax::matches(operand.text(), R"((&|out\s).*)") ||
                   (is_statement && operand == operands.front() &&
                    operand.is({Role::name, Role::member}))) {
            for (const Node& other : operands) {
                edges_.push_back({variable_in(operand), other, Extent::any_part});
            }
        }
    }
}

void Flow::add_sides(const std::vector<Node>& operands, Test test) {
    for (const Node& own : operands) {
        for (const Node& other : operands) {
            if (own != other) {
                sides_.push_back({unwrapped(own), unwrapped(other), test});
            }
        }
    }
}

bool Flow::mentions(const Node& expression, const Names& names) {
    return std::ranges::any_of(expression.descendants(), [&](const Node& node) {
        return names.contains(label_of(node)) ||
               (node.is(Role::name) && names.contains(std::string(node.text())));
    });
}

Flow::Names Flow::spread(Names names) const {
    for (std::size_t before = 0; before != names.size();) {
        before = names.size();
        for (const Edge& edge : edges_) {
            if (!names.contains(edge.target) && mentions(edge.source, names)) {
                names.insert(edge.target);
            }
        }
    }
    return names;
}

Flow::Names Flow::copies_of(const Node& value, Extent extent) const {
    Names names{label_of(value)};
    for (std::size_t before = 0; before != names.size();) {
        before = names.size();
        for (const Edge& edge : edges_) {
            if (!names.contains(edge.target) &&
                (edge.takes == Extent::whole || extent == Extent::any_part) &&
                is_form_of(edge.source, names, extent)) {
                names.insert(edge.target);
            }
        }
    }
    return names;
}

bool Flow::reaches(const Node& from, const Node& to) const {
    return mentions(to, spread({label_of(from)}));
}

bool Flow::meets_input(const Node& from) const {
    const Names names = spread({label_of(from)});
    return std::ranges::any_of(sides_, [&](const Side& side) {
        return mentions(side.own, names) && is_typed(side.other);
    });
}

std::vector<Flow::Side> Flow::tests_of(const Node& value, Extent extent) const {
    const Names names = copies_of(value, extent);
    std::vector<Side> found;
    std::ranges::copy_if(sides_, std::back_inserter(found),
                         [&](const Side& side) { return is_form_of(side.own, names, extent); });
    return found;
}

bool Flow::is_copy(const Node& expression, const Node& value) const {
    return is_form_of(expression, copies_of(value, Extent::whole), Extent::whole);
}

bool Flow::is_a_key(const Node& value) const {
    const Names names = copies_of(value, Extent::whole);
    return std::ranges::any_of(
        keys_, [&](const Node& key) { return is_form_of(key, names, Extent::whole); });
}

}  // namespace grader::chance
