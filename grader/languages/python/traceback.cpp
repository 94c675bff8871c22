
#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/python/python.hpp"
#include "grader/sandbox/isolation.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::languages {
namespace {

struct Traceback {
    std::string error;
    std::vector<Diagnostic> calls;  ///< Innermost first.
};

constexpr Advice python_advice("python/assets/advice.txt");

Traceback read_traceback(std::string_view report) {
    static const RE2 frame(R"re(  File "(.*)", line (\d+)(?:, in (.*))?)re");
    Traceback traceback;
    for (const std::string& line : lines_of(valid_utf8(report))) {
        Diagnostic call;
        if (full_match(line, frame, &call.file, &call.line, &call.text)) {
            call.text = call.text == "<module>" ? "" : call.text;
            traceback.calls.push_back(call);
        } else if (!line.empty() && !line.starts_with(' ') && !line.starts_with("Traceback (")) {
            traceback.error = line;
            break;
        }
    }
    std::ranges::reverse(traceback.calls);
    return traceback;
}

/// Python 3.12 lets the braces of an f-string hold its own quotes, backslashes and line ends.
bool is_newer_string(const syntax::Node& string) {
    const std::string start = lower(string.child(0).text());
    const std::size_t quote = std::min(start.find_first_of("'\""), start.size());
    return std::ranges::any_of(string.find({"interpolation"}), [&](const syntax::Node& braces) {
        return contains(braces.text(), start.substr(quote)) ||
               braces.text().find_first_of("\\\n") != std::string::npos;
    });
}

bool is_newer_syntax(const syntax::Node& node) {
    static const RE2 bare_list(R"(^except\s+[\w.]+(\s*,\s*[A-Z][\w.]*)+\s*:)");
    if (node.has_error()) {
        return false;
    }
    return (node.is("string") && is_newer_string(node)) ||
           (node.is("type_alias_statement") &&
            node.field("left").child(0).is({"identifier", "generic_type"})) ||
           (node.is("type_parameter") && !node.parent().is("generic_type")) ||
           (node.is("except_clause") && partial_match(node.text(), bare_list));
}

/// One `print` without brackets is a slip. Several, and none with, are another language.
bool prints_only_as_python_2(const syntax::Tree& tree) {
    return tree.root().find({"print_statement"}).size() > 2 && !contains(tree.text(), "print(");
}

std::optional<std::string> syntax_we_lack(const Traceback& traceback, const Sources& sources) {
    if (traceback.calls.empty()) {
        return std::nullopt;
    }
    const auto line = source_line(sources, traceback.calls[0].file, traceback.calls[0].line);
    const File* file = line ? file_at(sources.files, line->file) : nullptr;
    if (!line || file == nullptr) {
        return std::nullopt;
    }
    const syntax::Tree tree(python_syntax(), file->content);
    if (contains(traceback.error, "Missing parentheses in call to 'print'") &&
        (contains(file->content, "raw_input(") || prints_only_as_python_2(tree)) &&
        !tree.root().has_error()) {
        return "Python 2";
    }
    static const RE2 template_string(R"(^[^"'#]*[=(,] *t("[^"]*\{[^"]*"|'[^']*\{[^']*'))");
    if (partial_match(line->text, template_string)) {
        return "a template string, from a newer Python than the one installed";
    }
    for (const syntax::Node& node : tree.root().descendants()) {
        const int last = node.is("except_clause") ? node.line() : node.last_line();
        if (node.line() <= line->number && line->number <= last && is_newer_syntax(node)) {
            return "syntax from a newer Python than the one installed";
        }
    }
    return std::nullopt;
}

std::optional<std::string> module_we_lack(const std::string& module, const Sources& sources) {
    static const Strings well_known = word_list("python/assets/modules.txt");
    Strings known = well_known;
    for (const File& file : sources.files) {
        if (extension_of(file.path) == ".py" && file.path != sources.main_file) {
            known.push_back(stem_of(file.path));
        }
    }
    if (is_misspelling(module, known)) {
        return std::nullopt;
    }
    return "the module `" + module + "`, which is not installed";
}

/// Shared memory, links and signals to a child, which are harmless only under bubblewrap.
bool is_refused_by_sandbox(const Traceback& traceback, const Sources& sources) {
    static const RE2 library(R"(/(?:multiprocessing/\w+|subprocess)\.py$)");
    return traceback.error.starts_with("PermissionError") && !traceback.calls.empty() &&
           (partial_match(traceback.calls.front().file, library) ||
            (contains(traceback.error, "' -> '") && mentions(sources, "symlink"))) &&
           sandbox::chosen_isolation() != sandbox::Isolation::bubblewrap;
}

std::optional<std::string> feature_we_lack(const Traceback& traceback, const Sources& sources) {
    static const RE2 module(R"(^ModuleNotFoundError: No module named '([^']+)')");
    static const RE2 member(
        R"(^(?:ImportError: cannot import name|AttributeError: )"
        R"((?:module '[\w.]+'|'(?:int|\w*Path)' object) has no attribute) '(\w+)')");
    static const RE2 screen(R"(^(?:_tkinter\.TclError: .*display|_curses\.error|pygame\.error|)"
                            R"(ImportError: .*(?:\.so|please install)))");
    static const Strings newer = word_list("python/assets/newer.txt");
    const std::string& error = traceback.error;
    std::string name;
    if (partial_match(error, module, &name)) {
        return module_we_lack(name, sources);
    }
    if (partial_match(error, member, &name) &&
        (is_among(name, newer) || contains(error, "'colorama") || contains(error, "'msvcrt'"))) {
        return "`" + name + "`, which the Python installed here lacks";
    }
    if (error.starts_with("NameError: name 'raw_input'")) {
        return "Python 2";
    }
    if (is_refused_by_sandbox(traceback, sources)) {
        return "something that this machine's sandbox does not allow";
    }
    if (partial_match(error, screen)) {
        return "a window, a full screen or a library that is not installed";
    }
    return error.starts_with("SyntaxError") ? syntax_we_lack(traceback, sources) : std::nullopt;
}

}  // namespace

Build explain_python_syntax(std::string_view report, const Sources& sources) {
    const Traceback traceback = read_traceback(report);
    Diagnostic error = traceback.calls.empty() ? Diagnostic() : traceback.calls.front();
    error.text = traceback.error;
    return failed_start(sources, error, python_advice, syntax_we_lack(traceback, sources));
}

Crash explain_python_crash(std::string_view report, const Sources& sources) {
    const Traceback traceback = read_traceback(report);
    return crash_of(sources, traceback.error, traceback.calls, python_advice,
                    feature_we_lack(traceback, sources));
}

}  // namespace grader::languages
