#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/csharp/rewrites.hpp"
#include "grader/syntax/nodes.hpp"

namespace grader::languages {
namespace {

using syntax::Node;

bool is_in_inner_function(const Node& node) {
    return static_cast<bool>(node.enclosing(
        {"local_function_statement", "lambda_expression", "anonymous_method_expression"}));
}

std::optional<std::string> usual_result(const Node& call) {
    static const std::map<std::string_view, std::string> results{
        {"Split", "string[]"},  {"ToCharArray", "char[]"}, {"ToInt32", "int"},
        {"ToDouble", "double"}, {"ToString", "string"},    {"ReadAllLines", "string[]"}};
    const auto found = results.find(call.field("function").field("name").text());
    return found == results.end() ? std::nullopt : std::optional(found->second);
}

/// The type of `var`, where the value shows it. `dynamic` leaves the rest until the program runs.
std::string inferred_type(const Node& value) {
    static const RE2 text(
        R"((?s)^[$@]*".*"$|^Console\.ReadLine\(\)(?:\s*\?\?.*|\??\.(?:ToLower|ToUpper|Trim)\(\))*$)");
    static const RE2 parsed(R"((?s)^(int|long|double|float|decimal|bool)\.Parse\([^+*/-]*\)$)");
    std::string type;
    if (value.is({"object_creation_expression", "cast_expression"})) {
        return std::string(value.field("type").text());
    }
    if (value.is("array_creation_expression")) {
        static const RE2 size(R"(([\[,])[^\[\],]+)");
        type = value.field("type").field("rank").text();
        RE2::GlobalReplace(&type, size, "\\1");
        const std::string element(value.field("type").field("type").text());
        return contains(element, "[") ? "dynamic" : element + type;
    }
    if (value.is("implicit_array_creation_expression")) {
        type = inferred_type(value.child(0).child(0));
        return type == "dynamic" ? type : type + "[]";
    }
    if (value.is("integer_literal") && value.text().size() < 10 && parse_number(value.text())) {
        return "int";
    }
    if (value.is("real_literal") && parse_number(value.text())) {
        return "double";
    }
    if (value.is({"boolean_literal", "character_literal"})) {
        return value.is("boolean_literal") ? "bool" : "char";
    }
    if (const auto known = usual_result(value)) {
        return *known;
    }
    if (partial_match(value.text(), parsed, &type)) {
        return type;
    }
    return !value.is("conditional_expression") && !contains(value.text(), "==") &&
                   partial_match(value.text(), text)
               ? "string"
               : "dynamic";
}

/// Moves the local functions out of one method.
class Lifter {
public:
    Lifter(const Node& method, std::vector<syntax::Edit>& edits) : method_(method), edits_(edits) {}

    void lift() {
        std::vector<Node> functions = method_.find({"local_function_statement"});
        std::erase_if(functions, is_in_inner_function);
        if (functions.empty()) {
            return;
        }
        for (const Node& function : functions) {
            const bool needs_static =
                has_modifier(method_, "static") && !has_modifier(function, "static");
            add_member(function.line(),
                       (needs_static ? "static " : "") + std::string(function.text()));
            edits_.push_back(replacing(function, ""));
        }
        // Any other method may be running more than once, so its variables cannot be shared.
        if (method_.field("name").text() == "Main") {
            for (const Node& statement : method_.find({"local_declaration_statement"})) {
                if (!is_in_inner_function(statement) && is_captured(statement, functions)) {
                    lift_variables(statement);
                }
            }
        }
        edits_.push_back(
            inserting(method_.end(), fmt::format("{}\n#line {}\n", members_, method_.last_line())));
    }

private:
    void add_member(int line, const std::string& text) {
        members_ += fmt::format("\n#line {}\n{}", line, text);
    }

    static bool is_captured(const Node& statement, const std::vector<Node>& functions) {
        std::set<std::string_view> names;
        for (const Node& declarator : statement.find({"variable_declarator"})) {
            names.insert(declarator.field("name").text());
        }
        return std::ranges::any_of(functions, [&](const Node& function) {
            return statement.parent().contains(function) &&
                   std::ranges::any_of(function.find({"identifier"}), [&](const Node& word) {
                       return names.contains(word.text());
                   });
        });
    }

