#include "grader/languages/prolog/prolog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::languages {
namespace {

/// The title of the language that a file is really in, though it is named as Prolog.
std::optional<std::string> disguised_language(const Sources& sources) {
    static const RE2 perl(
        R"((?m)\A#!.*perl|^\s*(?:use (?:strict|warnings);|my [$@%]\w+|sub \w+ *\{))");
    if (!reads_as_prolog(sources.main().content) && partial_match(sources.main().content, perl)) {
        return "Perl";
    }
    return sources.reads_as.empty() ? std::nullopt : std::optional(sources.reads_as);
}

class Prolog : public Language {
public:
    std::string name() const override { return "prolog"; }
    std::string title() const override { return "Prolog"; }
    Strings extensions() const override { return {".pl", ".pro", ".prolog", ".swi"}; }
    Strings other_names() const override { return {"swipl", "swi-prolog"}; }
    Strings packages() const override { return {"swi-prolog-nox"}; }

    bool recognises(std::string_view content) const override { return reads_as_prolog(content); }

    bool has_entry_point(std::string_view content) const override {
        static const RE2 start(R"((?m)^(?::-\s*initialization|main\s*:-))");
        return partial_match(content, start);
    }

    Strings loads(std::string_view content) const override {
        static const RE2 loading(
            R"((?m)^\s*:-\s*(?:consult|ensure_loaded|use_module|include|\[)(.*))");
        return words_matched(content, loading);
    }

    std::optional<std::string> missing_tools() const override {
        return swipl() ? std::nullopt : std::optional(how_to_install("swipl", "swi-prolog-nox"));
    }

    Strings tool_paths() const override { return swipl().visible_paths(); }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        Build build;
        const bool has_prolog = std::ranges::any_of(sources.files, [](const File& file) {
            return is_written_in(file, prolog()) && reads_as_prolog(file.content);
        });
        if (const auto other = has_prolog ? std::nullopt : disguised_language(sources)) {
            build.outcome = Build::Outcome::faulty;
            build.evidence.message =
                fmt::format("`{}` is named as Prolog, but it is written in {}.",
                            valid_utf8(sources.main_file), *other);
            return build;
        }
        build.program = prolog_harness(sandbox, sources, "grader_launch:launch", {});
        Strings& command = build.program.command;
        command.insert(command.end() - 1, options.flags.begin(), options.flags.end());
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        run.limits.memory += 32 * sandbox::megabyte;
        run.limits.cpu_seconds += 0.3;
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        static const RE2 form(R"((.*?):(\d+): (.*))");
        static const Advice advice("prolog/assets/advice.txt");
        Diagnostic place;
        std::string error(trim(report));
        partial_match(report, form, &place.file, &place.line, &error);
        if (error == "No entry point") {
            return {{"Your program has no `main` and no directive, so it is not clear how to "
                     "start it. Add `:- initialization(main).`"},
                    true};
        }
        return crash_of(sources, error, {place}, advice, std::nullopt);
    }

    const Queries* queries() const override { return &queries_; }

private:
    PrologQueries queries_;
};

}  // namespace

const Language& prolog() {
    static const Prolog language;
    return language;
}

}  // namespace grader::languages
