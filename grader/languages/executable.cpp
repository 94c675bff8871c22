#include "grader/languages/executable.hpp"

#include "grader/base/pattern.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/tools.hpp"

namespace grader::languages {
namespace {

constexpr std::size_t elf_type = 16;

bool is_elf_program(std::string_view content) {
    return content.starts_with("\177ELF") && content.size() > elf_type &&
           (content[elf_type] == 2 || content[elf_type] == 3);
}

/// Asks the machine's shell, in the sandbox, whether it has what the program needs.
std::optional<std::string> what_is_lacking(sandbox::Sandbox& sandbox, const File& program) {
    static const RE2 interpreter(R"(^#!\s*(?:\S*/env\s+(?:-S\s+)?)?(\S+))");
    Files files{{"program", program.content}};
    add_support(files, "assets/can_run.sh");
    std::string name;
    partial_match(program.content, interpreter, &name);
    const sandbox::Turn turn =
        sandbox.start(tool_run({"/bin/sh", support_folder + "can_run.sh", name}, files, {}));
    if (turn.succeeded()) {
        return std::nullopt;
    }
    return name.empty() ? "a processor or a library that this machine lacks"
                        : "`" + name + "`, which is not installed";
}

class Executable : public Language {
public:
    std::string name() const override { return "executable"; }
    std::string title() const override { return "a ready executable"; }
    Strings extensions() const override { return {}; }
    Strings packages() const override { return {}; }

    bool recognises(std::string_view content) const override {
        return is_elf_program(content) || content.starts_with("#!");
    }

    bool has_entry_point(std::string_view content) const override { return recognises(content); }
    std::optional<std::string> missing_tools() const override { return std::nullopt; }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& /*options*/) const override {
        if (const auto lacking = what_is_lacking(sandbox, sources.main())) {
            return unsupported_build(*lacking);
        }
        Build build;
        build.program = {{"./" + file_name_of(sources.main_file)}, {}, working_files(sources)};
        return build;
    }

    /// It has no launcher, so a report could only be of its own making.
    Crash explain_crash(std::string_view /*report*/, const Sources& /*sources*/) const override {
        Crash crash;
        crash.evidence.message = "Your program crashed.";
        return crash;
    }
};

}  // namespace

const Language& executable() {
    static const Executable language;
    return language;
}

}  // namespace grader::languages
