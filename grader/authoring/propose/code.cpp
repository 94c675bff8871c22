#include "grader/authoring/propose/code.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/base/pattern.hpp"
#include "grader/check/code/files.hpp"
#include "grader/program/chance/sites.hpp"
#include "grader/syntax/members.hpp"
#include "grader/text/questions.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using syntax::Node;
using syntax::Role;

/// The variable that the statement around this code sets.
std::string variable_set_by(const Node& node) {
    const Node setter = node.enclosing({Role::assignment, Role::declarator});
    if (setter) {
        return std::string(
            syntax::last_name(syntax::declared_name(setter.part(syntax::Part::target))).text());
    }
    // `cin >> age` and `scanf("%d", &age)` name it last.
    const std::vector<Node> names = syntax::identifiers(node);
    return names.size() > 1 && !node.table().is_script ? std::string(names.back().text()) : "";
}

class FileReader {
public:
    FileReader(Code& code, const check::SourceFile& file)
        : code_(code), file_(file), outline_(file.outline), root_(outline_.tree().root()) {}

    void read() {
        read_literals();
        read_definitions();
        read_printing();
        for (const Node& test : root_.find({Role::if_statement})) {
            read_test(test);
        }
        for (const Node& clause : root_.find({Role::case_clause, Role::catch_clause})) {
            const std::vector<Node> statements = clause.find({Role::statement});
            const auto first = std::ranges::find_if(
                statements, [&](const Node& one) { return one != clause && !one.is(Role::block); });
            if (first != statements.end()) {
                add_branch(clause, *first, terms_in(clause));
            }
        }
        for (const Node& place : outline_.places(syntax::Effect::reads_input)) {
            Node statement = place;
            while (statement && !has_room(statement)) {
                statement = statement.parent();
            }
            if (statement && (root_.table().is_script || outline_.enclosing(place) != nullptr)) {
                announce(statement, fmt::format("r{}", code_.readings.size()));
                const std::string variable = variable_set_by(place);
                const Node test = place.enclosing({Role::loop}).part(syntax::Part::condition);
                code_.readings.push_back({variable, std::ranges::count(syntax::identifiers(test),
                                                                       variable, &Node::text) > 0});
            }
        }
        // One statement may end where the next begins.
        std::vector<syntax::Edit>& edits = code_.announcements[file_.path];
        std::stable_partition(edits.begin(), edits.end(),
                              [](const syntax::Edit& edit) { return edit.text == "}"; });
    }

private:
    static bool has_room(const Node& node) {
        return node.is(Role::statement) &&
               node.parent().is({Role::block, Role::file, Role::wrapper, Role::case_clause});
    }

    /// What a name was given, if nothing changes it; or else the node itself.
    Node resolved(const Node& node) const {
        const std::string_view name = syntax::last_name(node).text();
        const auto variable =
            std::ranges::find(outline_.variables(), name, &syntax::Variable::name);
        return node.is({Role::name, Role::member}) && variable != outline_.variables().end() &&
                       variable->value && chance::times_set(outline_, name) <= 1
                   ? variable->value
                   : node;
    }

    std::optional<double> number_of(const Node& node) const {
        return literal_number(resolved(syntax::unbracketed(node)));
    }

    std::set<double> numbers_under(const Node& within) const {
        std::set<double> numbers;
        for (const Node& node : within.find({Role::number, Role::name})) {
            if (const auto number = number_of(node)) {
                numbers.insert(*number);
            }
        }
        return numbers;
    }

    /// Without those of the tests inside it.
    Terms terms_in(const Node& within) const {
        Terms terms;
        if (within.is(Role::quoted)) {
            return terms_of(std::string(within.text()));
        }
        if (within.is(Role::name)) {
            terms = terms_of(std::string(within.text()));
        }
        if (const auto number =
                within.is({Role::number, Role::name}) ? number_of(within) : std::nullopt) {
            terms.merge(terms_of(*number));
        }
        for (const Node& child : within.children()) {
            if (!child.is(Role::if_statement)) {
                terms.merge(terms_in(child));
            }
        }
        return terms;
    }

