#include "grader/base/disk.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "grader/base/descriptor.hpp"
#include "grader/base/error.hpp"

namespace grader {
namespace {

[[noreturn]] void fail_on(const fs::path& path, std::string_view action, int error) {
    throw InputError(fmt::format("{}: cannot {} this file: {}", path.string(), action,
                                 std::generic_category().message(error)));
}

bool write_all(const Descriptor& file, std::string_view content) {
    while (!content.empty()) {
        const ssize_t count = ::write(file.get(), content.data(), content.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        content.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return true;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) {
        fail_on(path, "read", errno);
    }
    std::string content;
    std::array<char, 65536> buffer;
    while (const ssize_t count = ::read(file.get(), buffer.data(), buffer.size())) {
        if (count < 0 && errno != EINTR) {
            fail_on(path, "read", errno);
        }
        content.append(buffer.data(), count < 0 ? 0 : static_cast<std::size_t>(count));
        if (content.size() > limit) {
            throw InputError(
                fmt::format("{}: this file is over the limit of {} KB; use a smaller one",
                            path.string(), limit / 1024));
        }
    }
    return content;
}

void write_file(const fs::path& path, std::string_view content) {
    std::error_code ignored;  // A folder that cannot be made fails the open below.
    fs::create_directories(path.parent_path(), ignored);
    const fs::path draft = path.parent_path() / fmt::format(".grader-{}.part", ::gettid());
    const Descriptor file(
        ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!file || !write_all(file, content) || ::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        ::unlink(draft.c_str());
        fail_on(path, "write", error);
    }
}

fs::path install_prefix() {
    static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    return prefix;
}

const std::string& build_identity() {
    static const std::string identity =
        fmt::format("{} {}", fs::file_size("/proc/self/exe"),
                    fs::last_write_time("/proc/self/exe").time_since_epoch().count());
    return identity;
}

fs::path data_folder() {
    return install_prefix() / "share/grader";
}

fs::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') {
        return fs::path(cache) / "grader";
    }
    const char* home = std::getenv("HOME");
    return fs::path(home != nullptr ? home : "/nonexistent") / ".cache/grader";
}

}  // namespace grader
