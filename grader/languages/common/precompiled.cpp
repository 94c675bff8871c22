#include "grader/languages/common/precompiled.hpp"

#include <unistd.h>

#include <mutex>
#include <set>

#include "grader/base/cache.hpp"
#include "grader/base/error.hpp"

namespace grader::languages {
namespace {

/// A sandbox may run as another user.
void let_all_read(const fs::path& path) {
    using enum fs::perms;
    std::error_code ignored;
    const fs::perms search = fs::is_directory(path, ignored) ? group_exec | others_exec : none;
    fs::permissions(path, group_read | others_read | search, fs::perm_options::add, ignored);
}

/// An empty file whose name records the size of a finished one.
fs::path seal_of(const fs::path& file, std::uintmax_t size) {
    return file.string() + "." + std::to_string(size);
}

bool is_first_try(const fs::path& file) {
    static std::mutex mutex;
    static std::set<fs::path> tried;
    const std::lock_guard lock(mutex);
    return tried.insert(file).second;
}

}  // namespace

fs::path precompiled_folder() {
    std::error_code ignored;
    fs::path folder = fs::absolute(cache_folder() / "precompiled", ignored);
    if (fs::create_directories(folder, ignored)) {
        let_all_read(folder);
    }
    return folder;
}

Strings with_precompiled(Strings paths) {
    const fs::path folder = precompiled_folder();
    if (access(folder.c_str(), R_OK | X_OK) == 0) {
        paths.push_back(folder);
    }
    return paths;
}

std::string only_product(sandbox::Sandbox& sandbox, const sandbox::Run& run) {
    sandbox::Turn turn = sandbox.start(run);
    return turn.succeeded() && !turn.collected.empty() ? std::move(turn.collected[0].content) : "";
}

bool is_precompiled(const fs::path& file) {
    std::error_code ignored;
    return shortcuts_allowed() && fs::exists(seal_of(file, fs::file_size(file, ignored)), ignored);
}

void precompile_once(const fs::path& file, const std::function<std::string()>& make) {
    std::error_code ignored;
    if (!shortcuts_allowed() || is_precompiled(file) || !is_first_try(file)) {
        return;
    }
    fs::create_directories(file.parent_path(), ignored);
    if (access(file.parent_path().c_str(), W_OK) != 0) {
        return;
    }
    const std::string content = make();
    try {
        if (!content.empty()) {
            write_file(seal_of(file, content.size()), "");
            write_file(file, content);
            let_all_read(file.parent_path());
            let_all_read(file);
        }
    } catch (const InputError&) {
        return;  // The file only saves time.
    }
}

}  // namespace grader::languages
