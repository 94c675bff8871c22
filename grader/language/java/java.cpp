#include "grader/language/java/java.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "grader/base/assets.hpp"
#include "grader/base/hash.hpp"
#include "grader/language/common/paths.hpp"
#include "grader/language/common/precompiled.hpp"
#include "grader/language/common/rewrite.hpp"
#include "grader/language/common/tools.hpp"
#include "grader/language/java/java_errors.hpp"

namespace grader::language {
namespace {

/// A short-lived JVM starts sooner, and with fewer threads, with these.
const Strings quick_start{
    "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",    "-XX:-UsePerfData",     "-Xshare:auto",
    "-Xlog:disable",    "-XX:ActiveProcessorCount=1", "-Dfile.encoding=UTF-8"};

class Java : public Language {
public:
    std::string name() const override { return "java"; }
    std::string title() const override { return "Java"; }
    Strings extensions() const override { return {".java"}; }

    bool recognises(std::string_view content) const override {
        static const RE2 sign(
            R"((?m)^\s*import\s+javax?\.|\bSystem\.out\.print.*;|void\s+main\s*\(\s*String)");
        return contains(content, "{") && RE2::PartialMatch(content, sign);
    }

    bool has_entry_point(std::string_view content) const override {
        static const RE2 main(R"(\bvoid\s+main\s*\()");
        return RE2::PartialMatch(bare_code(content), main);
    }

    std::optional<std::string> missing_tools() const override {
        return javac_ ? std::nullopt
                      : std::optional(how_to_install("javac", "default-jdk-headless"));
    }

    Strings tool_paths() const override {
        Strings paths = javac_.visible_paths();
        paths.push_back(precompiled_folder());
        return paths;
    }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        const Files support = support_classes(sandbox);
        const std::vector<JavaUnit> units = java_units(sources, *this);
        Files inputs;
        for (const JavaUnit& unit : units) {
            inputs.push_back(
                {unit.proper_path, without_java_habits(unit.file.content, options.skip_pauses)});
        }
        for (const File& helper : sources.helpers) {
            inputs.push_back({"grader/" + file_name_of(helper.path), helper.content});
        }
        // One javac compiles both, so a helper's warning must not fail the build.
        Strings flags = options.flags;
        if (!sources.helpers.empty()) {
            std::erase(flags, "-Werror");
        }
        sandbox::Run run = javac_run(inputs, flags, shared("javac"));
        add_support(run.files, support);
        const sandbox::Turn turn = run_cached(sandbox, javac_, run);
        if (!turn.succeeded()) {
            const auto explained = explain_javac_errors(turn.errors, sources, units);
            return explained ? *explained : stopped_build(javac_, turn);
        }
        Build build;
        Program& program = build.program;
        program.command = jvm();
        append(program.command, {"-Xss8m", "-Djava.awt.headless=true", "-cp", support_folder,
                                 "grader.GraderLauncher", main_class_of(units.front())});
        program.files = data_files(sources, *this);
        add_support(program.files, support);
        add_support(program.files, turn.collected);
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        const std::int64_t heap = std::max<std::int64_t>(limits.memory / sandbox::megabyte, 16);
        run.command.insert(run.command.begin() + 1, fmt::format("-Xmx{}m", heap));
        run.limits.memory += 160 * sandbox::megabyte;
        run.limits.cpu_seconds += 1;
        run.limits.processes += 24;
        run.limits.skip_pauses = false;  // The JVM's own threads would spin.
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_java_exception(report, sources, java_units(sources, *this));
    }

private:
    /// The JVM that came with javac, which may not be the first on PATH.
    Strings jvm() const {
        Strings command{fs::path(javac_.path).replace_filename("java")};
        append(command, quick_start);
        return command;
    }

    fs::path archive(const std::string& use) const {
        return precompiled_folder() / fmt::format("{}-{}.jsa", use, fingerprint(javac_.identity));
    }

    std::string shared(const std::string& use) const {
        return "-XX:SharedArchiveFile=" + sandbox::seen_inside(archive(use));
    }

    sandbox::Run javac_run(const Files& inputs, const Strings& flags,
                           const std::string& sharing) const {
        Strings command{javac_.path, "-J-Xmx512m", "-J-Xss16m", "-J" + sharing};
        for (const std::string& flag : quick_start) {
            command.push_back("-J" + flag);
        }
        // Joining strings inline spares each run the cost of linking the indirect kind.
        append(command, {"-proc:none", "-encoding", "UTF-8", "-XDstringConcat=inline", "-Xmaxerrs",
                         "5", "-cp", support_folder, "-d", "."});
        append(command, flags);
        for (const File& input : inputs) {
            command.push_back("./" + input.path);
        }
        return tool_run(command, inputs, {"*.class"});
    }

    Files support_classes(sandbox::Sandbox& sandbox) const {
        Files inputs;
        for (const std::string name : {"GraderLauncher.java", "GraderHabits.java"}) {
            inputs.push_back({name, std::string(asset("language/java/assets/" + name))});
        }
        precompile_once(archive("javac"), [&] {
            sandbox::Run run = javac_run(inputs, {}, "-XX:ArchiveClassesAtExit=javac.jsa");
            run.collect = {"javac.jsa"};
            sandbox::Turn turn = sandbox.start(run);
            return turn.succeeded() && !turn.collected.empty()
                       ? std::move(turn.collected[0].content)
                       : "";
        });
        return build_support(sandbox, javac_, javac_run(inputs, {}, shared("javac")));
    }

    Tool javac_ = find_tool("javac");
};

}  // namespace

const Language& java() {
    static const Java language;
    return language;
}

}  // namespace grader::language
