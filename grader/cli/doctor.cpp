#include <fmt/core.h>
#include <unistd.h>

#include <set>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/languages/common/linter.hpp"
#include "grader/languages/registry.hpp"
#include "grader/sandbox/isolation.hpp"

namespace grader::cli {
namespace {

void print_finding(bool works, const std::string& subject, const std::string& detail) {
    fmt::print("{} {:<10} {}\n", works ? "✓" : "✗", subject, printable(detail));
    std::fflush(stdout);
}

/// Builds a small program and holds a conversation with it. Throws GraderFault if that fails.
void converse_in(const languages::Language& language, const File& sample) {
    sandbox::Sandbox sandbox({language.tool_paths(), {}});
    const languages::Build build = language.build(sandbox, {{sample}, sample.path, {}}, {});
    if (build.outcome != languages::Build::Outcome::ready) {
        throw GraderFault("a correct program does not compile; reinstall the compiler. " +
                          build.evidence.report);
    }
    sandbox::Turn turn = sandbox.start(language.run_of(build.program, {}));
    if (turn.waits()) {
        turn = sandbox.reply({"this", {}});
    }
    if (!contains(turn.output, "read this")) {
        throw GraderFault("a correct program does not run; reinstall the language. " +
                          shorten(turn.output + turn.channel, 300));
    }
}

void examine_language(const languages::Language& language, bool can_run) {
    if (const auto cure = language.missing_tools()) {
        print_finding(false, language.title(), *cure);
        return;
    }
    const auto sample = languages::sample_program(language, "echo");
    if (!can_run || !sample) {
        print_finding(true, language.title(), "is installed");
        return;
    }
    try {
        converse_in(language, *sample);
        print_finding(true, language.title(), "works");
    } catch (const GraderFault& fault) {
        print_finding(false, language.title(), fault.what());
    }
}

void examine_frameworks_and_linters() {
    std::set<std::string> seen;
    const auto examine = [&](const languages::Extra& extra, const std::string& use) {
        if (seen.insert(extra.title).second) {
            print_finding(extra.is_installed, extra.title,
                          extra.is_installed ? "is installed, for `" + use + "`"
                                             : "Only `" + use + "` needs it. " + extra.cure());
        }
    };
    for (const languages::Language* language : languages::all_languages()) {
        if (const languages::Frameworks* frameworks = language->frameworks()) {
            for (const languages::Extra& extra : frameworks->extras()) {
                examine(extra, "suite");
            }
        }
    }
    for (const languages::Language* language : languages::all_languages()) {
        for (const languages::Linter* linter : language->linters()) {
            examine(linter->tool(), "style");
        }
    }
}

bool examine_isolation() {
    try {
        print_finding(true, "Isolation", sandbox::isolation());
        if (!sandbox::system_calls_are_announced()) {
            print_finding(false, "Speed",
                          "seccomp notification is refused here, so marking is slower; the marks "
                          "are the same. Under WSL2, set networkingMode=nat in .wslconfig");
        }
        return true;
    } catch (const GraderFault& fault) {
        print_finding(false, "Isolation", fault.what());
        return false;
    }
}

void examine_cache() {
    const fs::path folder = cache_folder();
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    const bool works = access(folder.c_str(), W_OK) == 0;
    print_finding(works, "Cache",
                  folder.string() + (works ? ""
                                           : " cannot be written, so marking is slower; set "
                                             "XDG_CACHE_HOME to a folder that can"));
}

class DoctorCommand : public Command {
public:
    std::string name() const override { return "doctor"; }
    std::string summary() const override { return "Say which languages and isolation work here"; }
    std::vector<Argument> arguments() override { return {isolation_argument()}; }

    Exit run() override {
        const bool can_run = examine_isolation();
        for (const languages::Language* language : languages::all_languages()) {
            if (!language->extensions().empty()) {
                examine_language(*language, can_run);
            }
        }
        examine_frameworks_and_linters();
        examine_cache();
        return Exit::done;
    }
};

}  // namespace

std::unique_ptr<Command> doctor_command() {
    return std::make_unique<DoctorCommand>();
}

}  // namespace grader::cli
