#include "grader/program/mend/knock_out.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "grader/base/text.hpp"

namespace grader::mend {
namespace {

using syntax::Node;

class KnockOut {
public:
    KnockOut(const syntax::Outline& outline, int line)
        : outline_(outline), python_(outline.tree().grammar() == syntax::Grammar::python) {
        for (const Node& node : outline.tree().root().descendants()) {
            if (node.line() <= line && line <= node.last_line()) {
                visit(node, line);
            }
        }
    }

    std::vector<syntax::Edit> take() { return std::move(edits_); }

private:
    void visit(const Node& node, int line) {
        const Node condition = node.field("condition");
        const bool in_header =
            line == node.line() || (condition.line() <= line && line <= condition.last_line());
        if (node.is({"if_statement", "elif_clause", "do_statement"}) && in_header) {
            falsify(condition);
        } else if (node.is({"while_statement", "for_statement", "for_range_loop",
                            "enhanced_for_statement", "foreach_statement"}) &&
                   in_header) {
            run_once(node);
        } else if (node.is({"else_clause", "case_clause", "case_statement", "switch_section",
                            "switch_block_statement_group"}) &&
                   line == node.line() && !node.child(0).is("if_statement")) {
            for (const Node& statement : node.find({"expression_statement"})) {
                silence(statement);
            }
        } else {
            silence(node);
        }
    }

    void silence(const Node& node) {
        if (python_) {
            if (node.is({"expression_statement", "return_statement", "break_statement",
                         "continue_statement", "assert_statement", "raise_statement",
                         "import_statement", "import_from_statement"})) {
                replace(node, "pass", true);
            }
        } else if (node.is("expression_statement") && node.text() != ";") {
            silence_expression(node);
        } else if (node.is({"declaration", "field_declaration", "local_variable_declaration",
                            "local_declaration_statement"}) &&
                   !node.parent().is("for_statement")) {
            spoil_values(node);
        } else if (node.is("return_statement")) {
            spoil_result(node);
        } else if (node.is({"break_statement", "continue_statement"}) &&
                   !node.parent().is(
                       {"switch_section", "case_statement", "switch_block_statement_group"})) {
            replace(node, "{}");
        }
    }

    /// Java and C# refuse a local that may be read before it is set.
    void silence_expression(const Node& statement) {
        const Node assignment = statement.child(0);
        const auto unset =
            std::ranges::find_if(outline_.variables(), [&](const syntax::Variable& variable) {
                return assignment.is("assignment_expression") &&
                       variable.name == assignment.child(0).text() &&
                       variable.inside == outline_.enclosing(statement) && !variable.value;
            });
        if (unset == outline_.variables().end()) {
            replace(statement, "{}");
        } else if (const auto value = useless_value(unset->type, assignment.field("right"))) {
            replace(assignment.field("right"), *value);
        }
    }

    void spoil_values(const Node& declaration) {
        for (const syntax::Variable& variable : outline_.variables()) {
            const auto value = useless_value(variable.type, variable.value);
            if (variable.declaration == declaration && variable.value && value) {
                replace(variable.value, *value);
            }
        }
    }

    void spoil_result(const Node& statement) {
        const syntax::Subprogram* inside = outline_.enclosing(statement);
        if (!statement.child(0)) {
            replace(statement, "{}");
        } else if (inside != nullptr && !inside->is_entry) {
            if (const auto value = useless_value(inside->return_type, statement.child(0))) {
                replace(statement.child(0), *value);
            }
        }
    }

    static std::optional<std::string> useless_value(const std::string& type, const Node& value) {
        static const RE2 text("(std::)?[sS]tring\\??");
        static const RE2 reads_text(R"(.*\b(ReadLine|nextLine|next)\(.*)");
        const bool inferred = type == "var" || type == "auto";
        if (RE2::FullMatch(type, text) ||
            (type == "var" &&
             (syntax::is_string(value) || RE2::FullMatch(value.text(), reads_text)))) {
            return "\"\"";
        }
        if (type == "bool" || type == "boolean") {
            return value.text() == "false" ? "true" : "false";
        }
        if (type == "int" || type == "long" || type == "short" ||
            (inferred && syntax::is_integer(value))) {
            return "-1";
        }
        return std::nullopt;
    }

    void falsify(const Node& condition) {
        // Java and C# treat a constant condition's branch as unreachable.
        const char* never =
            outline_.tree().grammar() == syntax::Grammar::cpp ? "0" : "\"\".equals(null)";
        if (outline_.tree().grammar() == syntax::Grammar::csharp) {
            never = "\"\".Equals(null)";
        }
        replace(syntax::unbracketed(condition), python_ ? "False" : never, python_);
    }

    void run_once(const Node& loop) {
        const Node body = loop.field("body");
        if (python_ && loop.is("while_statement")) {
            const Node condition = loop.field("condition");
            edits_.push_back({loop.begin(), condition.begin(), "for _ in [0] if ("});
            edits_.push_back({condition.end(), condition.end(), ") else []"});
        } else if (python_) {
            const Node values = loop.field("right");
            edits_.push_back({values.begin(), values.begin(), " __import__('itertools').islice(("});
            edits_.push_back({values.end(), values.end(), "), 1)"});
        } else {
            // `continue` now ends the round, and a body that ends in `return` stays legal.
            const bool cpp = outline_.tree().grammar() == syntax::Grammar::cpp;
            edits_.push_back({body.begin(), body.begin(), cpp ? "{ do " : "{ do { if (true) "});
            edits_.push_back({body.end(), body.end(),
                              cpp ? " while (0); break; }" : " } while (false); break; }"});
        }
    }

    /// Line ends are kept, and Python needs them inside brackets.
    void replace(const Node& node, std::string text, bool bracket_line_ends = false) {
        for (int line = node.line(); line < node.last_line(); ++line) {
            text = bracket_line_ends ? (text == "pass" ? "(\n)" : "(" + text + "\n)") : text + "\n";
        }
        edits_.push_back({node.begin(), node.end(), std::move(text)});
    }

    const syntax::Outline& outline_;
    bool python_;
    std::vector<syntax::Edit> edits_;
};

}  // namespace

std::vector<syntax::Edit> knock_out(const syntax::Outline& outline, int line) {
    return KnockOut(outline, line).take();
}

}  // namespace grader::mend
