#include "grader/sandbox/warden/scratch.hpp"

#include <strings.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

namespace fs = std::filesystem;

/// The path that a file is wanted under; empty if it is not. Letter case does not count.
std::string wanted_as(const std::string& path, const std::vector<std::string>& patterns) {
    std::string wanted;
    for (const std::string& pattern : patterns) {
        if (pattern.starts_with('*') ? path.ends_with(pattern.substr(1)) : path == pattern) {
            return path;
        }
        std::error_code ignored;
        if (::strcasecmp(path.c_str(), pattern.c_str()) == 0 &&
            !fs::exists(fs::symlink_status(fs::path(site.work_folder()) / pattern, ignored))) {
            wanted = pattern;
        }
    }
    return wanted;
}

/// An empty file takes no block, but it does take the kernel's memory.
constexpr std::int64_t bytes_per_entry = 1024;

constexpr std::string_view random_part = "XXXXXX";

/// False for a folder with something in it, which is then open to us.
bool remove_entry(const fs::path& path) {
    if (::unlink(path.c_str()) == 0 || ::rmdir(path.c_str()) == 0) {
        return true;
    }
    checked(errno == ENOTEMPTY ? ::chmod(path.c_str(), 0700) : -1, "cannot remove a file");
    return false;
}

/// Folders are moved up in turn, so that no depth is too great. No program may be running.
void empty_folder(const fs::path& top) {
    std::vector<fs::path> left(fs::directory_iterator(top), {});
    while (!left.empty()) {
        const fs::path path = std::move(left.back());
        left.pop_back();
        if (remove_entry(path)) {
            continue;
        }
        for (const auto& entry : fs::directory_iterator(path)) {
            if (!remove_entry(entry.path())) {
                std::string moved = top / random_part;
                checked(::mkdtemp(moved.data()) == nullptr ? -1 : 0, "mkdtemp");
                fs::rename(entry.path(), moved);
                left.emplace_back(moved);
            }
        }
        fs::remove(path);
    }
}

/// On a disk that others use too.
std::int64_t add_up_files(std::int64_t enough) {
    std::int64_t used = 0;
    for (std::vector<fs::path> left{site.scratch}; !left.empty() && used <= enough;) {
        std::error_code error;
        fs::directory_iterator entry(left.back(), error);
        left.pop_back();
        if (error == std::errc::permission_denied || error == std::errc::filename_too_long) {
            return enough + 1;  // It could hold anything.
        }
        for (; entry != fs::directory_iterator() && used <= enough; entry.increment(error)) {
            struct stat status {};
            if (::lstat(entry->path().c_str(), &status) != 0 && errno != ENOENT) {
                return enough + 1;
            }
            used += bytes_per_entry + status.st_blocks * 512;
            if (S_ISDIR(status.st_mode)) {
                left.push_back(entry->path());
            }
        }
    }
    return used;
}

}  // namespace

Scratch::Scratch() {
    if (site.is_alone()) {
        site.scratch = "/tmp";
        return;
    }
    const char* chosen = std::getenv("TMPDIR");
    for (const char* parent : {chosen != nullptr ? chosen : "/tmp", "/tmp"}) {
        std::error_code missing;
        std::string name = (fs::canonical(parent, missing) / "grader-sandbox-") += random_part;
        // LD_PRELOAD is a list, and cannot name a path that holds its separators.
        if (!missing && name.find_first_of(" :") == std::string::npos &&
            ::mkdtemp(name.data()) != nullptr) {
            site.scratch = name;
            return;
        }
    }
    checked(-1, "cannot make a folder in /tmp");
}

Scratch::~Scratch() {
    if (!site.is_alone()) {
        wipe_scratch();
        ::rmdir(site.work_folder().c_str());
        ::rmdir(site.scratch.c_str());
    }
}

void disguise_scratch(Turn& turn) {
    if (site.is_alone()) {
        return;
    }
    // A program that came from the cache names the folder of the sandbox that compiled it.
    const std::string stem = site.scratch.substr(0, site.scratch.size() - random_part.size());
    for (std::string* text : {&turn.output, &turn.errors, &turn.channel}) {
        std::string disguised;
        std::size_t from = 0;
        for (auto at = text->find(stem); at != std::string::npos; at = text->find(stem, from)) {
            disguised.append(*text, from, at - from).append("/tmp");
            from = std::min(at + site.scratch.size(), text->size());
        }
        *text = disguised.append(*text, from);
    }
}

bool wipe_scratch() {
    try {
        if (site.is_alone()) {
            ::chmod("/tmp", 0777);
            ::chmod("/dev/shm", 0777);
            empty_folder("/dev/shm");
        }
        empty_folder(site.scratch);
        return fs::create_directory(site.work_folder());
    } catch (const std::system_error&) {
        return false;
    }
}

void write_files(const Files& files) {
    for (const File& file : files) {
        const fs::path path = (fs::path(site.work_folder()) / file.path).lexically_normal();
        if (!path.string().starts_with(site.scratch + "/")) {
            throw std::runtime_error(file.path + " lies outside the sandbox");
        }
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
    const fs::path work = site.work_folder();
    if (patterns.empty() || fs::is_symlink(work, error)) {
        return files;
    }
    // Sparse files and hard links can be larger in all than the disk that holds them.
    std::size_t room = 256 * megabyte;
    for (fs::recursive_directory_iterator
             entry(work, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const std::string path = wanted_as(entry->path().lexically_relative(work), patterns);
        if (fs::is_regular_file(entry->symlink_status(error)) && !path.empty()) {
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

std::int64_t scratch_used(std::int64_t enough) {
    if (!site.is_alone()) {
        return add_up_files(enough);
    }
    struct statvfs disk {};
    checked(::statvfs("/tmp", &disk), "statvfs");
    return static_cast<std::int64_t>((disk.f_blocks - disk.f_bfree) * disk.f_frsize +
                                     (disk.f_files - disk.f_ffree) * bytes_per_entry);
}

}  // namespace grader::sandbox::warden
