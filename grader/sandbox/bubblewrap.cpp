#include "grader/sandbox/bubblewrap.hpp"

#include <unistd.h>

#include <algorithm>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/sandbox/child/child.hpp"

namespace grader::sandbox {
namespace {

/// Room for a run's own files and a compiler's output as well as `Limits::disk`.
constexpr std::int64_t scratch_size = 512 * megabyte;

void append(Strings& words, const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// What compilers and runtimes need, and nothing of the machine's users or settings.
const Strings& system_paths() {
    static const Strings paths = [] {
        Strings found{"/usr",
                      "/bin",
                      "/lib",
                      "/lib32",
                      "/lib64",
                      "/libx32",
                      "/etc/alternatives",
                      "/etc/ld.so.cache",
                      "/etc/mono"};
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator("/etc", ignored)) {
            if (entry.path().filename().string().starts_with("java")) {
                found.push_back(entry.path());
            }
        }
        return found;
    }();
    return paths;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

void show(Strings& words, const std::string& path) {
    std::error_code ignored;
    if (fs::path(path).parent_path() == "/" && fs::is_symlink(path, ignored)) {
        append(words, {"--symlink", fs::read_symlink(path), path});
    } else {
        append(words, {"--ro-bind-try", path, seen_inside(path)});
    }
}

void hide(Strings& words, const Strings& hidden, const Strings& visible) {
    std::vector<fs::path> paths;
    for (const std::string& path : hidden) {
        std::error_code missing;
        if (fs::path real = fs::canonical(path, missing); !missing) {
            paths.push_back(std::move(real));
        }
    }
    std::ranges::sort(paths);
    std::optional<fs::path> covered;
    for (const fs::path& path : paths) {
        const bool seen = std::ranges::any_of(visible, [&](const fs::path& folder) {
            return lies_within(path, folder) && path != folder;
        });
        if (!seen || (covered && lies_within(path, *covered))) {
            continue;
        }
        covered = path;
        append(words, fs::is_directory(path) ? Strings{"--tmpfs", path, "--remount-ro", path}
                                             : Strings{"--ro-bind", "/dev/null", path});
    }
}

/// The kernel applies no process limit to root, so the warden becomes a user that owns nothing.
/// That needs a real change of user, which a user namespace would only pretend.
Strings identity_options() {
    if (::geteuid() != 0) {
        return {"--unshare-user", "--cap-drop", "ALL"};
    }
    return {"--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"};
}

}  // namespace

std::string seen_inside(const std::string& path) {
    const bool is_wiped = lies_within(path, "/tmp") || lies_within(path, "/dev");
    return is_wiped ? "/machine" + path : path;
}

Strings bubblewrap_command(const View& view) {
    static const auto bubblewrap =
        fs::exists("/usr/bin/bwrap") ? "/usr/bin/bwrap" : find_program("bwrap");
    if (!bubblewrap) {
        throw GraderFault(
            "bubblewrap is missing, so programs cannot be run safely; install it with "
            "`sudo apt-get install bubblewrap`");
    }
    Strings words{*bubblewrap,     "--unshare-pid",        "--unshare-net", "--unshare-ipc",
                  "--unshare-uts", "--unshare-cgroup-try", "--hostname",    "sandbox",
                  "--as-pid-1",    "--new-session",        "--clearenv"};
    append(words, identity_options());
    append(words, {"--perms", "0755", "--dir", "/etc", "--proc", "/proc", "--dev", "/dev"});
    append(words, {"--perms", "0777", "--size", std::to_string(megabyte), "--tmpfs", "/dev/shm"});
    append(words, {"--perms", "0777", "--size", std::to_string(scratch_size), "--tmpfs", "/tmp"});
    for (const std::string& path : system_paths()) {
        show(words, path);
    }
    for (const std::string& path : view.visible) {
        append(words, {"--perms", "0755", "--dir", fs::path(seen_inside(path)).parent_path()});
        show(words, path);
    }
    Strings visible = system_paths();
    append(visible, view.visible);
    Strings hidden = view.hidden;
    hidden.push_back(data_folder());
    hide(words, hidden, visible);
    append(words, {"--ro-bind", install_prefix() / "libexec/grader/warden", "/warden"});
    append(words, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"});
    // A thread's id is unique on the machine, so no other worker's processes count against it.
    constexpr long unused_users = 0x70000000;
    append(words, {"/warden", std::to_string(unused_users + ::gettid())});
    return words;
}

}  // namespace grader::sandbox
