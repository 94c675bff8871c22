#include <algorithm>

#include "grader/languages/csharp/csharp.hpp"
#include "grader/syntax/classes.hpp"

extern "C" const TSLanguage* tree_sitter_c_sharp();

namespace grader::languages {
namespace {

syntax::SyntaxTable csharp_table() {
    using enum syntax::Role;
    using syntax::Part;
    using syntax::ValueType;
    return {
        .parser = tree_sitter_c_sharp(),
        .roles = {{comment, "comment"},
                  {file, "compilation_unit"},
                  {block, "block"},
                  {group, "declaration_list switch_body preproc_if"},
                  {wrapper, "global_statement"},
                  {import, "using_directive"},
                  {filler, "file_scoped_namespace_declaration"},
                  {class_definition,
                   "class_declaration struct_declaration record_declaration enum_declaration "
                   "interface_declaration"},
                  {namespace_definition, "namespace_declaration"},
                  {parents, "base_list"},
                  {initializer, "constructor_initializer"},
                  {subprogram,
                   "method_declaration constructor_declaration local_function_statement"},
                  {lambda, "lambda_expression"},
                  {parameters, "parameter_list"},
                  {parameter, "parameter"},
                  {modifier, "modifier"},
                  {declaration,
                   "field_declaration local_declaration_statement variable_declaration"},
                  {declarator, "variable_declarator"},
                  {property, "property_declaration"},
                  {statement, "*_statement catch_clause finally_clause switch_section"},
                  {expression_statement, "expression_statement"},
                  {if_statement, "if_statement"},
                  {switch_statement, "switch_statement switch_expression"},
                  {case_clause, "switch_section"},
                  {loop, "for_statement while_statement do_statement foreach_statement"},
                  {while_loop, "while_statement"},
                  {do_loop, "do_statement"},
                  {counting_loop, "for_statement"},
                  {each_loop, "foreach_statement"},
                  {return_statement, "return_statement"},
                  {break_statement, "break_statement"},
                  {continue_statement, "continue_statement"},
                  {try_statement, "try_statement"},
                  {catch_clause, "catch_clause"},
                  {throw_statement, "throw_statement"},
                  {cast, "cast_expression"},
                  {assignment, "assignment_expression"},
                  {operation, "binary_expression"},
                  {unary, "*unary_expression"},
                  {choice, "conditional_expression"},
                  {brackets, "parenthesized_expression"},
                  {call, "invocation_expression"},
                  {creation, "object_creation_expression"},
                  {allocation, "*creation_expression"},
                  {arguments, "argument_list"},
                  {argument, "argument"},
                  {member, "member_access_expression"},
                  {qualified_name,
                   "qualified_name generic_name member_binding_expression "
                   "conditional_access_expression"},
                  {subscript, "element_access_expression"},
                  {index, "bracketed_argument_list"},
                  {name, "identifier"},
                  {keyword, "predefined_type"},
                  {number, "integer_literal real_literal"},
                  {string, "*string_literal interpolated_string_expression"},
                  {quoted, "*string_literal interpolated_string_expression character_literal"},
                  {interpolation, "interpolation"},
                  {boolean, "boolean_literal"},
                  {null, "null_literal"},
                  {list, "initializer_expression"},
                  {targets, "tuple_expression"}},
        .parts = {{Part::name, "name generic_name:0 conditional_access_expression:1"},
                  {Part::object,
                   "member_access_expression:expression element_access_expression:expression"},
                  {Part::callee, "function type"},
                  {Part::arguments, "arguments"},
                  {Part::parameters, "parameters"},
                  {Part::body, "body consequence"},
                  {Part::condition, "condition switch_statement:value"},
                  {Part::alternative, "alternative"},
                  {Part::target, "left variable_declarator:0"},
                  {Part::value, "right subscript variable_declarator:= parameter:="},
                  {Part::type, "type returns"}},
        .types = {{ValueType::nothing, "void"},
                  {ValueType::integer, R"((u?(int|long|short)|s?byte|U?Int\d+)\??)"},
                  {ValueType::decimal, "float|double"},
                  {ValueType::text, "[sS]tring|char"},
                  {ValueType::truth, R"((bool|Boolean)\??)"},
                  {ValueType::collection, "((I|Array|Linked)?List|Stack|Queue|HashSet)( *<.*)?"},
                  {ValueType::dictionary, R"([\w.]*Dictionary *<.*)"}},
        .reads = R"(((System\.)?Console(\.In)?)?\.Read(Line|Key)?)",
        .prints = R"(((System\.)?Console(\.Out|\.Error)?)?\.Write(Line)?)",
        .exits = R"((System\.)?Environment\.Exit)",
        .opens = R"([\w.]*\.(Stream(Reader|Writer)|FileStream)|)"
                 R"(([\w.]+\.)?File\.(Read|Write|Append|Open|Create)\w*)",
        .library_objects = R"(System\..*|Console|base)",
        .implicit_methods = "ToString|Equals|CompareTo|GetHashCode",
        .visits = "ForEach",
        .equality = "Equals",
        .length = R"(.*\.(Length|Count))",
        .zeroed = R"(=newint\[COUNT\])",
        .parent_word = "base",
        .text_form = "ToString",
        .abstract_class = R"([^{]*\b(abstract|interface)\s.*)",
        .record_class = R"([^{]*\b(record|class|struct)\s+\w+\s*\(.*)",
        .print_statement = R"(System.Console.WriteLine("TEXT");)",
        .loop_words = {"for", "while", "do", "foreach"},
        .constant_words = {"const", "readonly"},
        .spellings = {{"foreach", "for"}},
        .preamble = R"(using\b)",
        .class_opening = R"(((public|internal|static|private)\s+)*(class|namespace|struct)\s)",
        .continuation = R"(\}?\s*(else|catch|while\s*\(.*;))",
        .bare_lines =
            R"((break|continue|return( (true|false|\d+))?);?|\}? ?(else|try|do) ?\{?|case \S+:|)"
            R"((if|while) \(\S*\)|using [\w. ]+;)",
        .joining_words =
            "if|else|while|for|in|is|and|or|not|return|int|bool|void|static|public|new",
        .file_endings = "cs",
        .editors_comments = R"(aka\.ms/)"};
}

class CSharpSyntax : public syntax::Syntax {
public:
    CSharpSyntax() : Syntax(csharp_table()) {}

    void refine_member(syntax::Member& member, const syntax::Class& owner) const override {
        const auto has = [&](std::string_view word) {
            return has_modifier(member.declaration, word);
        };
        const bool promised = owner.node.is("interface_declaration");
        member.is_private = !has("public") && !has("internal") && !promised;
        member.is_virtual = has("virtual") || has("abstract") || has("override") || promised;
        member.hides = !has("override");
        member.is_static = member.is_static || has("const");
        if (!member.declaration.is("property_declaration")) {
            return;
        }
        const std::vector<syntax::Node> accessors =
            member.declaration.field("accessors").children();
        const auto has_code = [](const syntax::Node& one) {
            return static_cast<bool>(one.field("body"));
        };
        const auto is_open_setter = [](const syntax::Node& one) {
            return has_modifier(one, "set") && !has_modifier(one, "private") &&
                   !has_modifier(one, "protected");
        };
        if (accessors.empty() || std::ranges::any_of(accessors, has_code)) {
            member.kind = syntax::Member::Kind::property;
        }
        member.is_private = member.is_private || std::ranges::none_of(accessors, is_open_setter);
    }
};

}  // namespace

const syntax::Syntax& csharp_syntax() {
    static const CSharpSyntax syntax;
    return syntax;
}

}  // namespace grader::languages
