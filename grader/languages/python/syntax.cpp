
#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/languages/python/python.hpp"
#include "grader/syntax/classes.hpp"

extern "C" const TSLanguage* tree_sitter_python();

namespace grader::languages {
namespace {

syntax::SyntaxTable python_table() {
    using enum syntax::Role;
    using syntax::Part;
    using syntax::ValueType;
    return {
        .parser = tree_sitter_python(),
        .roles = {{comment, "comment"},
                  {file, "module"},
                  {block, "block"},
                  {wrapper, "decorated_definition"},
                  {import, "import_statement import_from_statement"},
                  {filler, "pass_statement decorator *_separator line_continuation"},
                  {class_definition, "class_definition"},
                  {parents, "argument_list"},
                  {subprogram, "function_definition"},
                  {lambda, "lambda"},
                  {parameters, "parameters lambda_parameters"},
                  {parameter, "*default_parameter"},
                  {optional_parameter, "dictionary_splat_pattern"},
                  {rest_parameter, "list_splat_pattern"},
                  {scope_statement, "global_statement nonlocal_statement"},
                  {global_statement, "global_statement"},
                  {statement,
                   "*_statement *_definition else_clause except_clause finally_clause case_clause"},
                  {expression_statement, "expression_statement"},
                  {if_statement, "if_statement elif_clause"},
                  {else_clause, "else_clause"},
                  {switch_statement, "match_statement"},
                  {case_clause, "case_clause"},
                  {loop, "for_statement while_statement"},
                  {while_loop, "while_statement"},
                  {each_loop, "for_statement for_in_clause"},
                  {return_statement, "return_statement"},
                  {break_statement, "break_statement"},
                  {continue_statement, "continue_statement"},
                  {try_statement, "try_statement"},
                  {throw_statement, "raise_statement"},
                  {assert_statement, "assert_statement"},
                  {catch_clause, "except_clause"},
                  {assignment, "*assignment"},
                  {operation, "binary_operator boolean_operator comparison_operator"},
                  {unary, "unary_operator not_operator"},
                  {choice, "conditional_expression if_clause"},
                  {brackets, "parenthesized_expression"},
                  {call, "call"},
                  {arguments, "argument_list"},
                  {named_argument, "keyword_argument"},
                  {member, "attribute"},
                  {reference, "decorator"},
                  {subscript, "subscript"},
                  {index, "slice"},
                  {name, "identifier"},
                  {number, "integer float"},
                  {string, "string"},
                  {docstring, "string"},
                  {quoted, "string concatenated_string"},
                  {interpolation, "interpolation"},
                  {boolean, "true false"},
                  {null, "none"},
                  {list, "list set list_comprehension"},
                  {tuple, "tuple expression_list"},
                  {dictionary, "dictionary dictionary_comprehension"},
                  {comprehension, "*_comprehension generator_expression"},
                  {pair, "pair"},
                  {targets, "pattern_list tuple_pattern list_pattern"}},
        .parts = {{Part::name, "name attribute"},
                  {Part::object, "object subscript:value"},
                  {Part::callee, "function"},
                  {Part::arguments, "arguments"},
                  {Part::parameters, "parameters"},
                  {Part::body, "body consequence"},
                  {Part::condition, "condition subject conditional_expression:1 if_clause:0"},
                  {Part::alternative, "alternative"},
                  {Part::target, "left key keyword_argument:name"},
                  {Part::value, "right subscript value"},
                  {Part::type, "type return_type"}},
        .types = {{ValueType::integer, "int"},
                  {ValueType::decimal, "float"},
                  {ValueType::text, "str"},
                  {ValueType::truth, "bool"},
                  {ValueType::collection,
                   R"((collections\.)?deque|(list|set)(\[.*)?|(List|Set)\[.*)"},
                  {ValueType::dictionary, R"(dict(\.fromkeys)?|[dD]ict\[.*)"}},
        .reads = R"(\.(raw_)?input|(sys\.)?stdin\.read\w*|.*\.(getch|getwch|getpass))",
        .prints = R"(\.print|.*\.pprint|(sys\.)?std(out|err)\.write|)"
                  R"((?is:.*log.*)\.(debug|info|warning|error|critical))",
        .exits = R"((sys|os)?\.(_?exit|quit|abort|SystemExit))",
        .opens =
            R"((io|codecs|os)?\.open|(?s:.*)\.(open|(read|write)_(text|bytes)|(read|to)_csv|loadtxt))",
        .test_runners = R"(unittest.*|pytest\.\w+)",
        .library_objects = "super.*",
        .implicit_methods = R"(__\w+__)",
        .maps = "map",
        .filters = "filter",
        .visits = "key",
        .length = R"(len\(.*)",
        .filled = R"(\[VALUE\]\*(COUNT|len)|fromkeys\(.*,VALUE\)|[:\[]VALUEfor\w+in)",
        .parent_word = R"(super(\(.*\))?)",
        .text_form = "__(str|repr)__",
        .abstract_class =
            R"([^:]*\bABC(Meta)?\b.*|.*\n\s*(@(abc\.)?abstractmethod|raise NotImplementedError).*)",
        .record_class =
            R"((@[^\n]*\n\s*)*@(dataclasses\.)?dataclass.*|class \w+\((typing\.)?NamedTuple\).*)",
        .print_statement = R"(print("TEXT"))",
        .loop_words = {"for", "while"},
        .defining_words = {"def"},
        .self = "self",
        .spellings = {{"True", "true"}, {"False", "false"}, {"None", "null"}},
        .preamble = R"((import|from)\b)",
        .class_opening = R"(class\s)",
        .continuation = "else|elif|except",
        .bare_lines = R"(pass|break|continue|(else|try) ?:?|return( ([Tt]rue|[Ff]alse|None|\d+))?|)"
                      R"(import [\w.*]+|from \S+ import .*|global \w+(, ?\w+)+|print 0.*|)"
                      R"((if|elif|while) (not )?\w+:( break)?|for \w+ in \S+:|case \S+:|)"
                      R"((print|input|if|while) \(\S*( ?[,+] ?\S+)*\):?)",
        .joining_words = "if|elif|else|while|for|in|is|and|or|not|def|return|int|bool",
        .file_endings = "py",
        .editors_comments = R"(sample python script|^In\[ *\d*\]:$|coding[:=]|^noqa|)"
                            R"(^(type|pylint|fmt|pragma)\s*:|^_(summary|description)_$)",
        .undeclared = syntax::Undeclared::local,
        .is_script = true,
        .blocks_are_indented = true,
        .names_have_underscores = true};
}

/// Where the indented lines under a header end.
std::size_t end_of_suite(std::string_view text, std::size_t header, std::size_t column) {
    std::size_t end = std::min(text.find('\n', header), text.size());
    for (std::size_t at = end; at < text.size();) {
        const std::size_t next = std::min(text.find('\n', at + 1), text.size());
        const std::string_view line = text.substr(at + 1, next - at - 1);
        const std::size_t indent = line.find_first_not_of(" \t\r");
        if (indent != std::string_view::npos && line[indent] != '#') {
            if (indent <= column) {
                break;
            }
            end = next;
        }
        at = next;
    }
    return end;
}

class PythonSyntax : public syntax::Syntax {
public:
    PythonSyntax() : Syntax(python_table()) {}