    /// The side of each number on which a condition holds, or on which it does not.
    Terms sides_of(const Node& condition, bool holds) const {
        Terms sides;
        for (const Node& operation : condition.find({Role::operation})) {
            const std::vector<Node> parts = operation.all_children();
            for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
                const std::string sign(parts[at].text());
                const auto right = number_of(parts[at + 1]);
                const auto number = right ? right : number_of(parts[at - 1]);
                if (!number || !is_among(sign, {"<", "<=", ">", ">="})) {
                    continue;
                }
                const bool is_above = (sign.starts_with('>') == right.has_value()) == holds;
                // `>= 18` is also "over 17", and `> 17` is "18 or more".
                const double step = (sign.ends_with('=') == holds) == is_above ? -1 : 1;
                for (const double edge : {*number, *number + step}) {
                    sides.insert((is_above ? ">" : "<") + format_number(edge));
                }
            }
        }
        return sides;
    }

    /// What a scheme may say of a branch for its signs: "a double", "takes away", "any other".
    static Terms terms_of_signs(const Node& condition, const Node& body) {
        Terms terms;
        const auto add = [&](bool is_there, const char* list) {
            terms.merge(is_there ? terms_of(join(text::word_list(list), " ")) : Terms{});
        };
        add(!condition, "said_of_else");
        for (const Node& test : condition.find({Role::operation})) {
            add(test.sign().text() == "==" && test.child(0).is(Role::name) &&
                    test.child(1).is(Role::name),
                "said_of_equals");
        }
        for (const Node& change : body.find({Role::assignment, Role::unary})) {
            add(contains(change.text(), "+"), "said_of_plus");
            add(contains(change.text(), "-"), "said_of_minus");
            add(contains(change.text(), "2 *") || contains(change.text(), "* 2"), "said_of_two");
        }
        return terms;
    }

    void announce(const Node& statement, const std::string& word) {
        const syntax::SyntaxTable& table = statement.table();
        std::string text = replace_all(table.print_statement, "TEXT", "@@" + word + "@@");
        std::vector<syntax::Edit>& edits = code_.announcements[file_.path];
        if (table.blocks_are_indented) {
            const auto column = static_cast<std::size_t>(statement.column());
            const std::string indent =
                outline_.tree().text().substr(statement.begin() - column, column);
            text += trim(indent).empty() ? "\n" + indent : "; ";
        } else if (!has_room(statement) || statement.is(Role::expression_statement)) {
            text = "{" + text;
            edits.push_back({statement.end(), statement.end(), "}"});
        }
        edits.push_back({statement.begin(), statement.begin(), text});
    }

    void add_branch(const Node& test, const Node& body, Terms terms) {
        const Node first = body.is(Role::block) ? body.child(0) : body;
        if (!first) {
            return;
        }
        announce(first, fmt::format("b{}", code_.branches.size()));
        const syntax::Subprogram* inside = outline_.enclosing(test);
        code_.branches.push_back(
            {file_.path, test.line(), std::max(body.last_line(), test.line()),
             inside == nullptr ? "" : inside->owner, inside == nullptr ? "" : inside->name,
             std::move(terms), static_cast<bool>(test.enclosing({Role::loop})),
             body == test ? Strings{} : syntax::assigned_in(body),
             body == test ? Terms{} : terms_of_signs(test.part(syntax::Part::condition), body)});
    }

    /// The `elif`s, or the `else if`s, and then any `else`.
    static std::vector<Node> alternatives_of(const Node& test) {
        std::vector<Node> all;
        const Node first = test.part(syntax::Part::alternative);
        for (const Node& child : first ? test.children() : std::vector<Node>{}) {
            if (child.begin() < first.begin()) {
                continue;
            }
            const Node inner = child.is(Role::else_clause) ? child.children().back() : child;
            all.push_back(inner);
            if (inner.is(Role::if_statement)) {
                std::ranges::copy(alternatives_of(inner), std::back_inserter(all));
            }
        }
        return all;
    }

    void read_test(const Node& test) {
        if (std::ranges::count(chained_, test) > 0) {
            return;
        }
        std::vector<Node> ways = alternatives_of(test);
        std::ranges::copy(ways, std::back_inserter(chained_));
        ways.insert(ways.begin(), test);
        const std::size_t before = code_.branches.size();
        Terms otherwise;
        for (const Node& way : ways) {
            const Node condition =
                way.is(Role::if_statement) ? way.part(syntax::Part::condition) : Node();
            const Node body = condition ? way.part(syntax::Part::body) : way;
            Terms terms = std::exchange(otherwise, sides_of(condition, false));
            terms.merge(sides_of(condition, true));
            terms.merge(terms_in(condition));
            terms.merge(terms_in(body));
            add_branch(condition || !way.parent().is(Role::else_clause) ? way : way.parent(), body,
                       std::move(terms));
        }
        if (ways.size() > 1 || code_.branches.size() == before || !has_room(test)) {
            return;
        }
        const bool leaves = !test.find({Role::return_statement, Role::throw_statement}).empty();
        for (const Node& later : leaves ? test.parent().children() : std::vector<Node>{}) {
            if (later.begin() >= test.end() && !later.is(Role::if_statement)) {
                otherwise.merge(terms_in(later));
            }
        }
        add_branch(test, test, std::move(otherwise));
        code_.branches.back().skips = before;
    }

    /// The texts in a value; of a dictionary, its keys.
    static Strings texts_in(const Node& value) {
        Strings texts;
        for (const Node& literal : value.find({Role::quoted})) {
            const Node pair = literal.enclosing({Role::pair});
            if (!pair || !value.contains(pair) || pair.part(syntax::Part::target) == literal) {
                texts.push_back(unquoted(literal));
            }
        }
        return texts;
    }

    void read_comparison(const Node& comparison) {
        Strings texts = texts_in(comparison);
        for (const Node& name : syntax::identifiers(comparison)) {
            if (resolved(name).is({Role::quoted, Role::list, Role::tuple, Role::dictionary})) {
                append(texts, texts_in(resolved(name)));
            }
        }
        for (const Node& name : syntax::identifiers(comparison)) {
            append(code_.compared[std::string(name.text())], texts);
        }
    }

    void read_literals() {
        code_.numbers = numbers_under(root_);
        for (const Node& literal : root_.find({Role::quoted})) {
            code_.texts.push_back(unquoted(literal));
            const Node setter = literal.enclosing({Role::assignment, Role::declarator});
            if (setter && outline_.does(syntax::Effect::reads_input, setter)) {
                code_.asked_into[text::wording_of(text::read_question(unquoted(literal)).request)] =
                    variable_set_by(literal);
            }
        }
        for (const Node& node : root_.descendants()) {
            const std::string target(node.part(syntax::Part::target).text());
            for (const Node& name : node.is({Role::assignment, Role::declarator})
                                        ? syntax::identifiers(node)
                                        : std::vector<Node>{}) {
                code_.feeds[target].emplace(name.text());
            }
            if (syntax::is_increment(node) ||
                (node.is(Role::assignment) &&
                 (!syntax::is_plain_assignment(node) ||
                  std::ranges::count(syntax::identifiers(node), target, &Node::text) > 1))) {
                std::ranges::copy(syntax::assigned_in(node),
                                  std::inserter(code_.carried, code_.carried.end()));
            }
            const Node condition = node.part(syntax::Part::condition);
            code_.limits.merge(numbers_under(condition));
            const auto is_logic = [](const Node& one) {
                return one.is(Role::operation) &&
                       is_among(one.sign().text(), {"and", "or", "&&", "||"});
            };
            if (node.is(Role::subscript) || (node.is({Role::operation, Role::call}) &&
                                             !is_logic(node) && is_in_condition(node))) {
                read_comparison(node);
            }
        }
        for (const syntax::Call& call : outline_.calls()) {
            // Limits may be handed to a function that asks, or to `min`.
            for (const Node& argument : call.arguments) {
                if (const auto number = number_of(argument)) {
                    code_.limits.insert(*number);
                }
            }
            if (call.inside == nullptr || call.inside->owner.empty() || call.inside->is_static) {
                code_.demonstrated.push_back(call.name);
                Strings& example = code_.examples[call.name].emplace_back();
                for (const Node& argument : call.arguments) {
                    example.emplace_back(resolved(argument).text());
                }
            }
        }
    }

    void read_printing() {
        for (const Node& place : outline_.places(syntax::Effect::prints)) {
            Terms words;
            for (const Node& literal : place.find({Role::quoted})) {
                words.merge(terms_of(std::string(literal.text())));
            }
            Strings variables;
            for (const Node& name : syntax::identifiers(place)) {
                if (std::ranges::count(outline_.variables(), name.text(), &syntax::Variable::name) >
                    0) {
                    variables.emplace_back(name.text());
                }
            }
            code_.printed.emplace_back(std::move(words), std::move(variables));
        }
    }

    static bool is_in_condition(const Node& node) {
        for (Node outer = node.parent(); outer; outer = outer.parent()) {
            if (const Node condition = outer.part(syntax::Part::condition)) {
                return condition.contains(node);
            }
        }
        return false;
    }

    std::set<std::string> names_in(const syntax::Subprogram& subprogram) const {
        std::vector<const syntax::Subprogram*> all = outline_.reached_from(&subprogram);
        // That does not follow `super`.
        for (const syntax::Subprogram& other : outline_.subprograms()) {
            if (other.name == subprogram.name && other.begin <= subprogram.begin) {
                all.push_back(&other);
            }
        }
        std::set<std::string> names;
        for (const syntax::Subprogram* one : all) {
            for (const Node& name : syntax::identifiers(one->body)) {
                names.insert(plain_member(std::string(name.text())));
            }
        }
        return names;
    }

    void read_definitions() {
        const std::vector<syntax::Class> classes = syntax::classes_of(outline_);
        for (const syntax::Class& one : classes) {
            Type type{one.name, file_.path, one.name_node.line(), one.parents};
            for (const syntax::Member& member : one.members) {
                if (member.kind == syntax::Member::Kind::field) {
                    type.fields.push_back(
                        {plain_member(member.name), member.is_private, member.is_static});
                }
            }
            code_.types.push_back(std::move(type));
        }
        for (const syntax::Subprogram& one : outline_.subprograms()) {
            const auto owner = std::ranges::find(classes, one.owner, &syntax::Class::name);
            Routine routine{
                .name = one.name,
                .owner = one.owner,
                .file = file_.path,
                .line = one.name_node.line(),
                .last_line = one.node.last_line(),
                .numbers = numbers_under(one.body),
                .terms = terms_in(one.body),
                .names = names_in(one),
                .is_constructor = one.is_constructor,
                .is_entry = one.is_entry,
                .is_static = one.is_static,
                .reads_input = outline_.does(syntax::Effect::reads_input, one),
                .hands_up = owner != classes.end() && !syntax::handovers_in(one, *owner).empty()};
            for (const syntax::Parameter& parameter : one.parameters) {
                routine.parameters.push_back(
                    {parameter.name, parameter.type, root_.table().type_named(parameter.type)});
            }
            if (one.parent == nullptr) {
                code_.routines.push_back(std::move(routine));
            }
        }
    }

    Code& code_;
    const check::SourceFile& file_;
    const syntax::Outline& outline_;
    Node root_;
    std::vector<Node> chained_;
};

}  // namespace

