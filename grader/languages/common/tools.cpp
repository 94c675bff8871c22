#include "grader/languages/common/tools.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "grader/base/cache.hpp"
#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

/// A warm compiler gives this for a compiler's 1, which is also what a failing runtime gives.
constexpr int refused_status = 101;

/// pyenv's shims are scripts that need the home folder, so its real interpreters stand in.
Strings behind_shims(const fs::path& shims) {
    Strings folders;
    std::error_code ignored;
    for (const auto& version : fs::directory_iterator(shims.parent_path() / "versions", ignored)) {
        folders.push_back(version.path() / "bin");
    }
    std::ranges::sort(folders, [](const std::string& first, const std::string& second) {
        return strverscmp(first.c_str(), second.c_str()) > 0;
    });
    return folders;
}

Strings tool_folders() {
    const char* chosen = std::getenv("GRADER_TOOL_PATH");
    const char* path = std::getenv("PATH");
    const std::string usual = std::string("/usr/bin:") + (path == nullptr ? "" : path);
    Strings folders;
    for (const std::string& folder : split(chosen == nullptr ? usual : chosen, ':')) {
        const Strings real = folder.ends_with("/shims") ? behind_shims(folder) : Strings{folder};
        folders.insert(folders.end(), real.begin(), real.end());
    }
    return folders;
}

std::string key_of(const Tool& tool, const sandbox::Run& run) {
    const std::string_view nul("\0", 1);
    return fingerprint(Files{{"tool", tool.identity},
                             {"command", join(run.command, nul)},
                             {"environment", join(run.environment, nul)},
                             {"collect", join(run.collect, nul)},
                             {"files", fingerprint(run.files)}});
}

/// Nothing, unless it built the program or refused it in the usual way.
std::optional<sandbox::Turn> compile_warm(sandbox::Sandbox& sandbox, sandbox::Run run,
                                          const WarmCompiler& warm) {
    const Strings arguments(run.command.begin() + static_cast<long>(warm.first_argument),
                            run.command.end());
    if (!shortcuts_allowed() || contains(join(arguments, ""), "\n")) {
        return std::nullopt;
    }
    add_support(run.files, warm.support);
    add_support(run.files, Files{{"arguments.txt", join(arguments, "\n")}});
    run.command = warm.command;
    run.warm_words = sandbox::whole_command;
    sandbox::Turn turn = sandbox.annex().start(run);
    const bool is_refusal = turn.state == sandbox::State::exited && turn.code == refused_status;
    turn.code = is_refusal ? 1 : turn.code;
    return turn.succeeded() || is_refusal ? std::optional(std::move(turn)) : std::nullopt;
}

}  // namespace

Strings Tool::visible_paths() const {
    if (path.empty() || path.starts_with("/usr/")) {
        return {};
    }
    // A tool in `~/bin` or `~/.local/bin` must not bring the home folder with it.
    const fs::path prefix = fs::path(path).parent_path().parent_path();
    const char* home = std::getenv("HOME");
    std::error_code ignored;
    const bool is_private = prefix == prefix.root_path() || prefix.filename() == ".local" ||
                            (home != nullptr && fs::equivalent(prefix, home, ignored));
    return is_private || !fs::is_directory(prefix / "lib", ignored) ? Strings{path}
                                                                    : Strings{prefix};
}

Tool tool_at(const std::string& place) {
    std::error_code error;
    const fs::path path = fs::canonical(place, error);
    struct stat status {};
    if (place.starts_with('/') && !error && path.filename() != "ccache" &&
        access(path.c_str(), X_OK) == 0 && stat(path.c_str(), &status) == 0 &&
        S_ISREG(status.st_mode)) {
        return {path, fmt::format("{} {} {}", path.string(), status.st_size, status.st_mtime)};
    }
    return {};
}

Tool find_tool(const std::string& name) {
    for (const std::string& folder : tool_folders()) {
        if (Tool tool = tool_at(fs::path(folder) / name)) {
            return tool;
        }
    }
    return {};
}

std::string how_to_install(const std::string& tool, const std::string& package) {
    return fmt::format("{} is not installed; on Debian or Ubuntu, run `sudo apt install {}`", tool,
                       package);
}

void require_tools(const Language& language) {
    if (const auto cure = language.missing_tools()) {
        throw GraderFault(fmt::format("cannot run {}: {}", language.title(), *cure));
    }
}

sandbox::Run tool_run(Strings command, Files files, Strings collect) {
    sandbox::Run run;
    run.command = std::move(command);
    run.files = std::move(files);
    run.collect = std::move(collect);
    run.input = "";
    run.environment = {"LD_PRELOAD="};  // A compiler sees file names as they are.
    run.limits = {.cpu_seconds = 20,
                  .memory = 1024 * sandbox::megabyte,
                  .output = 2 * sandbox::megabyte,
                  .disk = 256 * sandbox::megabyte,
                  .processes = 128,
                  .skip_pauses = false};
    return run;
}

sandbox::Turn run_cached(sandbox::Sandbox& sandbox, const Tool& tool, const sandbox::Run& run,
                         const std::optional<WarmCompiler>& warm) {
    const Cache builds("builds");
    const std::string key = key_of(tool, run);
    sandbox::Turn turn;
    if (auto made = builds.recall(key)) {
        turn.collected = std::move(*made);
        return turn;
    }
    auto quick = warm ? compile_warm(sandbox, run, *warm) : std::nullopt;
    turn = quick ? std::move(*quick) : sandbox.start(run);
    // A failure may be the machine's, and must not outlive its cure.
    if (turn.succeeded()) {
        builds.remember(key, turn.collected);
    }
    return turn;
}

Files build_support(sandbox::Sandbox& sandbox, const Tool& tool, const sandbox::Run& run) {
    sandbox::Turn turn = run_cached(sandbox, tool, run);
    if (!turn.succeeded() || turn.collected.empty()) {
        throw GraderFault(fmt::format("{} cannot build the grader's own files; reinstall it. {}",
                                      tool.path, shorten(turn.errors + turn.output, 600)));
    }
    return std::move(turn.collected);
}

Build stopped_build(const Tool& tool, const sandbox::Turn& turn) {
    const std::string words = shorten(turn.errors + turn.output, 600);
    const bool exhausted = contains(lower(words), "memory") || contains(words, "StackOverflow") ||
                           contains(words, "No space left") || contains(words, "size limit");
    if (rlimit memory{}; getrlimit(RLIMIT_AS, &memory) == 0 && memory.rlim_max != RLIM_INFINITY) {
        throw GraderFault(fmt::format("{} failed; run grader where `ulimit -v` is unlimited. {}",
                                      tool.path, trim(words)));
    }
    if (turn.state == sandbox::State::exited && !exhausted) {
        throw GraderFault(
            fmt::format("{} failed by itself; run `grader doctor`. {}", tool.path, trim(words)));
    }
    Build build;
    build.outcome = Build::Outcome::unsupported;
    build.evidence.message =
        "The compiler was stopped: your program takes too much time, memory or space to compile.";
    build.evidence.report = words;
    return build;
}

}  // namespace grader::languages
