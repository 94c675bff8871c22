#include "grader/sandbox/warden/home_library.hpp"

#include <sys/statvfs.h>

#include <filesystem>
#include <stdexcept>

#include "grader/sandbox/home/settings.h"
#include "grader/sandbox/warden/scratch.hpp"
#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"

namespace grader::sandbox::warden {
namespace {

std::string home_library;

}  // namespace

void read_home_library() {
    if (site.is_alone()) {
        return;  // bubblewrap has put it in view.
    }
    const std::string path =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename(HOME_LIBRARY);
    home_library = read_small_file(path);
    if (home_library.empty()) {
        throw std::runtime_error("cannot read " + path + "; install grader again");
    }
}

std::string place_home_library() {
    const std::string name = HOME_LIBRARY;
    if (site.is_alone()) {
        return "/" + name;
    }
    struct statvfs disk {};
    if (::statvfs(site.scratch.c_str(), &disk) != 0 || (disk.f_flag & ST_NOEXEC) != 0) {
        return "";
    }
    write_files({{"../." + name, home_library}});
    return site.scratch + "/." + name;
}

}  // namespace grader::sandbox::warden
