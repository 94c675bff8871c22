#include "grader/languages/java/java.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/cache.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/precompiled.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/java/java_errors.hpp"
#include "grader/languages/java/jdk.hpp"
#include "grader/languages/java/reruns.hpp"
#include "grader/program/probe/rewriting.hpp"
#include "grader/sandbox/start_token.hpp"

namespace grader::languages {
namespace {

class Java : public Language {
public:
    std::string name() const override { return "java"; }
    std::string title() const override { return "Java"; }
    Strings extensions() const override { return {".java"}; }
    Strings packages() const override { return {"openjdk-17-jdk-headless"}; }
    const syntax::Syntax* syntax() const override { return &java_syntax(); }
    const mend::Repairs* repairs() const override { return &java_repairs(); }
    const chance::Dialect* chance() const override { return &java_chance(); }
    const Harness* harness() const override { return &java_harness(); }
    const Frameworks* frameworks() const override { return &java_frameworks(); }
    std::vector<const Linter*> linters() const override { return {&checkstyle()}; }
    const repair::Idioms* idioms() const override { return &java_idioms(); }
    const probe::Probe* probe() const override { return &probe_; }

    bool recognises(std::string_view content) const override {
        static const RE2 sign(
            R"((?m)^\s*import\s+javax?\.|\bSystem\.out\.print.*;|void\s+main\s*\(\s*String)");
        return contains(content, "{") && partial_match(content, sign);
    }

    bool has_entry_point(std::string_view content) const override {
        static const RE2 main(R"(\bvoid\s+main\s*\()");
        return partial_match(bare_code(content), main);
    }

    Strings loads(std::string_view content) const override {
        static const RE2 loading(R"((?m)^\s*import (.*))");
        return words_matched(content, loading);
    }

    std::optional<std::string> missing_tools() const override {
        return jdk_.compiler() ? std::nullopt
                               : std::optional(how_to_install("javac", "default-jdk-headless"));
    }

    Strings tool_paths() const override { return with_precompiled(jdk_.paths()); }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        Files support = jdk_.support_classes(sandbox);
        if (!sources.helpers.empty()) {
            // Compiled apart, they are cached, and the rubric's flags do not apply to them.
            std::ranges::move(
                build_support(sandbox, jdk_.compiler(), jdk_.compiling(sources.helpers, {})),
                std::back_inserter(support));
        }
        const std::vector<JavaUnit> units = java_units(sources, *this);
        Files inputs;
        for (const JavaUnit& unit : units) {
            inputs.push_back({unit.proper_path,
                              without_java_habits(unit.file.content, options.limits.skip_pauses)});
        }
        const sandbox::Turn turn = jdk_.compile(sandbox, inputs, options.flags, support);
        if (!turn.succeeded()) {
            const auto explained = explain_javac_errors(turn.errors, sources, units);
            return explained ? *explained : stopped_build(jdk_.compiler(), turn);
        }
        Build build;
        Program& program = build.program;
        program.command =
            jdk_.starting(java_harness_class(sources).value_or(main_class_of(units.front())));
        program.files = data_files(sources, *this);
        add_support(program.files, support);
        add_support(program.files, turn.collected);
        program.may_start_warm = !java_harness_class(sources) && leave_nothing(turn.collected);
        // A warm JVM serves only runs with its own environment, so no other program enters it.
        program.environment.push_back("GRADER_PROGRAM=" + fingerprint(turn.collected));
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        const std::int64_t heap = limits.memory / sandbox::megabyte + 16;
        run.command.insert(run.command.begin() + 1, fmt::format("-Xmx{}m", heap));
        run.files.push_back({sandbox::start_token, ""});
        run.limits.memory += 160 * sandbox::megabyte;
        run.limits.cpu_seconds += 1;
        run.limits.processes += 24;
        run.limits.skip_pauses = false;  // The JVM's own threads would spin.
        run.warm_words = program.may_start_warm && shortcuts_allowed() ? sandbox::whole_command : 0;
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_java_exception(report, sources, java_units(sources, *this));
    }

private:
    Jdk jdk_;
    probe::RewritingProbe probe_{
        {.helpers = {"java/assets/GraderProbe.java", "java/assets/GraderWire.java"},
         .prefix = "grader.GraderProbe.",
         .key_test = "containsKey",
         .maps_use_methods = true}};
};

}  // namespace

const Language& java() {
    static const Java language;
    return language;
}

}  // namespace grader::languages
