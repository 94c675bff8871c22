#include "grader/languages/java/java.hpp"
#include "grader/syntax/classes.hpp"

extern "C" const TSLanguage* tree_sitter_java();

namespace grader::languages {
namespace {

syntax::SyntaxTable java_table() {
    using enum syntax::Role;
    using syntax::Part;
    using syntax::ValueType;
    return {
        .parser = tree_sitter_java(),
        .roles = {{comment, "*_comment"},
                  {file, "program"},
                  {block, "block constructor_body"},
                  {group, "class_body interface_body switch_block"},
                  {import, "import_declaration package_declaration"},
                  {class_definition,
                   "class_declaration record_declaration enum_declaration interface_declaration"},
                  {parents, "superclass super_interfaces extends_interfaces type_list"},
                  {initializer, "explicit_constructor_invocation"},
                  {subprogram, "method_declaration constructor_declaration"},
                  {lambda, "lambda_expression"},
                  {parameters, "formal_parameters inferred_parameters"},
                  {parameter, "formal_parameter"},
                  {optional_parameter, "spread_parameter"},
                  {modifier, "modifiers"},
                  {declaration, "field_declaration local_variable_declaration"},
                  {declarator, "variable_declarator"},
                  {statement,
                   "*_statement local_variable_declaration catch_clause finally_clause "
                   "switch_block_statement_group switch_rule"},
                  {expression_statement, "expression_statement"},
                  {if_statement, "if_statement"},
                  {switch_statement, "switch_expression"},
                  {case_clause, "switch_block_statement_group switch_rule"},
                  {loop, "*for_statement while_statement do_statement"},
                  {while_loop, "while_statement"},
                  {do_loop, "do_statement"},
                  {counting_loop, "for_statement"},
                  {each_loop, "enhanced_for_statement"},
                  {return_statement, "return_statement"},
                  {break_statement, "break_statement"},
                  {continue_statement, "continue_statement"},
                  {try_statement, "try_statement try_with_resources_statement"},
                  {throw_statement, "throw_statement"},
                  {assert_statement, "assert_statement"},
                  {catch_clause, "catch_clause"},
                  {cast, "cast_expression"},
                  {assignment, "assignment_expression"},
                  {operation, "binary_expression"},
                  {unary, "unary_expression update_expression"},
                  {choice, "ternary_expression"},
                  {brackets, "parenthesized_expression"},
                  {call, "method_invocation"},
                  {creation, "object_creation_expression"},
                  {allocation, "*creation_expression"},
                  {arguments, "argument_list"},
                  {member, "field_access"},
                  {qualified_name, "generic_type"},
                  {reference, "method_reference"},
                  {subscript, "array_access"},
                  {name, "identifier"},
                  {type_name, "type_identifier"},
                  {keyword, "integral_type floating_point_type boolean_type void_type this super"},
                  {number, "*integer_literal *point_literal"},
                  {string, "string_literal"},
                  {quoted, "string_literal character_literal"},
                  {boolean, "true false"},
                  {null, "null_literal"},
                  {list, "array_initializer"}},
        .parts = {{Part::name, "name field generic_type:0"},
                  {Part::object, "object array"},
                  {Part::callee, "name type"},
                  {Part::arguments, "arguments"},
                  {Part::parameters, "parameters"},
                  {Part::body, "body consequence switch_rule:-1"},
                  {Part::condition, "condition"},
                  {Part::alternative, "alternative"},
                  {Part::target, "left variable_declarator:name enhanced_for_statement:name"},
                  {Part::value, "right value index"},
                  {Part::type, "type"}},
        .types = {{ValueType::nothing, "void"},
                  {ValueType::integer, "int|long|short|byte|Integer"},
                  {ValueType::decimal, "float|double"},
                  {ValueType::text, "String|char"},
                  {ValueType::truth, "[bB]oolean"},
                  {ValueType::collection,
                   R"((java\.util\.)?((Array|Linked)?List|Stack|Queue|(Array)?Deque|)"
                   "(Hash|Tree|Enum)?Set)( *<.*)?"},
                  {ValueType::dictionary, R"([\w.]*Map *<.*|(Hash)?Map)"}},
        .reads =
            R"(.+\.(next(Line|Int|Double|Boolean|Long|Float)?|readLine|readln)|System\.in\.read)",
        .prints = R"(((System\.)?(out|err)|IO)\.print(ln|f)?|System\.out\.format)",
        .exits = R"(System\.exit)",
        .opens =
            R"((java\.[\w.]+)?\.(File(Reader|Writer|InputStream|OutputStream)?|RandomAccessFile)|)"
            R"(([\w.]+\.)?Files\.(read\w+|write\w*|lines|new\w+))",
        .not_readers = R"((?s).*(Random|Iterator|iterator\(|\.nextInt\([^)]).*)",
        .library_objects = R"(System\..*|super.*)",
        .implicit_methods = "toString|equals|compareTo|hashCode",
        .maps = "map",
        .filters = "filter",
        .visits = "forEach",
        .equality = "equals",
        .length = R"(.*\.(length|size)(\(\))?)",
        .zeroed = R"(=newint\[COUNT\])",
        .parent_word = "super",
        .text_form = "toString",
        .abstract_class = R"([^{]*\b(abstract|interface)\s.*)",
        .record_class = R"([^{]*\brecord\s.*)",
        .print_statement = R"(System.out.println("TEXT");)",
        .loop_words = {"for", "while", "do"},
        .constant_words = {"final"},
        .preamble = R"((import|package)\b)",
        .class_opening = R"(((public|static|final|private)\s+)*class\s)",
        .continuation = R"(\}?\s*(else|catch|while\s*\(.*;))",
        .bare_lines =
            R"((break|continue|return( (true|false|\d+))?);?|\}? ?(else|try|do) ?\{?|case \S+:|)"
            R"((if|while) \(\S*\)|import [\w.*]+;?)",
        .joining_words = "if|else|while|for|return|int|boolean|void|static|public|new",
        .file_endings = "java",
        .editors_comments = "code application logic|nbfs:"};
}

class JavaSyntax : public syntax::Syntax {
public:
    JavaSyntax() : Syntax(java_table()) {}

    /// Since Java 21, `main` need not be static.
    void refine(syntax::Subprogram& found) const override {
        found.is_entry = lower(found.name) == "main";
    }
};

}  // namespace

const syntax::Syntax& java_syntax() {
    static const JavaSyntax syntax;
    return syntax;
}

}  // namespace grader::languages
