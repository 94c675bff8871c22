#include "grader/store/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

#include "grader/base/error.hpp"
#include "grader/store/backups.hpp"

namespace grader::store {
namespace {

constexpr std::string_view marking_lock = ".marking.lock";
constexpr std::string_view drawing_lock = ".drawing.lock";

[[noreturn]] void fail_to_lock(const fs::path& folder, int error) {
    throw InputError(fmt::format("{}: cannot write in this folder: {}", folder.string(),
                                 std::generic_category().message(error)));
}

Descriptor open_lock(const fs::path& folder, std::string_view name) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        fail_to_lock(folder, error.value());
    }
    Descriptor file(
        ::open((folder / name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!file) {
        fail_to_lock(folder, errno);
    }
    return file;
}

/// A teacher's own marks.csv must not be drawn over.
void refuse_strangers_files(const fs::path& folder) {
    std::error_code ignored;
    if (fs::exists(folder / "marks.db", ignored) || fs::exists(folder / drawing_lock, ignored) ||
        !backups_of(folder).empty()) {
        return;
    }
    for (const char* name : {"marks.csv", "results.json", "index.html"}) {
        if (fs::exists(folder / name, ignored)) {
            throw InputError(fmt::format(
                "{}: this is not a results folder, and marking would replace its {}; give a new "
                "folder after -o",
                folder.string(), name));
        }
    }
}

}  // namespace

FolderLock FolderLock::for_marking(const fs::path& folder) {
    refuse_strangers_files(folder);
    Descriptor file = open_lock(folder, marking_lock);
    // The children of a run that was just killed may hold its lock for a moment more.
    for (int tries = 0; ::flock(file.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
        if (errno != EWOULDBLOCK) {
            fail_to_lock(folder, errno);
        }
        if (tries == 25) {
            throw InputError(fmt::format(
                "{}: another grader is already marking into this folder; wait for it to finish, "
                "or give another folder after -o",
                folder.string()));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return FolderLock(std::move(file));
}

FolderLock FolderLock::for_drawing(const fs::path& folder) {
    Descriptor file = open_lock(folder, drawing_lock);
    while (::flock(file.get(), LOCK_EX) != 0) {
        if (errno != EINTR) {
            fail_to_lock(folder, errno);
        }
    }
    return FolderLock(std::move(file));
}

}  // namespace grader::store
