#include "grader/sandbox/bubblewrap.hpp"

#include <unistd.h>

#include <algorithm>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/sandbox/child.hpp"
#include "grader/sandbox/home/settings.h"
#include "grader/sandbox/isolation.hpp"
#include "grader/sandbox/paths.hpp"

namespace grader::sandbox {
namespace {

/// Room for a run's own files and a compiler's output as well as `Limits::disk`.
constexpr std::int64_t scratch_size = 512 * megabyte;

std::string mount_point_of(const std::string& path) {
    const bool is_wiped = lies_within(path, "/tmp") || lies_within(path, "/dev");
    return is_wiped ? "/machine" + path : path;
}

void show(Strings& words, const std::string& path) {
    std::error_code ignored;
    if (fs::path(path).parent_path() == "/" && fs::is_symlink(path, ignored)) {
        append(words, {"--symlink", fs::read_symlink(path), path});
    } else {
        append(words, {"--ro-bind-try", path, mount_point_of(path)});
    }
}

void hide(Strings& words, const std::vector<fs::path>& paths, const Strings& visible) {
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
    return chosen_isolation() == Isolation::bubblewrap ? mount_point_of(path) : path;
}

Strings bubblewrap_command(const View& view, const std::string& warden) {
    static const auto bubblewrap =
        fs::exists("/usr/bin/bwrap") ? "/usr/bin/bwrap" : find_program("bwrap");
    if (!bubblewrap) {
        throw GraderFault("it is missing; install it with `sudo apt-get install bubblewrap`");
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
        append(words, {"--perms", "0755", "--dir", fs::path(mount_point_of(path)).parent_path()});
        show(words, path);
    }
    Strings visible = system_paths();
    append(visible, view.visible);
    hide(words, hidden_paths(view), visible);
    append(words, {"--ro-bind", warden, "/warden"});
    append(words, {"--ro-bind-try", fs::path(warden).replace_filename("warm.so"), "/warm.so"});
    const fs::path library = fs::path(warden).replace_filename(HOME_LIBRARY);
    append(words, {"--ro-bind", library, "/" / library.filename()});
    append(words, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "/warden"});
    return words;
}

}  // namespace grader::sandbox
