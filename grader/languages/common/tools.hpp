#pragma once

#include <optional>
#include <string>

#include "grader/base/lists.hpp"
#include "grader/languages/language.hpp"

namespace grader::languages {

/// A compiler or an interpreter on this machine.
struct Tool {
    std::string path;      ///< With links resolved; empty if it is not installed.
    std::string identity;  ///< Changes when it is upgraded.

    explicit operator bool() const { return !path.empty(); }

    /// The folder that it is installed under, if the sandbox would not otherwise show that.
    Strings visible_paths() const;
};

/// No tool, if no program is there.
Tool tool_at(const std::string& place);

/// Looks in `/usr/bin` and then on PATH, or only in GRADER_TOOL_PATH if that is set.
Tool find_tool(const std::string& name);

/// The cure for a missing tool, given its Debian package.
std::string how_to_install(const std::string& tool, const std::string& package);

/// Throws GraderFault, with the cure, if this machine cannot run the language.
void require_tools(const Language& language);

/// A run on pipes, with limits that suit a compiler.
sandbox::Run tool_run(Strings command, Files files, Strings collect);

/// A program of ours that holds a compiler, and so serves all the builds of one answer. For each,
/// it reads the compiler's arguments from `../grader/arguments.txt`, one on a line.
struct WarmCompiler {
    Strings command;
    Files support;
    std::size_t first_argument = 1;  ///< Where those begin in the plain command.
};

/// Runs a tool, or recalls what the same tool made of the same run before.
sandbox::Turn run_cached(sandbox::Sandbox& sandbox, const Tool& tool, const sandbox::Run& run,
                         const std::optional<WarmCompiler>& warm = {});

/// The same for our own sources. Returns what was made; throws GraderFault if they do not build.
Files build_support(sandbox::Sandbox& sandbox, const Tool& tool, const sandbox::Run& run);

/// The outcome when a compiler was stopped by a limit. Throws GraderFault if it ended by itself
/// and blamed no source file, as that is no fault of the student's.
Build stopped_build(const Tool& tool, const sandbox::Turn& turn);

}  // namespace grader::languages
