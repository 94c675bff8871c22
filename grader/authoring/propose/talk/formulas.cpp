#include "grader/authoring/propose/talk/formulas.hpp"

#include "grader/authoring/propose/idea.hpp"
#include "grader/check/code/files.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using Pointer = Term::Pointer;
using syntax::Node;
using syntax::Role;

Pointer term(const std::string& kind, std::vector<Pointer> parts, const std::string& text = "") {
    return std::ranges::count(parts, nullptr) > 0
               ? nullptr
               : std::make_shared<const Term>(Term{kind, std::move(parts), text});
}

Pointer number_term(double number) {
    return std::make_shared<const Term>(Term{.kind = "number", .number = number});
}

Pointer unnamed(const Pointer& one) {
    return one && one->kind == "named" ? one->parts.front() : one;
}

/// `total + 5` or `total` is `total + (5 or 0)`.
Pointer either(const Pointer& test, const Pointer& yes, const Pointer& no) {
    if (yes == no || (yes && no && yes->kind == "input" && no->kind == "input")) {
        return yes;
    }
    const Pointer sum = unnamed(yes);
    if (sum && is_among(sum->kind, {"+", "-", "*"}) && sum->parts.front() == no) {
        const Pointer nothing = number_term(sum->kind == "*" ? 1 : 0);
        return term(sum->kind, {no, term("if", {test, sum->parts.back(), nothing})});
    }
    if (const Pointer other = unnamed(no); sum && other && is_among(sum->kind, {"+", "-", "*"}) &&
                                           other->kind == sum->kind &&
                                           other->parts.front() == sum->parts.front()) {
        return term(sum->kind, {sum->parts.front(),
                                term("if", {test, sum->parts.back(), other->parts.back()})});
    }
    return term("if", {test, sum, unnamed(no)});
}

/// Follows a program's statements, with formulas for values.
class Follower {
public:
    explicit Follower(const syntax::Outline& outline) : outline_(outline) {}

    Formulas follow() {
        Scope scope;
        const Node root = outline_.tree().root();
        for (const syntax::Variable& variable : outline_.variables()) {
            if (variable.scope != syntax::Variable::Scope::local && variable.value &&
                !root.table().is_script) {
                assign(variable.name, value_of(variable.value, scope), scope);
            }
        }
        run(root, scope);
        for (const syntax::Subprogram& one : outline_.subprograms()) {
            if (one.is_entry && !root.table().is_script) {
                run(one.body, scope);
            }
        }
        return std::move(found_);
    }

private:
    struct Scope {
        std::map<std::string, Pointer> values;
        /// Each `return` so far, with the test that leads to it; null for always.
        std::vector<std::pair<Pointer, Pointer>> returns;
        Pointer test;
    };

    void assign(const std::string& name, const Pointer& value, Scope& scope) {
        const bool is_plain = !value || is_among(value->kind, {"number", "text", "input", "table"});
        scope.values[name] = is_plain ? value : term("named", {unnamed(value)}, name);
        if (!is_plain) {
            found_.results.push_back(scope.values[name]);
        }
    }

    void read_into(const std::string& name, Scope& scope) {
        add_once(found_.inputs, name);
        scope.values[name] = term("input", {}, name);
    }

    void run_assignment(const Node& node, Scope& scope) {
        const std::string name(syntax::declared_name(node.part(syntax::Part::target)).text());
        const Node value = node.part(syntax::Part::value);
        const std::string sign(node.is(Role::assignment) ? node.sign().text() : "=");
        if (!value) {
            return;
        }
        if (outline_.does(syntax::Effect::reads_input, value)) {
            // `express = input() == "y"`
            read_into(name, scope);
            typed_ = scope.values[name];
            if (const Pointer made = value_of(value, scope); made && !made->parts.empty()) {
                scope.values[name] = made;
            }
            typed_ = nullptr;
        } else if (sign.size() > 1) {
            assign(name,
                   term(spelt(sign.substr(0, sign.size() - 1), node),
                        {scope.values[name], value_of(value, scope)}),
                   scope);
        } else {
            assign(name, value_of(value, scope), scope);
        }
    }

