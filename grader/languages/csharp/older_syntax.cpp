#include "grader/languages/csharp/rewrites.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/csharp/csharp.hpp"

namespace grader::languages {
namespace {

using syntax::Node;

const std::string empty_collection = "[GraderNothing]";

class SyntaxRewriter {
public:
    explicit SyntaxRewriter(const Strings& value_types) : value_types_(value_types) {}

    std::string rewrite(const std::string& code) {
        const syntax::Tree tree(csharp_syntax(), code);
        for (const Node& node : tree.root().descendants()) {
            rewrite_nullability(node);
            rewrite_creation(node);
            rewrite_scope(node, code.size());
        }
        return syntax::apply_edits(code, edits_);
    }

private:
    void drop_last_letter(const Node& node) { edits_.push_back({node.end() - 1, node.end(), ""}); }

    void rewrite_nullability(const Node& node) {
        if (node.is("nullable_type")) {
            const Node type = node.child(0);
            const bool is_value =
                type.is("tuple_type") || is_among(type.text(), value_types_) ||
                (type.is("predefined_type") && type.text() != "string" && type.text() != "object");
            if (!is_value) {
                drop_last_letter(node);
            }
        } else if (node.is("postfix_unary_expression") && node.text().ends_with('!')) {
            drop_last_letter(node);
        } else if (node.is("is_pattern_expression") && node.field("pattern").text() == "not null") {
            edits_.push_back({node.field("expression").end(), node.end(), " != null"});
        } else if (node.field("operator").text() == R"(??=)" &&
                   node.field("left").is("identifier")) {
            edits_.push_back(replacing(node.field("operator"),
                                       "= " + std::string(node.field("left").text()) + " ??"));
        } else if (node.is("preproc_nullable")) {
            edits_.push_back(replacing(node, ""));
        }
    }

    void rewrite_creation(const Node& node) {
        if (node.is("implicit_object_creation_expression")) {
            edits_.push_back(inserting(node.begin() + 3, " " + target_type(node)));
        } else if (node.is("element_binding_expression") && !contains(node.text(), "..")) {
            // The grammar's name for a collection, `[1, 2]`.
            if (const std::string type = target_type(node); !type.empty()) {
                const bool is_empty = node.text() == empty_collection;
                edits_.push_back({node.begin(), is_empty ? node.end() - 1 : node.begin() + 1,
                                  "new " + type + " {"});
                edits_.push_back({node.end() - 1, node.end(), "}"});
            }
        }
    }

    void rewrite_scope(const Node& node, std::size_t end_of_file) {
        if (node.is("file_scoped_namespace_declaration")) {
            const std::size_t semicolon = node.text().find(';');
            if (semicolon != std::string_view::npos) {
                edits_.push_back({node.begin() + semicolon, node.begin() + semicolon + 1, " {"});
                edits_.push_back(inserting(end_of_file, "\n}\n"));
            }
        }
    }

    const Strings& value_types_;
    std::vector<syntax::Edit> edits_;
};

}  // namespace

std::string target_type(const Node& value) {
    const Node parent = value.parent();
    Node type;
    if (parent.is("variable_declarator")) {
        type = parent.parent().field("type");
    } else if (parent.is("property_declaration")) {
        type = parent.field("type");
    } else if (parent.is({"return_statement", "arrow_expression_clause"})) {
        const Node owner = value.enclosing({"method_declaration", "local_function_statement",
                                            "property_declaration", "lambda_expression"});
        type = owner.field("returns") ? owner.field("returns") : owner.field("type");
    } else if (parent.is("assignment_expression")) {
        const Node scope = value.enclosing({"compilation_unit"});
        for (const Node& declarator : scope.find({"variable_declarator"})) {
            if (declarator.field("name").text() == parent.field("left").text()) {
                const Node found = declarator.parent().field("type");
                if (type && type.text() != found.text()) {
                    return "";
                }
                type = found;
            }
        }
    }
    std::string text(type.is("implicit_type") ? "" : type.text());
    return text.ends_with('?') ? text.substr(0, text.size() - 1) : text;
}

std::string readable_by_grammar(std::string code) {
    static const RE2 empty(R"((?m)^((?:[^"\n]|"[^"\n]*")*?(?:[=(,?]|=>|return) ?)\[\]( *[;,)]))");
    RE2::GlobalReplace(&code, empty, "\\1" + empty_collection + "\\2");
    return code;
}

std::string as_written(const std::string& code) {
    return replace_all(code, empty_collection, "[]");
}

Files in_older_csharp(Files files) {
    static const RE2 value_type(R"(\b(?:enum|struct)\s+(\w+))");
    Strings value_types{"DateTime", "TimeSpan", "ConsoleKey", "ConsoleKeyInfo", "ConsoleColor",
                        "Guid",     "Int32",    "Int64",      "Double",         "Boolean",
                        "Char",     "Decimal",  "BigInteger"};
    for (const File& file : files) {
        std::ranges::copy(all_matches(bare_code(file.content), value_type),
                          std::back_inserter(value_types));
    }
    for (File& file : files) {
        file.content = SyntaxRewriter(value_types).rewrite(readable_by_grammar(file.content));
    }
    return files;
}

}  // namespace grader::languages
