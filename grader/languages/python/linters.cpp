#include <algorithm>

#include "grader/languages/common/linter.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/python/environment.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages {
namespace {

sandbox::Turn run_module(sandbox::Sandbox& sandbox, const Strings& words, const Files& code,
                         const std::string& settings) {
    const PythonEnvironment environment = find_python();
    Strings command{environment.interpreter.path, "-B", "-m"};
    append(command, words);
    sandbox::Run run = linter_run(command, code, {"pylint", "noqa", "nopep8"});
    run.files.push_back({"settings", settings});
    if (!environment.packages.empty()) {
        run.environment.push_back("PYTHONPATH=" + sandbox::seen_inside(environment.packages));
    }
    return sandbox.start(run);
}

class Pylint : public Linter {
public:
    Extra tool() const override {
        return {"pylint", "pylint", static_cast<bool>(find_tool("pylint"))};
    }

    std::optional<std::vector<StyleRemark>> examine(sandbox::Sandbox& sandbox, const Files& code,
                                                    const StyleRules& rules) const override {
        Strings words{
            "pylint",   "--rcfile=settings",    "--persistent=n",
            "--jobs=1", "--output-format=text", "--msg-template={path}:{line}: {symbol} {msg}"};
        if (!rules.names.empty()) {
            append(words, {"--disable=all", "--enable=unknown-option-value",
                           "--enable=" + join(rules.names, ",")});
        }
        words.emplace_back("--enable=syntax-error,fatal,astroid-error");
        const sandbox::Turn turn = run_module(
            sandbox, words, code,
            rules.settings.value_or(language_asset("python/assets/pylintrc.txt").content));
        std::vector<StyleRemark> remarks = remarks_in(
            turn.output, R"((?P<file>.+?):(?P<line>\d+): (?P<rule>[a-z-]+) (?P<text>.*))");
        if (turn.state != sandbox::State::exited ||
            std::ranges::any_of(remarks, [](const StyleRemark& one) {
                return is_among(one.rule, {"syntax-error", "fatal", "astroid-error"});
            })) {
            return std::nullopt;
        }
        // Old settings name options that are gone, which does no harm.
        const bool is_misspelt =
            !rules.settings && std::ranges::count(remarks, "", &StyleRemark::file) > 0;
        if (is_misspelt || (turn.code != 0 && remarks.empty())) {
            linter_failed(*this, turn.errors + turn.output);
        }
        std::erase_if(remarks, [](const StyleRemark& one) { return one.file.empty(); });
        return remarks;
    }
};

class Pycodestyle : public Linter {
public:
    Extra tool() const override {
        return {"pycodestyle", "pycodestyle", static_cast<bool>(find_tool("pycodestyle"))};
    }

    std::optional<std::vector<StyleRemark>> examine(sandbox::Sandbox& sandbox, const Files& code,
                                                    const StyleRules& rules) const override {
        static const Strings for_beginners{"E101", "E111", "E117", "E201", "E202",
                                           "E211", "E225", "E231", "E501", "E701",
                                           "E702", "E703", "E711", "E712", "E722"};
        for (const std::string& name : rules.names) {
            if (!syntax::matches(name, R"([EW]\d{0,3})")) {
                linter_failed(*this, "`" + name + "` is not a code such as E225.");
            }
        }
        const std::string usual = "[pycodestyle]\nmax-line-length=100\nselect=" +
                                  join(rules.names.empty() ? for_beginners : rules.names, ",");
        const sandbox::Turn turn =
            run_module(sandbox, {"pycodestyle", "--config=settings", "--format=default"}, code,
                       rules.settings.value_or(usual));
        std::vector<StyleRemark> remarks = remarks_in(
            turn.output, R"((?P<file>.+?):(?P<line>\d+):\d+: (?P<rule>[EW]\d+) (?P<text>.*))");
        if (turn.state != sandbox::State::exited) {
            return std::nullopt;
        }
        if (turn.code != 0 && remarks.empty()) {
            linter_failed(*this, turn.errors + turn.output);
        }
        return remarks;
    }
};

}  // namespace

std::vector<const Linter*> python_linters() {
    static const Pylint pylint;
    static const Pycodestyle pycodestyle;
    return {&pylint, &pycodestyle};
}

}  // namespace grader::languages
