#include "grader/languages/python/repairs/repairs.hpp"

#include <fmt/format.h>

#include "grader/base/pattern.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages::python_mending {
namespace {

using mend::Draft;
using mend::Drafts;
using mend::Edits;
using mend::Slip;

std::vector<mend::Rewrite> rewrites() {
    const Slip elif{"else_if", "In Python, a further condition starts with `elif`."};
    const Slip header{"function_header", "A function's first line looks like `def name():`."};
    const Slip words{"foreign_operator", "Python spells these `and`, `or` and `not`."};
    const Slip joined{"joined_assignments",
                      "Each assignment is a statement of its own: give each its own line."};
    return {{R"(^(?:[Ee]lse ?[Ii]f|elsif|elf)\b)", "elif", elif},
            {R"(^else\s+([^:\s].*:)$)", "elif \\1", elif},
            {R"(^else\s*(\(.*:|\w+\s*[=!<>].*)$)", "elif \\1", elif},
            {R"(^elif\s*:)",
             "else:",
             {"else_if", "`elif` needs a condition. For every other case, use `else`."}},
            {R"(^((?i:end ?(?:if|while|for|def|function)))$)", "# \\1", mend::pseudocode()},
            {"^//",
             "#",
             {"comment_marker", "A comment starts with `#` in Python, and `//` elsewhere."}},
            {R"(^def\s+(\w+)\s*(:?)$)", "def \\1()\\2", header},
            {R"(^def\s+(\w+) (\w+)\s*\()", "def \\1_\\2(", header},
            {R"(^(?:define|function|procedure|sub)\s+(\w+\s*\())", "def \\1", header},
            {R"(^(\w+\(\):)$)", "def \\1", header},
            {R"(^(?:int|var|let|bool)\s+(\w+\s*=))",
             "\\1",
             {"foreign_word", "In Python, a variable needs no word before its name."}},
            {R"(\s*&&\s*)", " and ", words},
            {R"(\s*\|\|\s*)", " or ", words},
            {R"(!([\w(]))", "not \\1", words},
            {R"(^([\w.]+)\s*([+-])[+-];?$)",
             "\\1 \\2= 1",
             {"foreign_operator", "Python has no `++` or `--`: use `+= 1` or `-= 1`."}},
            {R"((^|:\s*|=\s*)(print|input)\s*(f?["'].*[^)]|f?["'].*\(.*|\w[^()=]*)$)",
             "\\1\\2(\\3)",
             {"missing_bracket", "What `print` and `input` show goes in brackets."}},
            {R"(^(\w+\s*=\s*[\w"'\x01]+)\s*(?:,| and )\s*(\w+\s*=[^=]))", "\\1; \\2", joined},
            {R"(^(\w+) and (\w+\s*=[^=]))", "\\1 = \\2", joined}};
}

class PythonRepairs : public mend::Repairs {
public:
    PythonRepairs()
        : Repairs(python_syntax(),
                  {.line_comment = "#",
                   .block_comments = false,
                   .triple_quotes = true,
                   .single_quotes_hold_text = true,
                   .vague_errors = true,
                   .known_words = "elif def and or not in import from global pass except print",
                   .declaring_words = "def",
                   .text_calls = "print|input",
                   .string_prefix = R"(\b(f|r|print)\s*)",
                   .rewrites = rewrites(),
                   .exit_statement = "exit()",
                   .empty_statement = "pass",
                   .never = "False"}) {}

    DamageMeter damage_meter() const override { return statement_meter(*this); }

    mend::Candidates candidates(const CodeLines& listing, const syntax::Outline& outline,
                                int faulty) const override {
        return mend::joined({line_candidates(listing, faulty),
                             exit_candidates(listing, outline, faulty),
                             indent_candidates(listing, faulty)});
    }

    Draft with_comparisons_mended(const Draft& draft, const std::string& mask) const override {
        static const RE2 test(R"(^(if|elif|while|return|assert)\b)");
        static const RE2 callee(R"(\w$)");
        static const RE2 keyword(R"(\b(if|elif|while|and|or|not|return)$)");
        const auto starts_arguments = [&](std::size_t open) {
            const std::string before = mask.substr(0, open);
            return partial_match(before, callee) && !partial_match(before, keyword);
        };
        return partial_match(mask, test) ? with_equals_doubled(draft, mask, ':', starts_arguments)
                                         : draft;
    }

