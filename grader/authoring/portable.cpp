#include "grader/authoring/portable.hpp"

#include <link.h>

#include "grader/base/disk.hpp"

namespace grader::authoring {
namespace {

std::vector<fs::path> loaded_libraries() {
    std::vector<fs::path> paths;
    for (const link_map* one = _r_debug.r_map; one != nullptr; one = one->l_next) {
        // The program itself has no name here, and the kernel's own library has no folder.
        if (const fs::path path = one->l_name; path.has_parent_path()) {
            paths.push_back(path);
        }
    }
    return paths;
}

void add_folder(Files& files, const fs::path& folder, const fs::path& name) {
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(folder, absent)) {
        if (entry.is_regular_file()) {
            files.push_back(
                {name / entry.path().lexically_relative(folder), read_file(entry.path())});
        }
    }
}

}  // namespace

Files portable_grader() {
    Files files{{"bin/grader", read_file("/proc/self/exe")}};
    add_folder(files, install_prefix() / "libexec/grader", "libexec/grader");
    for (const fs::path& library : loaded_libraries()) {
        const std::string name = library.filename();
        files.push_back(
            {name.starts_with("ld-linux") ? "bin/loader" : "lib/" + name, read_file(library)});
    }
    return files;
}

}  // namespace grader::authoring