    /// `ways` are what is left of an `if` with its `elif`s and `else`.
    void run_test(std::vector<Node> ways, Scope& scope) {
        const Node way = ways.front();
        ways.erase(ways.begin());
        if (!way.is(Role::if_statement)) {
            run(way, scope);
            return;
        }
        const Pointer test = value_of(way.part(syntax::Part::condition), scope);
        const Node first = way.part(syntax::Part::alternative);
        for (const Node& child : first ? way.children() : std::vector<Node>{}) {
            if (child.begin() >= first.begin()) {
                ways.push_back(child);
            }
        }
        const auto under = [&](const Pointer& holds) {
            const Pointer known = holds ? holds : term("unknown", {});
            return Scope{scope.values, {}, scope.test ? term("and", {scope.test, known}) : known};
        };
        Scope yes = under(test);
        run(way.part(syntax::Part::body), yes);
        // What it returns otherwise is tried after what it returns if the test holds.
        Scope no =
            yes.returns.empty() ? under(term("not", {test})) : Scope{scope.values, {}, scope.test};
        if (!ways.empty()) {
            run_test(ways, no);
        }
        for (const Scope* side : {&yes, &no}) {
            std::ranges::copy(side->returns, std::back_inserter(scope.returns));
        }
        std::map<std::string, Pointer> all = yes.values;
        all.insert(no.values.begin(), no.values.end());
        for (const auto& [name, value] : all) {
            const Pointer one = yes.values.contains(name) ? yes.values.at(name) : value;
            const Pointer other = no.values.contains(name) ? no.values.at(name) : value;
            if (one == other) {
                scope.values[name] = one;
            } else {
                assign(name, either(test, one, other), scope);
            }
        }
    }

    void run(const Node& node, Scope& scope) {
        if (node.is({Role::subprogram, Role::class_definition, Role::catch_clause, Role::lambda})) {
            return;
        }
        if (node.is({Role::assignment, Role::declarator})) {
            run_assignment(node, scope);
        } else if (node.is(Role::if_statement)) {
            run_test({node}, scope);
        } else if (node.is(Role::return_statement)) {
            scope.returns.emplace_back(scope.test, value_of(node.child(0), scope));
        } else if (std::ranges::count(outline_.places(syntax::Effect::prints), node) > 0) {
            note_printed(node, scope);
        } else if (std::ranges::count(outline_.places(syntax::Effect::reads_input), node) > 0 &&
                   !node.table().is_script) {
            read_into(std::string(syntax::identifiers(node).back().text()), scope);
        } else if (node.is(Role::call)) {
            value_of(node, scope);
        } else {
            for (const Node& child : node.children()) {
                run(child, scope);
            }
        }
    }

    void note_printed(const Node& node, Scope& scope) {
        const Pointer value =
            node.is({Role::operation, Role::call}) ? value_of(node, scope) : nullptr;
        if (value && !value->parts.empty()) {
            add_once(found_.results, value);
        }
        for (const Node& child : value ? std::vector<Node>{} : node.children()) {
            note_printed(child, scope);
        }
    }

    static std::string spelt(const std::string& sign, const Node& node) {
        static const std::map<std::string, std::string> own{
            {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"%", "mod"}, {"===", "=="}, {"!==", "!="}};
        const auto usual = node.table().spellings.find(sign);
        const std::string plain(usual == node.table().spellings.end() ? sign : usual->second);
        return own.contains(plain) ? own.at(plain) : plain;
    }

    Pointer operation(const Node& node, Scope& scope) {
        const std::vector<Node> parts = node.all_children();
        Pointer all;
        // `0 < size <= 20` is two tests.
        for (std::size_t at = 1; at + 1 < parts.size(); at += 2) {
            const std::string sign = spelt(std::string(parts[at].text()), node);
            const Pointer left = value_of(parts[at - 1], scope);
            Pointer one = term(sign, {left, value_of(parts[at + 1], scope)});
            if (one && sign == "in") {
                const Pointer table = std::exchange(one, nullptr)->parts.back();
                for (const Pointer& key : table->parts) {
                    one =
                        one ? term("or", {one, term("==", {left, key})}) : term("==", {left, key});
                }
            }
            all = at == 1 ? one : term("and", {all, one});
        }
        return all;
    }

    Pointer call(const Node& node, Scope& scope) {
        const auto made = std::ranges::find(outline_.calls(), node, &syntax::Call::node);
        if (made == outline_.calls().end()) {
            return nullptr;
        }
        if (typed_ &&
            (!made->targets.empty() ||
             std::ranges::count(outline_.places(syntax::Effect::reads_input), node) > 0)) {
            return typed_;
        }
        std::vector<Pointer> values;
        for (const Node& argument : made->arguments) {
            values.push_back(value_of(argument, scope));
        }
        if (!made->targets.empty()) {
            return inside(*made->targets.front(), values, scope);
        }
        const std::string name = lower(made->name);
        const Pointer own =
            value_of(node.part(syntax::Part::callee).part(syntax::Part::object), scope);
        const Pointer first = own ? own : values.empty() ? nullptr : values.front();
        if (text::is_listed(name, "converting_calls") || (name == "round" && values.size() > 1)) {
            return name == "int" && first && first->kind != "input" ? term("floor", {first})
                                                                    : first;
        }
        if (text::is_listed(name, "comparing_calls") && values.size() == 1) {
            return term("==", {own, values.front()});
        }
        return is_among(name, {"min", "max", "abs", "floor", "ceil", "round"}) && !values.empty()
                   ? term(name, values)
                   : nullptr;
    }

