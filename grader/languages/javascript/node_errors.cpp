
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/javascript/javascript.hpp"

namespace grader::languages {
namespace {

constexpr Advice javascript_advice("javascript/assets/advice.txt");

std::optional<std::string> what_node_lacks(const std::string& error) {
    static const RE2 package(R"(Cannot find (?:module|package) '([^./'][^']*)')");
    static const Strings built_in = word_list("javascript/assets/modules.txt");
    static const Advice newer("javascript/assets/newer.txt");
    std::string name;
    if (partial_match(error, package, &name) && !is_misspelling(name, built_in)) {
        return "the package `" + name + "`, which is not installed";
    }
    return newer.on(error);
}

bool is_newer_javascript(const File& file, int line) {
    static const RE2 newer(R"(^\s*(?:import\b.*\bwith\s*\{|(?:await )?using \w+\s*=|@\w+))");
    const Strings lines = lines_of(file.content);
    return line >= 1 && line <= std::ssize(lines) &&
           partial_match(lines[static_cast<std::size_t>(line) - 1], newer);
}

}  // namespace

std::optional<Build> explain_node_syntax(std::string_view report, const File& file,
                                         const Sources& sources) {
    static const RE2 placed(R"((?m)\A[^\n]*:(\d+)$(?s:.*?)^(SyntaxError: .*))");
    Diagnostic error{file.path};
    if (!partial_match(valid_utf8(report), placed, &error.line, &error.text)) {
        return std::nullopt;
    }
    std::optional<std::string> lacking;
    if (is_newer_javascript(file, error.line)) {
        lacking = "syntax from a newer Node.js than the one installed";
    }
    return failed_start(sources, error, javascript_advice, lacking);
}

Crash explain_node_crash(std::string_view report, const Sources& sources) {
    static const RE2 frame(R"( {4}at (?:async )?(?:([^/]+) \()?(/.+):(\d+):\d+\)?)");
    const Strings lines = lines_of(valid_utf8(report));
    std::vector<Diagnostic> calls;
    for (const std::string& line : lines) {
        if (Diagnostic call; full_match(line, frame, &call.text, &call.file, &call.line)) {
            call.text = contains(call.text, "<anonymous>") ? "" : call.text;
            calls.push_back(call);
        }
    }
    const std::string error = lines.empty() ? "" : replace_all(lines.front(), "/tmp/work/", "");
    return crash_of(sources, error, calls, javascript_advice,
                    what_node_lacks(lines.empty() ? "" : lines.front()));
}

}  // namespace grader::languages
