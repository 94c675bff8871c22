#include "grader/authoring/draft.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "grader/base/error.hpp"
#include "grader/rubric/load.hpp"

namespace grader::authoring {
namespace {

/// Removes a file or a folder when the result goes out of scope.
auto removing(const fs::path& path) {
    return std::shared_ptr<void>(nullptr, [path](void*) {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    });
}

}  // namespace

std::unique_ptr<const rubric::Rubric> load_draft(const Files& files) {
    std::string name = fs::temp_directory_path() / "grader-draft-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw GraderFault("cannot make the folder " + name + "; set TMPDIR to one with room");
    }
    const fs::path folder = name;
    const auto removal = removing(folder);
    for (const File& file : files) {
        write_file(folder / file.path, file.content);
    }
    try {
        return rubric::load(folder / rubric_name);
    } catch (const InputError& error) {
        throw InputError(replace_all(error.what(), name + "/", ""));
    }
}

std::unique_ptr<const rubric::Rubric> load_instead(const fs::path& file, const std::string& text) {
    const fs::path draft = file.parent_path() / fmt::format(".draft-{}.yaml", ::getpid());
    const auto removal = removing(draft);
    write_file(draft, text);
    try {
        return rubric::load(draft);
    } catch (const InputError& error) {
        throw InputError(replace_all(error.what(), draft.string(), file.string()));
    }
}

check::Finding try_criterion(const rubric::Rubric& rubric, const rubric::Criterion& criterion,
                             const Submission& program) {
    sandbox::Sandbox sandbox(rubric.context.view());
    check::Answer answer = check::rubric_program(rubric.context, sandbox, program);
    return criterion.check->judge(answer);
}

void write_new_files(const fs::path& folder, Files files) {
    std::erase_if(files, [&](const File& file) {
        const fs::path path = folder / file.path;
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(path, ignored))) {
            return false;
        }
        if (file.path == rubric_name || read_file(path) != file.content) {
            throw InputError(path.string() + ": it exists already; choose another folder");
        }
        return true;
    });
    for (const File& file : files) {
        write_file(folder / file.path, file.content);
    }
}

}  // namespace grader::authoring
