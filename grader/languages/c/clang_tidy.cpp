#include <algorithm>

#include "grader/languages/c/c.hpp"
#include "grader/languages/common/linter.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/tools.hpp"

namespace grader::languages {
namespace {

class ClangTidy : public Linter {
public:
    Extra tool() const override {
        return {"clang-tidy", "clang-tidy", static_cast<bool>(find_tool("clang-tidy"))};
    }

    std::optional<std::vector<StyleRemark>> examine(sandbox::Sandbox& sandbox, const Files& code,
                                                    const StyleRules& rules) const override {
        static const Strings for_beginners{
            "readability-misleading-indentation", "readability-simplify-boolean-expr",
            "readability-redundant-control-flow", "bugprone-suspicious-semicolon",
            "misc-redundant-expression",          "cppcoreguidelines-avoid-goto",
            "clang-diagnostic-unused-variable",   "clang-diagnostic-unused-value",
            "clang-diagnostic-unused-comparison", "clang-diagnostic-uninitialized",
            "clang-diagnostic-return-type",       "clang-diagnostic-parentheses"};
        const std::string path = find_tool("clang-tidy").path;
        require_known(sandbox, path, rules.names);
        sandbox::Run run =
            linter_run({path, "--quiet", "--config-file=settings", "--header-filter=answer/"}, code,
                       {"NOLINT"});
        // A header is examined through the files that include it.
        std::erase_if(run.command,
                      [](const std::string& word) { return extension_of(word).starts_with(".h"); });
        const bool is_plain_c = std::ranges::all_of(code, [](const File& file) {
            return is_among(extension_of(file.path), {".c", ".h"});
        });
        append(run.command, {"--", "-Wall", is_plain_c ? "-std=gnu17" : "-std=gnu++20", "-Ianswer",
                             "-idirafter", support_folder});
        for (const std::string header : {"conio.h", "windows.h", "stdafx.h"}) {
            add_support(run.files, "c/assets/" + header);
        }
        run.files.push_back(
            {"settings", rules.settings.value_or(
                             "Checks: '-*," +
                             join(rules.names.empty() ? for_beginners : rules.names, ",") + "'")});
        const sandbox::Turn turn = sandbox.start(run);
        if (turn.state != sandbox::State::exited ||
            contains(turn.output, "[clang-diagnostic-error]")) {
            return std::nullopt;
        }
        std::vector<StyleRemark> remarks = remarks_in(
            turn.output,
            R"((?P<file>.+?):(?P<line>\d+):\d+: (?:warning|error): (?P<text>.*) \[(?P<rule>[\w.-]+).*\])");
        if (turn.code != 0 && remarks.empty()) {
            linter_failed(*this, turn.errors + turn.output);
        }
        std::erase_if(remarks, [](const StyleRemark& one) { return one.file.empty(); });
        return remarks;
    }

private:
    /// It would pass over a misspelt rule in silence.
    void require_known(sandbox::Sandbox& sandbox, const std::string& path,
                       const Strings& names) const {
        const std::string known =
            names.empty()
                ? ""
                : sandbox.start(tool_run({path, "--list-checks", "--checks=*"}, {}, {})).output;
        for (const std::string& name : names) {
            const bool is_family = name.ends_with('*');
            if (!name.starts_with("clang-diagnostic-") && !name.starts_with('-') &&
                !contains(known,
                          " " + (is_family ? name.substr(0, name.size() - 1) : name + "\n"))) {
                linter_failed(*this, "It has no check `" + name + "`.");
            }
        }
    }
};

}  // namespace

const Linter& clang_tidy() {
    static const ClangTidy linter;
    return linter;
}

}  // namespace grader::languages
