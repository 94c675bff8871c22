#include "grader/languages/csharp/errors.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/csharp/rewrites.hpp"

namespace grader::languages {
namespace {

constexpr Advice csharp_advice("csharp/assets/advice.txt");
constexpr Advice newer_csharp("csharp/assets/newer.txt");

std::vector<Diagnostic> read_compiler_errors(std::string_view output) {
    static const RE2 placed(R"((.+)\((\d+),\d+\+?\): error (CS\d+: .*))");
    static const RE2 unplaced(R"(error (CS(?:5001|0017|0028|1558|1555): .*))");
    std::vector<Diagnostic> errors;
    for (const std::string& line : lines_of(valid_utf8(output))) {
        Diagnostic error;
        if (full_match(line, placed, &error.file, &error.line, &error.text) ||
            full_match(line, unplaced, &error.text)) {
            error.text = replace_all(error.text, "`", "'");
            errors.push_back(error);
        }
    }
    return errors;
}

bool is_csharp_syntax_error(const Diagnostic& error) {
    static const RE2 syntax(R"(^CS(?:10\d\d|15(?:1[3-9]|2[0-7]|47)|8025|0116|0443):)");
    return partial_match(error.text, syntax) && !error.text.starts_with("CS1061");
}

int first_faulty_line(const syntax::Node& root) {
    syntax::Node node = root;
    for (bool deeper = true; deeper;) {
        const std::vector<syntax::Node> children = node.all_children();
        const auto faulty = std::ranges::find_if(children, &syntax::Node::has_error);
        deeper = faulty != children.end();
        node = deeper ? *faulty : node;
    }
    return node.line();
}

/// Whether the error may come from moving a local function away from the variables it uses.
bool may_be_from_lifting(const Diagnostic& error, const syntax::Node& root) {
    static const RE2 unknown(R"(^CS0103: The name '(\w+)')");
    static const RE2 clash(R"(^CS(?:0102|0111|0120|0121|0136|0542|19[67]\d):|dynamic)");
    const std::vector<syntax::Node> functions = root.find({"local_function_statement"});
    std::string name;
    if (!partial_match(error.text, unknown, &name)) {
        return !functions.empty() && partial_match(error.text, clash);
    }
    return std::ranges::any_of(functions, [&](const syntax::Node& function) {
        return function.line() <= error.line && error.line <= function.last_line() &&
               (name == "args" ||
                std::ranges::any_of(root.find({"identifier"}), [&](const syntax::Node& word) {
                    return word.text() == name && !function.contains(word);
                }));
    });
}

std::optional<std::string> library_we_lack(const Diagnostic& error, std::string_view line) {
    static const RE2 space(R"(^CS0(?:246|234): The type or namespace name '(\w+)')");
    static const RE2 member(R"(^CS(?:0117|1061): (?:Type )?'(?:System\.[^']*|[a-z]+|[^']*\[\])' )"
                            R"(does not contain a definition for '([A-Z]\w*)')");
    static const Strings well_known = word_list("csharp/assets/names.txt");
    std::string name;
    const bool is_absent =
        (contains(line, "using ") && partial_match(error.text, space, &name)) ||
        (partial_match(error.text, member, &name) && !is_among(name, well_known));
    if (is_absent && !is_misspelling(name, well_known)) {
        return "`" + name + "`, which the C# library installed here lacks";
    }
    if (error.text.starts_with("CS0136") && contains(line, "=>")) {
        return "a lambda's parameter named after a variable, as only newer C# allows";
    }
    return newer_csharp.on(error.text);
}

std::optional<std::string> what_dotnet_lacks(const Diagnostic& error, std::string_view line) {
    static const RE2 space(R"(^CS(?:0246|0234|1069): The type (?:or namespace )?name '(\w+)')");
    static const Strings well_known = word_list("csharp/assets/names.txt");
    std::string name;
    if (partial_match(error.text, space, &name) && !is_misspelling(name, well_known) &&
        (contains(line, "using ") || error.text.starts_with("CS1069"))) {
        return "`" + name + "`, which the .NET installed here lacks";
    }
    if (contains(error.text, "is not available in C#") || error.text.starts_with("CS8652")) {
        return "a feature of a newer C# than the one installed";
    }
    return std::nullopt;
}

Crash explain_exception(std::string_view report, const Sources& sources, const RE2& frame) {
    static const RE2 library(R"(^(?:System|Microsoft)\.(?:\w+\.)*)");
    static const RE2 generated(R"(^<.*__(\w+)\|.*|^<Main>\$$)");
    const Strings lines = lines_of(valid_utf8(report));
    std::vector<Diagnostic> calls;
    for (const std::string& line : lines) {
        Diagnostic call;
        if (full_match(line, frame, &call.text, &call.file, &call.line)) {
            RE2::Replace(&call.text, generated, "\\1");
            calls.push_back(call);
        }
    }
    std::string error = lines.empty() ? "" : lines.front();
    RE2::Replace(&error, library, "");
    return crash_of(sources, error, calls, csharp_advice, newer_csharp.on(error));
}

}  // namespace

std::optional<Build> explain_csc_errors(std::string_view output, const Sources& sources,
                                        bool is_current) {
    const std::vector<Diagnostic> errors = read_compiler_errors(output);
    if (errors.empty()) {
        return std::nullopt;
    }
    const auto line = source_line(sources, errors.front().file, errors.front().line);
    std::optional<std::string> lacking = what_dotnet_lacks(errors.front(), line ? line->text : "");
    if (const File* file = line ? file_at(sources.files, line->file) : nullptr;
        file != nullptr && !is_current && is_csharp_syntax_error(errors.front()) &&
        !syntax::Tree(csharp_syntax(), readable_by_grammar(file->content)).root().has_error()) {
        lacking = "syntax from a newer C# than the one installed";
    }
    return failed_build(sources, errors, csharp_advice, lacking);
}

std::optional<Build> explain_mcs_errors(std::string_view output, const Sources& sources) {
    std::vector<Diagnostic> errors = read_compiler_errors(output);
    if (errors.empty()) {
        return std::nullopt;
    }
    const auto line = source_line(sources, errors.front().file, errors.front().line);
    const File* file = line ? file_at(sources.files, line->file) : nullptr;
    const syntax::Tree tree(
        csharp_syntax(), readable_by_grammar((file == nullptr ? sources.main() : *file).content));
    std::optional<std::string> lacking = library_we_lack(errors.front(), line ? line->text : "");
    if (!tree.root().has_error()) {
        if (is_csharp_syntax_error(errors.front()) ||
            may_be_from_lifting(errors.front(), tree.root())) {
            lacking = "syntax from a newer C# than the one installed";
        }
    } else if (const int faulty = first_faulty_line(tree.root());
               is_csharp_syntax_error(errors.front()) && errors.front().line < faulty - 1) {
        // mcs stumbled on newer syntax before it came to the real mistake.
        errors = {{errors.front().file, faulty, "CS1525: Unexpected or missing symbol"}};
    }
    return failed_build(sources, errors, csharp_advice, lacking);
}

bool drop_absent_usings(std::string_view output, Files& files) {
    static const RE2 library(R"(\s*using\s+(?:static\s+)?(?:System|Microsoft)\.[\w.]+;\s*)");
    bool dropped = false;
    for (const Diagnostic& error : read_compiler_errors(output)) {
        const auto file = std::ranges::find_if(files, [&](const File& one) {
            return error.file == one.path || error.file == "./" + one.path;
        });
        if (file == files.end()) {
            continue;
        }
        Strings lines = split(file->content, '\n');
        const auto index = static_cast<std::size_t>(error.line - 1);
        if (index < lines.size() && full_match(lines[index], library)) {
            lines[index].clear();
            file->content = join(lines, "\n");
            dropped = true;
        }
    }
    return dropped;
}

Crash explain_mono_exception(std::string_view report, const Sources& sources) {
    static const RE2 frame(R"(\s*at (?:\S*[.:])?([^.: ]+) ?\(.*\) \[\w+\] in (.+):(\d+)\s*)");
    return explain_exception(report, sources, frame);
}

Crash explain_dotnet_exception(std::string_view report, const Sources& sources) {
    static const RE2 frame(R"(\s*at (?:[^ (]*\.)?([^. (]+)\(.*\) in (.+):line (\d+)\s*)");
    return explain_exception(report, sources, frame);
}

}  // namespace grader::languages
