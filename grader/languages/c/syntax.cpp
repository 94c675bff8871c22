#include "grader/languages/c/c.hpp"
#include "grader/syntax/classes.hpp"

extern "C" const TSLanguage* tree_sitter_cpp();

namespace grader::languages {
namespace {

syntax::SyntaxTable cpp_table() {
    using enum syntax::Role;
    using syntax::Part;
    using syntax::ValueType;
    return {
        .parser = tree_sitter_cpp(),
        .roles = {{comment, "comment"},
                  {file, "translation_unit"},
                  {block, "compound_statement"},
                  {group, "*declaration_list preproc_if preproc_ifdef"},
                  {wrapper, "template_declaration"},
                  {import, "preproc_include using_declaration"},
                  {filler, "preproc_call access_specifier"},
                  {class_definition, "class_specifier struct_specifier"},
                  {namespace_definition, "namespace_definition"},
                  {parents, "base_class_clause"},
                  {initializer, "field_initializer"},
                  {subprogram, "function_definition"},
                  {lambda, "lambda_expression"},
                  {prototype, "function_declarator"},
                  {parameters, "parameter_list"},
                  {parameter, "*parameter_declaration"},
                  {optional_parameter, "optional_parameter_declaration"},
                  {modifier, "storage_class_specifier type_qualifier"},
                  {declaration, "declaration field_declaration"},
                  {declarator, "*declarator"},
                  {statement, "*_statement *_definition declaration else_clause catch_clause"},
                  {expression_statement, "expression_statement"},
                  {if_statement, "if_statement"},
                  {else_clause, "else_clause"},
                  {switch_statement, "switch_statement"},
                  {case_clause, "case_statement"},
                  {loop, "for_statement while_statement do_statement for_range_loop"},
                  {while_loop, "while_statement"},
                  {do_loop, "do_statement"},
                  {counting_loop, "for_statement"},
                  {each_loop, "for_range_loop"},
                  {return_statement, "return_statement"},
                  {break_statement, "break_statement"},
                  {continue_statement, "continue_statement"},
                  {try_statement, "try_statement"},
                  {throw_statement, "throw_statement"},
                  {catch_clause, "catch_clause"},
                  {cast, "cast_expression"},
                  {macro, "preproc_def"},
                  {assignment, "assignment_expression"},
                  {operation, "binary_expression"},
                  {unary, "unary_expression update_expression"},
                  {choice, "conditional_expression"},
                  {brackets, "parenthesized_expression condition_clause"},
                  {call, "call_expression"},
                  {creation, "new_expression"},
                  {allocation, "new_expression"},
                  {arguments, "argument_list"},
                  {member, "field_expression"},
                  {qualified_name, "qualified_identifier template_function template_method"},
                  {reference, "pointer_expression"},
                  {subscript, "subscript_expression"},
                  {index, "subscript_argument_list"},
                  {name, "identifier field_identifier"},
                  {type_name, "type_identifier namespace_identifier statement_identifier"},
                  {keyword, "primitive_type this auto"},
                  {number, "number_literal"},
                  {string, "*string_literal"},
                  {quoted, "*string_literal concatenated_string char_literal system_lib_string"},
                  {boolean, "true false"},
                  {null, "null"},
                  {list, "initializer_list"}},
        .parts = {{Part::name,
                   "name field declarator reference_declarator:0 parenthesized_declarator:0 "
                   "structured_binding_declarator:0 variadic_declarator:0 attributed_declarator:0"},
                  {Part::object, "scope field_expression:argument subscript_expression:argument"},
                  {Part::callee, "function type"},
                  {Part::arguments, "arguments"},
                  {Part::parameters, "parameters"},
                  {Part::body, "body consequence"},
                  {Part::condition, "condition"},
                  {Part::alternative, "alternative"},
                  {Part::target, "left declarator"},
                  {Part::value, "right value indices optional_parameter_declaration:default_value"},
                  {Part::type, "type"}},
        .types =
            {{ValueType::nothing, "void"},
             {ValueType::integer,
              R"((std::)?((un)?signed |long |short )*(int|long|short|unsigned|size_t|u?int\d+_t))"},
             {ValueType::decimal, "float|double"},
             {ValueType::text, R"((std::)?string|char(\[\]|\*)?)"},
             {ValueType::truth, "bool|BOOL"},
             {ValueType::collection, "(std::)?(vector|array|deque|stack|queue|set|list)( *<.*)?"},
             {ValueType::dictionary, R"((std::)?\w*map *<.*)"}},
        .reads = R"((std)?\.(f?scanf(_s)?|getline|f?gets(_s)?|getchar|f?getc|_?getche?)|)"
                 R"((std::)?cin\.(get|getline|read))",
        .prints =
            R"((std)?\.(f?printf(_s)?|f?puts|putchar|print|println)|(std::)?cout\.(put|write))",
        .exits = R"((std)?\.(_?exit|_Exit|quick_exit|abort))",
        .opens = R"((std)?\.(f(re)?open(_s)?|open|w?[io]?fstream)|.+\.open)",
        .library_objects = "std",
        .implicit_methods = R"([tT]oString|operator\W.*)",
        .length = R"(.*\.(size|length)\(\))",
        .line_end = R"((std::)?endl|"\\n"|'\\n')",
        .zeroed = R"(=newint\[COUNT\]|^(static)?int\w+\[COUNT\](=\{0?\})?;)",
        .text_form = R"([tT]o_?[sS]tring|operator *<<)",
        .abstract_class = R"(.*\)\s*(const\s*)?=\s*0\s*;.*)",
        .print_statement = R"(__builtin_printf("TEXT\n");)",
        .loop_words = {"for", "while", "do"},
        .constant_words = {"const", "constexpr"},
        .spellings = {{"nullptr", "null"}},
        .preamble = R"((using|#\s*include)\b)",
        .class_opening = R"((static\s+)?(class|namespace|struct)\s)",
        .continuation = R"(\}?\s*(else|catch|while\s*\(.*;))",
        .bare_lines =
            R"((break|continue|return( (true|false|\d+))?);?|\}? ?(else|try|do) ?\{?|case \S+:|)"
            R"((if|while) \(\S*\)|using [\w. ]+;|include ?[<0].*)",
        .joining_words = "if|else|while|for|and|or|not|return|int|bool|void|static|new",
        .file_endings = "c|cc|cpp|h|hpp",
        .editors_comments =
            "this file contains the .?main|program execution begins|^nolint|"
            R"(^(run|debug) program\s*:|tips for getting started|)"
            R"(^\d\. (use the|go to project|in the future))",
        .declaring_constructs = true};
}

class CppSyntax : public syntax::Syntax {
public:
    CppSyntax() : Syntax(cpp_table()) {}