std::optional<double> literal_number(const Node& node) {
    static const RE2 written(R"((-?[\d._]+)[a-zA-Z]?)");
    std::string digits;
    return node.is({Role::number, Role::unary}) &&
                   full_match(std::string(node.text()), written, &digits)
               ? parse_number(replace_all(digits, "_", ""))
               : std::nullopt;
}

std::string unquoted(const Node& literal) {
    const std::string_view text = literal.text();
    const std::size_t open = text.find_first_of("\"'");
    return open == std::string::npos || text.size() < open + 2
               ? ""
               : std::string(text.substr(open + 1, text.size() - open - 2));
}

const Type* Code::type_called(const std::string& name) const {
    const auto found = std::ranges::find(types, name, &Type::name);
    return found == types.end() ? nullptr : &*found;
}

const Routine* Code::routine_of(const std::string& type, const std::string& name) const {
    const Type* owner = type_called(type);
    Strings owners{type};
    for (const Type* one :
         owner == nullptr ? std::vector<const Type*>{} : syntax::lineage_of(*owner, types)) {
        owners.push_back(one->name);
    }
    for (const std::string& one : owners) {
        for (const Routine& routine : routines) {
            if (routine.owner == one &&
                (name.empty() ? routine.is_constructor : routine.name == name)) {
                return &routine;
            }
        }
    }
    return nullptr;
}