    Pointer inside(const syntax::Subprogram& callee, const std::vector<Pointer>& values,
                   const Scope& outer) {
        constexpr int deepest = 6;
        if (depth_ == deepest || values.size() > callee.parameters.size()) {
            return nullptr;
        }
        Scope scope{outer.values};
        for (std::size_t at = 0; at < values.size(); ++at) {
            scope.values[callee.parameters[at].name] = values[at];
        }
        ++depth_;
        run(callee.body, scope);
        --depth_;
        Pointer result;
        for (auto one = scope.returns.rbegin(); one != scope.returns.rend(); ++one) {
            result = one->first && result ? either(one->first, one->second, result) : one->second;
        }
        return result;
    }

    /// A list holds its items, and a dictionary a `pair` for each.
    Pointer table(const Node& node, Scope& scope) {
        std::vector<Pointer> items;
        for (const Node& item : node.children()) {
            items.push_back(item.is(Role::pair)
                                ? term("pair", {value_of(item.part(syntax::Part::target), scope),
                                                value_of(item.part(syntax::Part::value), scope)})
                                : value_of(item, scope));
        }
        return term("table", items);
    }

    Pointer looked_up(const Node& node, Scope& scope) {
        const Pointer all = value_of(node.part(syntax::Part::object), scope);
        Pointer key = value_of(node.part(syntax::Part::value), scope);
        if (!all || !key || all->kind != "table") {
            return nullptr;
        }
        // `FEES[plan - 1]`
        const bool is_shifted = key->kind == "-" && key->parts.back()->kind == "number";
        const double first = is_shifted ? key->parts.back()->number : 0;
        key = is_shifted ? key->parts.front() : key;
        Pointer value;
        for (std::size_t at = all->parts.size(); at-- > 0;) {
            const Pointer& item = all->parts[at];
            const bool is_pair = item->kind == "pair";
            const Pointer test =
                term("==", {key, is_pair ? item->parts.front()
                                         : number_term(first + static_cast<double>(at))});
            const Pointer own = is_pair ? item->parts.back() : item;
            value = value ? term("if", {test, own, value}) : own;
        }
        return value;
    }

    Pointer value_of(const Node& written, Scope& scope) {
        const Node node = syntax::unbracketed(written);
        if (const auto number = literal_number(node)) {
            return number_term(*number);
        }
        if (node.is(Role::boolean)) {
            return number_term(lower(node.text()) == "true" ? 1 : 0);
        }
        if (node.is(Role::quoted)) {
            return node.find({Role::interpolation}).empty() ? term("text", {}, unquoted(node))
                                                            : nullptr;
        }
        if (node.is(Role::name)) {
            return scope.values[std::string(node.text())];
        }
        if (node.is(Role::choice) && node.children().size() == 3) {
            const Node test = node.part(syntax::Part::condition);
            std::vector<Node> sides = node.children();
            const auto place = std::ranges::find(sides, test ? test : sides[1]);
            const Pointer holds = value_of(*place, scope);
            sides.erase(place);
            return term("if", {holds, value_of(sides[0], scope), value_of(sides[1], scope)});
        }
        if (node.is(Role::unary)) {
            const std::string sign = spelt(std::string(node.all_children().front().text()), node);
            const Pointer operand = value_of(node.child(0), scope);
            return sign == "-" ? term(sign, {number_term(0), operand}) : term(sign, {operand});
        }
        return node.is(Role::operation)                               ? operation(node, scope)
               : node.is(Role::call)                                  ? call(node, scope)
               : node.is({Role::list, Role::tuple, Role::dictionary}) ? table(node, scope)
               : node.is(Role::subscript)                             ? looked_up(node, scope)
               : node.is({Role::cast, Role::argument, Role::index})
                   ? value_of(node.children().back(), scope)
                   : nullptr;
    }

    const syntax::Outline& outline_;
    Formulas found_;
    Pointer typed_;  ///< What the statement that is being followed reads.
    int depth_ = 0;
};

}  // namespace

Formulas read_formulas(const check::Answer& model) {
    for (const check::SourceFile& file : check::source_files(model)) {
        if (file.path == model.sources().main_file) {
            return Follower(file.outline).follow();
        }
    }
    return {};
}

}  // namespace grader::authoring::proposing
