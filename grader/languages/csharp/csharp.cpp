#include "grader/languages/csharp/csharp.hpp"

#include <re2/re2.h>

#include "grader/base/assets.hpp"
#include "grader/languages/call/harness.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/csharp/mono_errors.hpp"
#include "grader/languages/csharp/older_syntax.hpp"
#include "grader/languages/csharp/top_level.hpp"
#include "grader/program/probe/rewriting.hpp"

namespace grader::languages {
namespace {

const std::string launcher_name = "grader_launcher.exe";
const std::string assembly_name = "grader_program.exe";

/// Mono's collector and its ways of stopping threads, chosen to need the fewest threads.
const Strings mono_settings{"MONO_GC_PARAMS=major=marksweep", "MONO_THREADS_SUSPEND=preemptive",
                            "MONO_DISABLE_SHARED_AREA=1", "MONO_IOMAP=all",
                            "MONO_DEBUG=no-gdb-backtrace"};

const std::string implicit_usings =
    "using System; using System.Collections.Generic; using System.IO; using System.Linq; "
    "using System.Threading; using System.Threading.Tasks; ";

/// The class that holds `Main`, with its namespace; empty if there is none.
std::string starting_class(const std::string& code) {
    const syntax::Tree tree(csharp_syntax(), code);
    for (const syntax::Node& method : tree.root().find({"method_declaration"})) {
        if (method.field("name").text() == "Main") {
            std::string name;
            for (syntax::Node above = method.parent(); above; above = above.parent()) {
                if (above.field("name")) {
                    name =
                        std::string(above.field("name").text()) + (name.empty() ? "" : ".") + name;
                }
            }
            return name;
        }
    }
    return "";
}

std::string global_usings(const Files& files) {
    static const RE2 global(R"(\bglobal\s+(using\s[^;\n]+;))");
    std::string usings;
    for (const File& file : files) {
        usings += join(all_matches(bare_code(file.content), global), " ");
    }
    return usings;
}

Files with_usings(Files files, const std::string& usings) {
    for (File& file : files) {
        if (!contains(file.content, "#define")) {
            file.content = usings + "\n#line 1\n" + file.content;
        }
    }
    return files;
}

class CSharpHarness : public Harness {
public:
    Harnessed calling(Sources sources, const Callee& callee) const override {
        sources.main_file = callee.file;
        sources.helpers.push_back(language_asset("csharp/assets/GraderCall.cs"));
        return {std::move(sources), {"-main:GraderCalls.Harness"}, callee.names()};
    }
};

class CSharp : public Language {
public:
    std::string name() const override { return "csharp"; }
    std::string title() const override { return "C#"; }
    Strings extensions() const override { return {".cs"}; }
    Strings other_names() const override { return {"cs", "c-sharp"}; }
    Strings packages() const override { return {"mono-mcs"}; }
    const syntax::Syntax* syntax() const override { return &csharp_syntax(); }
    const mend::Repairs* repairs() const override { return &csharp_repairs(); }
    const Harness* harness() const override { return &harness_; }
    const probe::Probe* probe() const override { return &probe_; }

    bool recognises(std::string_view content) const override {
        static const RE2 sign(R"((?m)^\s*using\s+System[\w.]*;|^\s*Console\.Write\w*\(.*\);)");
        return RE2::PartialMatch(content, sign);
    }

    bool has_entry_point(std::string_view content) const override {
        static const RE2 main(R"(\bstatic\s[^;(){}]*\bMain\s*\()");
        return RE2::PartialMatch(bare_code(content), main) ||
               !syntax::Tree(csharp_syntax(), std::string(content))
                    .root()
                    .find({"global_statement"})
                    .empty();
    }

    std::optional<std::string> missing_tools() const override {
        return mono_ && mcs_ ? std::nullopt
                             : std::optional(how_to_install(mono_ ? "mcs" : "mono", "mono-mcs"));
    }

