
#include "grader/base/pattern.hpp"
#include "grader/languages/javascript/javascript.hpp"
#include "grader/syntax/classes.hpp"

extern "C" const TSLanguage* tree_sitter_javascript();

namespace grader::languages {
namespace {

using syntax::Node;
using syntax::Role;

syntax::SyntaxTable javascript_table() {
    using enum syntax::Role;
    using syntax::Part;
    using syntax::ValueType;
    return {
        .parser = tree_sitter_javascript(),
        .roles = {{comment, "comment"},
                  {file, "program"},
                  {block, "statement_block"},
                  {group, "class_body switch_body"},
                  {wrapper, "export_statement"},
                  {import, "import_statement"},
                  {filler, "empty_statement hash_bang_line decorator"},
                  {class_definition, "class_declaration class"},
                  {parents, "class_heritage"},
                  {subprogram, "*function_declaration method_definition"},
                  {lambda, "arrow_function function_expression generator_function"},
                  {parameters, "formal_parameters"},
                  {parameter, "assignment_pattern"},
                  {rest_parameter, "rest_pattern"},
                  {declaration, "lexical_declaration variable_declaration"},
                  {declarator, "variable_declarator"},
                  {property, "field_definition"},
                  {statement,
                   "*_statement *_declaration else_clause catch_clause finally_clause switch_case "
                   "switch_default"},
                  {expression_statement, "expression_statement"},
                  {if_statement, "if_statement"},
                  {else_clause, "else_clause"},
                  {switch_statement, "switch_statement"},
                  {case_clause, "switch_case switch_default"},
                  {loop, "for_statement for_in_statement while_statement do_statement"},
                  {while_loop, "while_statement"},
                  {do_loop, "do_statement"},
                  {counting_loop, "for_statement"},
                  {each_loop, "for_in_statement"},
                  {return_statement, "return_statement"},
                  {break_statement, "break_statement"},
                  {continue_statement, "continue_statement"},
                  {try_statement, "try_statement"},
                  {throw_statement, "throw_statement"},
                  {catch_clause, "catch_clause"},
                  {assignment, "*assignment_expression"},
                  {operation, "binary_expression"},
                  {unary, "unary_expression update_expression"},
                  {choice, "ternary_expression"},
                  {brackets, "parenthesized_expression"},
                  {call, "call_expression"},
                  {creation, "new_expression"},
                  {allocation, "new_expression"},
                  {arguments, "arguments"},
                  {member, "member_expression"},
                  {subscript, "subscript_expression"},
                  {name, "identifier *property_identifier shorthand_property_identifier_pattern"},
                  {number, "number"},
                  {string, "string template_string"},
                  {quoted, "string template_string"},
                  {interpolation, "template_substitution"},
                  {boolean, "true false"},
                  {null, "null undefined"},
                  {list, "array"},
                  {dictionary, "object"},
                  {pair, "pair"},
                  {targets, "array_pattern"}},
        .parts = {{Part::name, "member_expression:property assignment_pattern:left name"},
                  {Part::object, "object"},
                  {Part::callee, "function constructor"},
                  {Part::arguments, "arguments"},
                  {Part::parameters, "parameters arrow_function:parameter"},
                  {Part::body, "body consequence"},
                  {Part::condition, "condition switch_statement:value"},
                  {Part::alternative, "alternative"},
                  {Part::target, "left key variable_declarator:name"},
                  {Part::value, "right index value"}},
        .types = {{ValueType::text, "String"},
                  {ValueType::truth, "Boolean"},
                  {ValueType::collection, "Array|Set"},
                  {ValueType::dictionary, "Map"}},
        // A name such as `ask` is the library's where the program has no subprogram of that name.
        .reads =
            R"((window)?\.(confirm|input|ask\w*|question)|.*\.(prompt\w*|question\w+|keyIn\w*))",
        .prints = R"(console\.(log|info|warn|error|table|dir)|(window)?\.alert|)"
                  R"((process\.)?(std(out|err)|output)\.write)",
        .exits = R"((process)?\.exit)",
        .opens = R"((?s:.*)\.((read|write|append)File(Sync)?|openSync|create(Read|Write)Stream))",
        .library_objects = "super|console|process|Math|JSON|Object|Array|Number|Promise",
        .implicit_methods = "toString|valueOf|toJSON",
        .maps = "map",
        .filters = "filter",
        .visits = "forEach",
        .length = R"(.*\.(length|size))",
        .filled = R"(Array\(COUNT\)\.fill\(VALUE\))",
        .parent_word = "super",
        .text_form = "toString",
        .abstract_class =
            R"(.*(new\.target|this\.constructor)\s*===?.*|.*throw new \w*Error\([^\n]*(?i:abstract|implement).*)",
        .print_statement = R"(console.log("TEXT");)",
        .loop_words = {"for", "while", "do"},
        .defining_words = {"function"},
        .constant_words = {"const"},
        .spellings = {{"===", "=="}, {"!==", "!="}},
        .preamble = R"(import\b|["']use strict|(const|let|var)\b[^\n]*\brequire\()",
        .class_opening = R"((export\s+)?class\s)",
        .continuation = R"(\}?\s*(else|catch|while\s*\(.*;))",
        .bare_lines =
            R"((break|continue|return( (true|false|\d+))?);?|\}? ?(else|try|do) ?\{?|case \S+:|)"
            R"((if|while) \(\S*\))",
        .joining_words = "if|else|while|for|in|of|return|function|let|const|var|await|new",
        .file_endings = "[mc]?js",
        .editors_comments = "online javascript (editor|compiler)|eslint-|@ts-",
        .undeclared = syntax::Undeclared::global,
        .is_script = true};
}

bool waits_for_a_line(const Node& call) {
    static const RE2 event(R"(["'`](line|data)["'`])");
    if (!call.is(Role::call)) {
        return false;
    }
    const std::string_view method = call.field("function").field("property").text();
    return (method == "question" && call.field("function").field("object").text() != "this") ||
           ((method == "on" || method == "once") &&
            full_match(call.field("arguments").child(0).text(), event));
}

/// The last argument, if it is a function that may take the line.
Node callback_of(const Node& call) {
    const std::vector<Node> arguments = call.field("arguments").children();
    const bool takes_it =
        arguments.size() > 1 && (arguments.back().is(Role::lambda)
                                     ? !syntax::parameters_of(arguments.back()).empty()
                                     : arguments.back().is({Role::name, Role::member, Role::call}));
    return takes_it ? arguments.back() : Node();
}

class JavaScriptSyntax : public syntax::Syntax {
public:
    JavaScriptSyntax() : Syntax(javascript_table()) {}

    void refine(syntax::Subprogram& found) const override {
        found.is_constructor = found.name == "constructor";
        found.is_implicit =
            found.is_implicit || has_modifier(found.node, "get") || has_modifier(found.node, "set");
        // A class in the older way: `function Tank() { this.level = 0 }` and `Tank.prototype.fill`.
        if (found.node.is("function_declaration") && syntax::matches(found.name, "[A-Z].*") &&
            partial_match(found.body.text(), R"(\bthis\.\w+\s*=[^=]|\.call\(this\b)")) {
            found.owner = found.name;
            found.is_constructor = true;
        } else if (const Node holder = found.name_node.parent().field("object");
                   holder.field("property").text() == "prototype") {
            found.owner = holder.field("object").text();
            found.is_static = false;
        }
        if (const Node object = found.node.parent(); object.is("object")) {
            found.owner = object.parent().field("name").text();  // `const game = { move() {} }`
        }
    }

    void refine_member(syntax::Member& member, const syntax::Class& /*owner*/) const override {
        member.is_private = member.name.starts_with('#') || member.name.starts_with('_');
        if (has_modifier(member.declaration, "get") || has_modifier(member.declaration, "set")) {
            member.kind = syntax::Member::Kind::property;
        }
    }

    /// Where a line is handed to a callback, that callback is the place that takes it.
    bool has_effect(const Node& node, syntax::Effect effect) const override {
        static const RE2 whole_input(
            R"(^for await\b|^(?:require\(["'\w:]+\)|\w+)\.readFileSync\(\s*(?:0|["']/dev/stdin))");
        if (effect != syntax::Effect::reads_input) {
            return false;
        }
        if (node.is({"call_expression", "for_in_statement"}) &&
            partial_match(node.text(), whole_input)) {
            return true;
        }
        if (waits_for_a_line(node) && !callback_of(node)) {
            return true;
        }
        if (!node.is({Role::lambda, Role::name, Role::member, Role::call})) {
            return false;
        }
        const Node call = node.parent().parent();
        return waits_for_a_line(call) && callback_of(call) == node;
    }
};

}  // namespace

const syntax::Syntax& javascript_syntax() {
    static const JavaScriptSyntax syntax;
    return syntax;
}

}  // namespace grader::languages