Code read_code(const check::Answer& model) {
    Code code;
    for (const check::SourceFile& file : check::source_files(model)) {
        FileReader(code, file).read();
    }
    for (const Type& type : code.types) {
        const auto needs_an_object = [&](const Routine& one) {
            return one.owner == type.name && !one.is_static && !one.is_entry;
        };
        if (code.routine_of(type.name, "") == nullptr &&
            std::ranges::any_of(code.routines, needs_an_object)) {
            code.routines.push_back(
                {.name = type.name, .owner = type.name, .is_constructor = true});
        }
    }
    return code;
}

Announced read_announced(const Code& code, const std::string& output) {
    static const RE2 announcement(R"((?s)(.*?)@@([br])(\d{1,6})@@\n)");
    Announced announced;
    std::map<std::size_t, long> times;
    re2::StringPiece rest(output);
    std::string before;
    std::string kind;
    for (std::size_t index = 0; RE2::Consume(&rest, announcement, &before, &kind, &index);) {
        announced.text += before;
        if (kind == "r" && index < code.readings.size()) {
            announced.reading = index;
        } else if (kind == "b" && index < code.branches.size()) {
            ++times[index];
        }
    }
    announced.text.append(rest.data(), rest.size());
    for (const auto& [index, count] : times) {
        // The way past an `if` is announced before it, whether or not it is then taken.
        const auto skips = code.branches[index].skips;
        if (!skips || !times.contains(*skips) || times.at(*skips) < count) {
            announced.taken.insert(index);
        }
    }
    return announced;
}

std::string plain_member(const std::string& name) {
    const std::string written(syntax::as_written(name));
    const std::size_t first = written.find_first_not_of("_#");
    return first == std::string::npos
               ? written
               : written.substr(first, written.find_last_not_of('_') + 1 - first);
}

}  // namespace grader::authoring::proposing
