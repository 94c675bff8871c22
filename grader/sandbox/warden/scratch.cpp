#include "grader/sandbox/warden/scratch.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <filesystem>

#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

namespace fs = std::filesystem;

bool wanted(const std::string& path, const std::vector<std::string>& patterns) {
    return std::ranges::any_of(patterns, [&](std::string_view pattern) {
        return pattern.starts_with('*') ? path.ends_with(pattern.substr(1)) : path == pattern;
    });
}

}  // namespace

bool wipe_scratch() {
    try {
        // What is there before the first run leads to a visible path, such as a cache in /tmp.
        static const std::vector<fs::path> mounted(fs::directory_iterator("/tmp"), {});
        for (const char* folder : {"/tmp", "/dev/shm"}) {
            ::chmod(folder, 0777);
            for (const auto& entry : fs::directory_iterator(folder)) {
                if (std::ranges::count(mounted, entry.path()) == 0) {
                    fs::remove_all(entry.path());
                }
            }
        }
        return fs::create_directory(work_folder);
    } catch (const fs::filesystem_error&) {
        return false;
    }
}

void write_files(const Files& files) {
    for (const File& file : files) {
        const fs::path path = (fs::path(work_folder) / file.path).lexically_normal();
        fs::create_directories(path.parent_path());
        const Descriptor target(checked(
            ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
                   0755),
            "cannot write " + file.path));
        for (std::string_view left = file.content; !left.empty();) {
            left.remove_prefix(static_cast<std::size_t>(checked(
                ::write(target.get(), left.data(), left.size()), "cannot write " + file.path)));
        }
    }
}

Files collect_files(const std::vector<std::string>& patterns) {
    Files files;
    std::error_code error;
    if (patterns.empty() || fs::is_symlink(work_folder, error)) {
        return files;
    }
    // Sparse files and hard links can be larger in all than the disk that holds them.
    std::size_t room = 256 * megabyte;
    for (fs::recursive_directory_iterator
             entry(work_folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const std::string path = entry->path().lexically_relative(work_folder);
        if (fs::is_regular_file(entry->symlink_status(error)) && wanted(path, patterns)) {
            File& file = files.emplace_back(File{path});
            read_available(Descriptor(::open(entry->path().c_str(), O_RDONLY | O_NOFOLLOW)),
                           file.content, room);
            if (file.content.size() > room) {
                break;
            }
            room -= file.content.size();
        }
    }
    std::ranges::sort(files, {}, &File::path);
    return files;
}

std::int64_t scratch_used() {
    struct statvfs disk {};
    checked(::statvfs("/tmp", &disk), "statvfs");
    // An empty file takes no block, but it does take the kernel's memory.
    constexpr std::uint64_t bytes_per_entry = 1024;
    return static_cast<std::int64_t>((disk.f_blocks - disk.f_bfree) * disk.f_frsize +
                                     (disk.f_files - disk.f_ffree) * bytes_per_entry);
}

}  // namespace grader::sandbox::warden