    void refine(syntax::Subprogram& found) const override {
        const syntax::Node above = found.node.parent();
        const syntax::Node outer = above.is("decorated_definition") ? above : found.node;
        const std::string_view decorators =
            outer.text().substr(0, found.node.begin() - outer.begin());
        const bool method = found.owner_node && outer.parent().parent() == found.owner_node;
        found.is_static = !method || contains(decorators, "staticmethod") ||
                          contains(decorators, "classmethod") || found.parameters.empty();
        if (method && !contains(decorators, "staticmethod") && !found.parameters.empty()) {
            found.parameters.erase(found.parameters.begin());
        }
        found.is_constructor = found.name == "__init__";
        found.is_implicit = found.is_implicit || decorators.starts_with("@property");
    }

    void refine_member(syntax::Member& member, const syntax::Class& /*owner*/) const override {
        member.is_private = member.name.starts_with('_') && !member.name.ends_with("__");
        const syntax::Node above = member.declaration.parent();
        if (above.is("decorated_definition") &&
            syntax::matches(above.child(0).text(), R"(@(property|\w+\.setter)\s*)")) {
            member.kind = syntax::Member::Kind::property;
        }
    }

    void add_broken(const syntax::Tree& tree,
                    std::vector<syntax::Subprogram>& found) const override {
        static const RE2 definition(R"([ \t]*[Dd]ef[ \t]+)");
        static const RE2 no_parameters(R"(^\s*(\(\s*(self\s*)?(\)|:|\n)|:|\n))");
        const std::string_view text = tree.text();
        for (const syntax::Node& name : identifiers(tree.root())) {
            const auto column = static_cast<std::size_t>(name.column());
            const std::string_view before = text.substr(name.begin() - column, column);
            if (!full_match(before, definition) ||
                std::ranges::count(found, name, &syntax::Subprogram::name_node) > 0) {
                continue;
            }
            syntax::Subprogram broken;
            broken.name = name.text();
            broken.node = broken.name_node = name;
            broken.is_static = true;
            broken.is_entry = lower(broken.name) == "main";
            const std::size_t indent = before.find_first_not_of(" \t");
            broken.begin = name.begin() - column + indent;
            broken.end = end_of_suite(text, name.begin(), indent);
            const std::string_view rest = text.substr(name.end());
            if (!partial_match(rest, no_parameters)) {
                for (const std::string& part :
                     split(rest.substr(0, rest.find_first_of("):\n")), ',')) {
                    broken.parameters.push_back(
                        {std::string(trim(replace_all(part, "(", ""))), "", syntax::Node(), false});
                }
            }
            found.push_back(std::move(broken));
        }
        std::ranges::stable_sort(found, {}, &syntax::Subprogram::begin);
    }

    bool has_effect(const syntax::Node& node, syntax::Effect effect) const override {
        return effect == syntax::Effect::prints
                   ? node.is("print_statement")
                   : effect == syntax::Effect::exits && node.is("raise_statement") &&
                         node.child(0).text() == "SystemExit";
    }

    syntax::Node documented_trial(const syntax::Outline& outline,
                                  const std::string& subprogram) const override {
        const auto run = std::ranges::find(outline.calls(), "testmod", &syntax::Call::name);
        const auto is_example = [&](const std::string& line) {
            return trim(line).starts_with(">>>") && contains(line, subprogram + "(");
        };
        return run != outline.calls().end() &&
                       std::ranges::any_of(lines_of(outline.tree().text()), is_example)
                   ? run->node
                   : syntax::Node();
    }
};

}  // namespace

const syntax::Syntax& python_syntax() {
    static const PythonSyntax syntax;
    return syntax;
}

}  // namespace grader::languages