    void refine(syntax::Subprogram& found) const override {
        for (syntax::Parameter& parameter : found.parameters) {
            parameter.is_read_only = contains(parameter.node.text(), "const");
        }
    }

    void refine_member(syntax::Member& member, const syntax::Class& owner) const override {
        member.is_private = owner.node.is("class_specifier");
        for (const syntax::Node& line : owner.node.field("body").children()) {
            if (line.is("access_specifier") && line.begin() < member.name_node.begin()) {
                member.is_private = !line.text().starts_with("public");
            }
        }
        const std::string_view text = member.declaration.text();
        member.is_virtual =
            syntax::matches(text.substr(0, text.find('{')), R"((?s).*\b(virtual|override)\b.*)");
    }

    /// A whole chain, such as `cout << a << b`, is one place.
    bool has_effect(const syntax::Node& node, syntax::Effect effect) const override {
        const std::string_view sign = effect == syntax::Effect::prints ? "<<" : ">>";
        const auto shifts = [&](const syntax::Node& one) {
            return one.is("binary_expression") && one.field("operator").text() == sign;
        };
        if (effect == syntax::Effect::exits || !shifts(node) || shifts(node.parent())) {
            return false;
        }
        syntax::Node first = node;
        while (shifts(first)) {
            first = first.field("left");
        }
        const std::string_view stream = syntax::last_name(first).text();
        return sign == ">>" ? stream == "cin" : stream == "cout" || stream == "cerr";
    }
};

}  // namespace

const syntax::Syntax& cpp_syntax() {
    static const CppSyntax syntax;
    return syntax;
}

}  // namespace grader::languages
