#include "grader/sandbox/paths.hpp"

#include <algorithm>

namespace grader::sandbox {
namespace {

/// Landlock cannot cover a path, so a folder that holds a hidden one is opened entry by entry.
void add_all_but(Strings& readable, const fs::path& path, const std::vector<fs::path>& hidden) {
    if (std::ranges::none_of(hidden, [&](const fs::path& one) { return lies_within(one, path); })) {
        readable.push_back(path);
        return;
    }
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path, ignored)) {
        if (!entry.is_symlink(ignored) && !std::ranges::binary_search(hidden, entry.path())) {
            add_all_but(readable, entry.path(), hidden);
        }
    }
}

std::vector<fs::path> real_paths(Strings paths, const Strings& more) {
    paths.insert(paths.end(), more.begin(), more.end());
    std::vector<fs::path> found;
    for (const std::string& path : paths) {
        std::error_code missing;
        if (fs::path real = fs::canonical(path, missing); !missing) {
            found.push_back(std::move(real));
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

const Strings& system_paths() {
    static const Strings paths{"/usr",
                               "/bin",
                               "/lib",
                               "/lib32",
                               "/lib64",
                               "/libx32",
                               "/etc/alternatives",
                               "/etc/ld.so.cache"};
    return paths;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

std::vector<fs::path> hidden_paths(const View& view) {
    return real_paths(view.hidden, {data_folder()});
}

Strings readable_paths(const View& view) {
    const std::vector<fs::path> hidden = hidden_paths(view);
    Strings readable;
    for (const fs::path& path : real_paths(system_paths(), view.visible)) {
        add_all_but(readable, path, hidden);
    }
    return readable;
}

}  // namespace grader::sandbox