    Strings tool_paths() const override { return mono_.visible_paths(); }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        const Files launcher = built_launcher(sandbox);
        const Files needed = files_needed(sources, *this);
        Files files = in_older_csharp(needed, options.limits.skip_pauses);
        files.front().content = with_main_method(files.front().content);
        for (File& file : files) {
            file.content = without_async_main(without_local_functions(file.content));
        }
        const auto compile = [&](const std::string& usings) {
            return run_cached(sandbox, mcs_,
                              program_run(with_usings(files, usings + global_usings(needed)),
                                          sources.helpers, launcher, options.flags));
        };
        sandbox::Turn turn = compile(implicit_usings);
        if (!turn.succeeded() && drop_absent_usings(turn.errors, files)) {
            if (sandbox::Turn again = compile(implicit_usings); again.succeeded()) {
                turn = std::move(again);
            }
        }
        if (contains(turn.errors, "CS0104")) {
            // An older project, with a type of its own that the implicit usings make ambiguous.
            turn = compile("");
        }
        if (!turn.succeeded()) {
            if (const auto explained = explain_mcs_errors(turn.errors + turn.output, sources)) {
                return *explained;
            }
            return contains(turn.errors, "Mono.CSharp.")
                       ? unsupported_build("code that makes the C# compiler installed here fail")
                       : stopped_build(mcs_, turn);
        }
        Build build;
        build.program = {
            {mono_.path, "--debug", support_folder + launcher_name, support_folder + assembly_name},
            mono_settings,
            data_files(sources, *this)};
        add_support(build.program.files, launcher);
        add_support(build.program.files, turn.collected);
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        run.limits.memory += 96 * sandbox::megabyte;
        run.limits.cpu_seconds += 1;
        run.limits.processes += 16;
        run.limits.skip_pauses = false;  // Mono's own threads would spin.
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_mono_exception(report, sources);
    }

private:
    sandbox::Run mcs_run(const Files& inputs, const Strings& flags,
                         const std::string& output) const {
        Strings command{mcs_.path, "-codepage:utf8", "-out:" + output};
        append(command, flags);
        for (const File& input : inputs) {
            command.push_back("./" + input.path);
        }
        sandbox::Run run = tool_run(command, inputs, {output, output + ".mdb"});
        run.environment = mono_settings;
        return run;
    }

    Files built_launcher(sandbox::Sandbox& sandbox) const {
        Files inputs;
        for (const std::string name : {"GraderLauncher.cs", "GraderHabits.cs"}) {
            inputs.push_back({name, std::string(asset("languages/csharp/assets/" + name))});
        }
        return build_support(sandbox, mcs_, mcs_run(inputs, {}, launcher_name));
    }

    sandbox::Run program_run(Files files, const Files& helpers, const Files& launcher,
                             const Strings& rubric_flags) const {
        // 105 is the warning that a using is repeated, which the implicit ones cause.
        Strings flags{"-debug", "-unsafe", "-langversion:latest", "-nowarn:105",
                      "-r:" + support_folder + launcher_name};
        for (const File& file : files) {
            if (contains(file.content, "System.Numerics")) {
                flags.emplace_back("-r:System.Numerics");
            }
        }
        if (const std::string start = starting_class(files.front().content);
            files.size() + helpers.size() > 1 && !start.empty()) {
            flags.push_back("-main:" + start);
        }
        append(flags, rubric_flags);
        for (const File& helper : helpers) {
            files.push_back(
                {"grader-helpers/" + helper.path, "#pragma warning disable\n" + helper.content});
        }
        sandbox::Run run = mcs_run(files, flags, assembly_name);
        add_support(run.files, launcher);
        return run;
    }

    Tool mono_ = find_tool("mono");
    Tool mcs_ = find_tool("mcs");
    CSharpHarness harness_;
    probe::RewritingProbe probe_{{.helper = "csharp/assets/GraderProbe.cs",
                                  .prefix = "global::GraderProbe.",
                                  .key_test = "ContainsKey",
                                  .globals_are_locals = true}};
};

}  // namespace

const Language& csharp() {
    static const CSharp language;
    return language;
}

}  // namespace grader::languages
