// Mono, for a machine without the .NET SDK. Its compiler knows only C# 7.

#include <algorithm>

#include "grader/base/disk.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/csharp/errors.hpp"
#include "grader/languages/csharp/rewrites.hpp"
#include "grader/languages/csharp/toolchain.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::languages {
namespace {

const std::string launcher_name = "grader_launcher.exe";
const std::string assembly_name = "grader_program.exe";

/// Mono's collector and its ways of stopping threads, chosen to need the fewest threads.
const Strings mono_settings{"MONO_GC_PARAMS=major=marksweep", "MONO_THREADS_SUSPEND=preemptive",
                            "MONO_DISABLE_SHARED_AREA=1", "MONO_IOMAP=all",
                            "MONO_DEBUG=no-gdb-backtrace"};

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

/// Each takes time to read, so those that few programs use must be named in the code.
Strings libraries_for(const Files& files) {
    Strings flags{"-noconfig", "-r:System", "-r:System.Core"};
    for (const auto& [word, library] : {std::pair{"Numerics", "-r:System.Numerics"},
                                        {"Xml", "-r:System.Xml"},
                                        {"dynamic", "-r:Microsoft.CSharp"}}) {
        if (std::ranges::any_of(
                files, [sign = word](const File& file) { return contains(file.content, sign); })) {
            flags.emplace_back(library);
        }
    }
    return flags;
}

class Mono : public Toolchain {
public:
    bool is_installed() const { return mono_ && mcs_; }

    Strings paths() const override {
        Strings paths = mono_.visible_paths();
        paths.emplace_back("/etc/mono");
        return paths;
    }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources, const Files& needed,
                const BuildOptions& options) const override {
        const Files launcher =
            build_support(sandbox, mcs_, mcs_run(launcher_sources(), {}, launcher_name));
        Files files = in_older_csharp(without_csharp_habits(needed, options.limits.skip_pauses));
        files.front().content = with_main_method(files.front().content);
        for (File& file : files) {
            file.content = without_async_main(without_local_functions(file.content));
        }
        const sandbox::Turn turn = compile_with_usings(files, needed, [&](const Files& inputs) {
            return run_cached(sandbox, mcs_,
                              program_run(inputs, placed_helpers(sources), launcher, options.flags),
                              warm_mcs_);
        });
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
            mono_settings};
        add_support(build.program.files, launcher);
        add_support(build.program.files, turn.collected);
        return build;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_mono_exception(report, sources);
    }

private:
    std::optional<WarmCompiler> find_warm_mcs() const {
        const Tool compiler =
            tool_at(fs::path(mono_.path).parent_path() / "../lib/mono/4.5/mcs.exe");
        if (!compiler) {
            return std::nullopt;
        }
        return WarmCompiler{
            {mono_.path, support_folder + launcher_name, "--compile", compiler.path}};
    }

    sandbox::Run mcs_run(const Files& inputs, const Strings& flags,
                         const std::string& output) const {
        Strings command{mcs_.path, "-codepage:utf8", "-out:" + output};
        append(command, flags);
        for (const File& input : inputs) {
            command.push_back("./" + input.path);
        }
        sandbox::Run run = tool_run(command, inputs, {output, output + ".mdb"});
        append(run.environment, mono_settings);
        return run;
    }

    sandbox::Run program_run(Files files, const Files& helpers, const Files& launcher,
                             const Strings& rubric_flags) const {
        // 105 is the warning that a using is repeated, which the implicit ones cause.
        Strings flags{"-debug", "-unsafe", "-langversion:latest", "-nowarn:105",
                      "-r:" + support_folder + launcher_name};
        append(flags, libraries_for(files));
        if (const std::string start = starting_class(files.front().content);
            files.size() + helpers.size() > 1 && !start.empty()) {
            flags.push_back("-main:" + start);
        }
        append(flags, rubric_flags);
        files.insert(files.end(), helpers.begin(), helpers.end());
        sandbox::Run run = mcs_run(files, flags, assembly_name);
        add_support(run.files, launcher);
        return run;
    }

    Tool mono_ = find_tool("mono");
    Tool mcs_ = find_tool("mcs");
    std::optional<WarmCompiler> warm_mcs_ = find_warm_mcs();
};

}  // namespace

std::unique_ptr<Toolchain> find_mono() {
    auto mono = std::make_unique<Mono>();
    return mono->is_installed() ? std::move(mono) : nullptr;
}

}  // namespace grader::languages
