#include "grader/languages/csharp/csharp.hpp"

#include <algorithm>

#include "grader/base/cache.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/csharp/reruns.hpp"
#include "grader/languages/csharp/toolchain.hpp"
#include "grader/program/probe/rewriting.hpp"
#include "grader/sandbox/start_token.hpp"

namespace grader::languages {
namespace {

class CSharp : public Language {
public:
    std::string name() const override { return "csharp"; }
    std::string title() const override { return "C#"; }
    Strings extensions() const override { return {".cs"}; }
    Strings other_names() const override { return {"cs", "c-sharp"}; }
    Strings packages() const override { return {"mono-mcs"}; }
    const syntax::Syntax* syntax() const override { return &csharp_syntax(); }
    const mend::Repairs* repairs() const override { return &csharp_repairs(); }
    const chance::Dialect* chance() const override { return &csharp_chance(); }
    const Harness* harness() const override { return &csharp_harness(); }
    const repair::Idioms* idioms() const override { return &csharp_idioms(); }
    const probe::Probe* probe() const override { return &probe_; }

    bool recognises(std::string_view content) const override {
        static const RE2 sign(R"((?m)^\s*using\s+System[\w.]*;|^\s*Console\.Write\w*\(.*\);)");
        return partial_match(content, sign);
    }

    bool has_entry_point(std::string_view content) const override {
        static const RE2 main(R"(\bstatic\s[^;(){}]*\bMain\s*\()");
        return partial_match(bare_code(content), main) ||
               !syntax::Tree(csharp_syntax(), std::string(content))
                    .root()
                    .find({"global_statement"})
                    .empty();
    }

    std::optional<std::string> missing_tools() const override {
        return toolchain_ ? std::nullopt
                          : std::optional(how_to_install("the .NET SDK or Mono", "mono-mcs"));
    }

    Strings tool_paths() const override { return toolchain_ ? toolchain_->paths() : Strings{}; }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        const Files needed = files_needed(sources, *this);
        Build build = toolchain_->build(sandbox, sources, needed, options);
        Program& program = build.program;
        if (build.outcome == Build::Outcome::ready) {
            const std::string& assembly = file_at(program.files, program.command.back())->content;
            program.may_start_warm = assembly_leaves_nothing(needed, assembly);
            // A warm process serves only runs with its own environment, so no other program enters.
            program.environment.push_back("GRADER_PROGRAM=" + fingerprint(program.files));
        }
        std::ranges::move(data_files(sources, *this), std::back_inserter(program.files));
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        run.files.push_back({sandbox::start_token, ""});
        run.limits.memory += 96 * sandbox::megabyte;
        run.limits.cpu_seconds += 1;
        run.limits.processes += 16;
        run.limits.skip_pauses = false;  // The runtime's own threads would spin.
        run.warm_words = program.may_start_warm && shortcuts_allowed() ? sandbox::whole_command : 0;
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return toolchain_->explain_crash(report, sources);
    }

private:
    static std::unique_ptr<Toolchain> best_toolchain() {
        auto dotnet = find_dotnet();
        return dotnet ? std::move(dotnet) : find_mono();
    }

    std::unique_ptr<Toolchain> toolchain_ = best_toolchain();
    probe::RewritingProbe probe_{{.helpers = {"csharp/assets/GraderProbe.cs"},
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