    void lift_variables(const Node& statement) {
        if (has_modifier(statement, "const")) {
            add_member(statement.line(), std::string(statement.text()));
            edits_.push_back(replacing(statement, ""));
            return;
        }
        const Node declaration = statement.children().back();
        std::string assignments;
        for (const Node& declarator : declaration.children()) {
            if (!declarator.is("variable_declarator")) {
                continue;
            }
            const Node value = declarator.child(1);
            const Node written = declaration.field("type");
            const std::string type =
                written.is("implicit_type") ? inferred_type(value) : std::string(written.text());
            const std::string_view name = declarator.field("name").text();
            add_member(statement.line(), fmt::format("static {} {};", type, name));
            if (value) {
                assignments += fmt::format("{} = {}{};", name,
                                           value.is("initializer_expression") ? "new " + type : "",
                                           value.text());
            }
        }
        edits_.push_back(replacing(statement, assignments));
    }

    Node method_;
    std::vector<syntax::Edit>& edits_;
    std::string members_;
};

}  // namespace

std::string with_main_method(const std::string& code) {
    static const RE2 own_main(R"(\bstatic\s[^;(){}]*\bMain\s*\()");
    const syntax::Tree tree(csharp_syntax(), code);
    const std::vector<Node> statements = tree.root().find({"global_statement"});
    // A stray brace can make the rest of an ordinary program look like top-level statements.
    if (statements.empty() ||
        (tree.root().has_error() && partial_match(bare_code(code), own_main))) {
        return code;
    }
    bool returns_status = false;
    bool awaits = false;
    for (const Node& statement : statements) {
        for (const Node& node : statement.find({"return_statement", "await_expression"})) {
            if (!is_in_inner_function(node)) {
                awaits = awaits || node.is("await_expression");
                returns_status = returns_status || (node.is("return_statement") && node.child(0));
            }
        }
    }
    const std::string plain = returns_status ? "int" : "void";
    const std::string task = returns_status ? "async Task<int>" : "async Task";
    const std::string start = fmt::format(
        "{} {{ static {} Main(string[] args) {{ ",
        contains(code, "partial class Program") ? "partial class Program" : "class GraderProgram",
        awaits ? task : plain);
    // With a syntax error, the last statement may not have been recognised as one.
    std::size_t end = code.size();
    for (const Node& node : tree.root().children()) {
        if (node.begin() >= statements.back().end() && node.type().ends_with("_declaration")) {
            end = std::min(end, node.begin());
        }
    }
    const std::string finish =
        std::string(end == code.size() ? "\n" : "") + (returns_status ? "return 0; }} " : "}} ");
    return syntax::apply_edits(
        code, {inserting(statements.front().begin(), start), inserting(end, finish)});
}

std::string without_async_main(const std::string& code) {
    static const RE2 header(
        R"(((?:static +async|async +static) +[\w.]*Task(<int>)? +)Main *\(([^)\n]*)\))");
    std::string start;
    std::string status;
    std::string parameters;
    std::string plain = code;
    if (partial_match(code, header, &start, &status, &parameters)) {
        RE2::Replace(
            &plain, header,
            fmt::format("static {} Main(string[] words) => "
                        "GraderAsyncMain({}).GetAwaiter().GetResult(); \\1GraderAsyncMain(\\3)",
                        status.empty() ? "void" : "int", trim(parameters).empty() ? "" : "words"));
    }
    return plain;
}

std::string without_local_functions(const std::string& code) {
    const syntax::Tree tree(csharp_syntax(), code);
    std::vector<syntax::Edit> edits;
    for (const Node& method : tree.root().find({"method_declaration", "constructor_declaration"})) {
        Lifter(method, edits).lift();
    }
    return syntax::apply_edits(code, edits);
}

}  // namespace grader::languages