    Drafts with_ending(const Draft& draft, const std::string& mask,
                       const std::string& /*next*/) const override {
        static const RE2 header(
            R"(^(if|elif|else|while|for|def|class|try|except|finally|with|match|case)\b)");
        const std::string& code = draft.code;
        const std::string bare = code.substr(0, code.size() - 1);
        if (!partial_match(mask, header)) {
            return mask.ends_with(':') || mask.ends_with('.')
                       ? Drafts{draft.then(
                             bare,
                             {"stray_mark", "The last mark on this line does not belong there."})}
                       : Drafts{};
        }
        const Slip slip{"missing_colon", "A line that starts a block must end with a colon (`:`)."};
        if (mask.ends_with(':')) {
            return {};
        }
        Drafts drafts = {draft.then((mask.ends_with(';') ? bare : code) + ":", slip)};
        for (std::size_t at = mask.find(' '); at != std::string::npos;
             at = mask.find(' ', at + 1)) {
            drafts.push_back(draft.then(std::string(code).insert(at, ":"), slip));
        }
        return drafts;
    }

    std::vector<mend::Finder> finders() const override {
        return {names_in_wrong_case,     methods_never_called,  mend::idle_comparisons,
                mend::bare_alternatives, mend::local_copies,    calls_above_definitions,
                missing_imports,         inputs_never_converted};
    }

    std::string compared_with_each(std::string_view left, std::string_view sign,
                                   Strings values) const override {
        return fmt::format("{} {} ({})", left, sign == "==" ? "in" : "not in", join(values, ", "));
    }

    bool is_written(const Node& name) const override { return is_binding(name); }

    void share_variables(const Subject& subject, const syntax::Subprogram& writer,
                         const Strings& names, mend::Fix& fix) const override {
        const bool nested = writer.parent != nullptr &&
                            usage_of(subject, writer.parent, names.front()).local != nullptr;
        const std::string statement = (nested ? "nonlocal " : "global ") + join(names, ", ");
        fix.slip.explanation += fmt::format(" Start `{}` with `{}`.", writer.name, statement);
        fix.shown = false;
        const Node first = writer.body.child(0);
        if (first.is("expression_statement") && first.child(0).is("string")) {
            fix.edits.push_back(inserting(first.end(), "; " + statement));
        } else if (is_simple_statement(first)) {
            fix.edits.push_back(inserting(first.begin(), statement + "; "));
        } else if (nested) {
            fix.edits.clear();
        } else {
            // No line has room for the statement, and adding one would renumber the rest.
            for (const std::string& name : names) {
                for (const Node& write : usage_of(subject, &writer, name).writes) {
                    fix.edits.push_back(replacing(write, fmt::format("globals()['{}']", name)));
                }
            }
        }
    }

private:
    Edits silenced(const syntax::Outline& /*outline*/, const Node& statement) const override {
        const bool acts = statement.is(
            {"expression_statement", "return_statement", "break_statement", "continue_statement",
             "assert_statement", "raise_statement", "import_statement", "import_from_statement"});
        return acts ? Edits{replaced(statement, "pass")} : Edits();
    }

    Edits run_once(const Node& loop) const override {
        if (const Node condition = loop.field("condition")) {
            return {{loop.begin(), condition.begin(), "for _ in [0] if ("},
                    inserting(condition.end(), ") else []")};
        }
        const Node values = loop.field("right");
        return {inserting(values.begin(), " __import__('itertools').islice(("),
                inserting(values.end(), "), 1)")};
    }

    /// Line ends can be kept only inside brackets.
    syntax::Edit replaced(const Node& node, std::string text) const override {
        const std::string ends(static_cast<std::size_t>(node.last_line() - node.line()), '\n');
        return {node.begin(), node.end(),
                ends.empty() ? text : "(" + (text == "pass" ? "" : text) + ends + ")"};
    }
};

}  // namespace
}  // namespace grader::languages::python_mending

const grader::mend::Repairs& grader::languages::python_repairs() {
    static const python_mending::PythonRepairs repairs;
    return repairs;
}
