// The .NET SDK. Its compiler is run directly: `dotnet build` would be slower, and would obey a
// student's project file.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "grader/base/cache.hpp"
#include "grader/base/disk.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/csharp/errors.hpp"
#include "grader/languages/csharp/rewrites.hpp"
#include "grader/languages/csharp/toolchain.hpp"

namespace grader::languages {
namespace {

/// Few threads, and none of the shared memory and sockets that the sandbox refuses.
const Strings dotnet_settings{"DOTNET_EnableWriteXorExecute=0", "DOTNET_EnableDiagnostics=0",
                              "DOTNET_gcServer=0", "DOTNET_gcConcurrent=0", "DOTNET_TieredPGO=0"};
/// Loading the world's number and date formats takes longer than most programs.
const std::string no_cultures = "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1";

/// Reading all 160 libraries takes an eighth of a build, and most programs need only these.
const Strings usual_libraries = split(
    "Runtime Runtime.InteropServices Console Collections Linq Memory Threading Threading.Thread "
    "Text.Encoding.Extensions Text.RegularExpressions",
    ' ');

/// The entry with the highest version for its name; empty if there is none.
fs::path newest_in(const fs::path& folder, const std::string& start = "") {
    fs::path newest;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().filename().string().starts_with(start) &&
            strverscmp(entry.path().c_str(), newest.c_str()) > 0) {
            newest = entry.path();
        }
    }
    return newest;
}

class Dotnet : public Toolchain {
public:
    explicit Dotnet(Tool host) : host_(std::move(host)) {
        const fs::path runtime = newest_in(root() / "shared/Microsoft.NETCore.App");
        version_ = runtime.filename();
        const std::string major = version_.substr(0, version_.find('.')) + ".";
        compiler_ = newest_in(root() / "sdk", major) / "Roslyn/bincore/csc.dll";
        const fs::path pack = newest_in(root() / "packs/Microsoft.NETCore.App.Ref", major);
        libraries_ = pack.empty() ? pack : newest_in(pack / "ref");
        host_.identity += compiler_.string() + libraries_.string();
    }

    /// The runtime alone has the same command.
    bool has_sdk() const {
        return !libraries_.empty() && compiler_.is_absolute() && fs::exists(compiler_);
    }

    Strings paths() const override {
        return host_.path.starts_with("/usr/") ? Strings{} : Strings{root()};
    }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources, const Files& needed,
                const BuildOptions& options) const override {
        const std::string launcher_name = "grader_launcher.dll";
        const std::string assembly_name = "grader_program.dll";
        const Files launcher = build_support(
            sandbox, host_, compiling(launcher_sources(), {"-define:NET"}, launcher_name, false));
        Files files = without_csharp_habits(needed, options.limits.skip_pauses);
        // Top-level statements allow no other start, and hide their functions from a harness.
        if (std::ranges::any_of(options.flags,
                                [](auto& flag) { return flag.starts_with("-main:"); })) {
            files.front().content =
                without_local_functions(with_main_method(files.front().content));
        }
        // 105 is the warning that a using is repeated, which the implicit ones cause.
        Strings flags{"-debug:embedded", "-unsafe", "-nullable:annotations", "-nowarn:105",
                      "-r:" + support_folder + launcher_name};
        append(flags, options.flags);
        const Files settings{{"grader_launcher.runtimeconfig.json", runtime_choice()}};
        const WarmCompiler warm{{sandbox::seen_inside(host_.path), support_folder + launcher_name,
                                 "--compile", sandbox::seen_inside(compiler_)},
                                settings,
                                2};
        const sandbox::Turn turn = compile_with_usings(files, needed, [&](Files inputs) {
            std::ranges::move(placed_helpers(sources), std::back_inserter(inputs));
            const auto compile = [&](bool with_every_library) {
                sandbox::Run run = compiling(inputs, flags, assembly_name, with_every_library);
                add_support(run.files, launcher);
                return run_cached(sandbox, host_, run, warm);
            };
            const sandbox::Turn first = compile(!shortcuts_allowed());
            return first.code == 1 && shortcuts_allowed() ? compile(true) : first;
        });
        if (!turn.succeeded()) {
            constexpr int oldest_current = 10;
            const auto explained = explain_csc_errors(
                turn.output, sources, parse_number(split(version_, '.').front()) >= oldest_current);
            return explained ? *explained : stopped_build(host_, turn);
        }
        Build build;
        Program& program =
            build.program = {{sandbox::seen_inside(host_.path), support_folder + launcher_name,
                              support_folder + assembly_name},
                             dotnet_settings};
        if (!mentions(sources, "new CultureInfo") && !mentions(sources, ".CultureInfo(") &&
            !mentions(sources, "GetCultureInfo") && !mentions(sources, "SpecificCulture")) {
            program.environment.push_back(no_cultures);
        }
        add_support(program.files, launcher);
        add_support(program.files, turn.collected);
        add_support(program.files, settings);
        return build;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_dotnet_exception(report, sources);
    }

private:
    fs::path root() const { return fs::path(host_.path).parent_path(); }

    std::string runtime_choice() const {
        return fmt::format(
            R"({{"runtimeOptions": {{"framework": {{"name": "Microsoft.NETCore.App", "version": "{}"}}}}}})",
            version_);
    }

    sandbox::Run compiling(const Files& inputs, const Strings& flags, const std::string& output,
                           bool with_every_library) const {
        Strings libraries;
        for (const auto& entry : fs::directory_iterator(libraries_)) {
            const std::string name = replace_all(entry.path().stem().string(), "System.", "");
            if (entry.path().extension() == ".dll" &&
                (with_every_library || is_among(name, usual_libraries))) {
                libraries.push_back("-r:" + entry.path().filename().string());
            }
        }
        std::ranges::sort(libraries);
        Strings command{sandbox::seen_inside(host_.path),
                        sandbox::seen_inside(compiler_),
                        "-nologo",
                        "-noconfig",
                        "-nostdlib",
                        "-deterministic",
                        "-parallel-",
                        "-codepage:65001",
                        "-out:" + output,
                        "-lib:" + sandbox::seen_inside(libraries_)};
        append(command, libraries);
        append(command, flags);
        for (const File& input : inputs) {
            command.push_back("./" + input.path);
        }
        sandbox::Run run = tool_run(command, inputs, {output});
        append(run.environment, dotnet_settings);
        run.environment.push_back(no_cultures);
        return run;
    }

    Tool host_;
    std::string version_;  ///< Of the runtime.
    fs::path compiler_;
    fs::path libraries_;
};

}  // namespace

std::unique_ptr<Toolchain> find_dotnet() {
    const char* root = std::getenv("DOTNET_ROOT");
    // The last is where conda puts it, beside the `bin` of an environment.
    for (const Tool& host : {root == nullptr ? Tool() : tool_at(root + std::string("/dotnet")),
                             find_tool("dotnet"), find_tool("../lib/dotnet/dotnet")}) {
        if (auto found = host ? std::make_unique<Dotnet>(host) : nullptr;
            found && found->has_sdk()) {
            return found;
        }
    }
    return nullptr;
}

}  // namespace grader::languages
