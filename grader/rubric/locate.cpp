#include "grader/rubric/locate.hpp"

#include <fmt/core.h>

#include <map>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader::rubric {
namespace {

std::optional<fs::path> rubric_in(const fs::path& folder) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / "rubric.yaml", ignored)) {
        return folder / "rubric.yaml";
    }
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = lower(entry.path().filename().string());
        if (name == "rubric.yaml" || name == "rubric.yml") {
            return entry.path();
        }
    }
    return std::nullopt;
}

}  // namespace

std::map<std::string, fs::path> bundled_rubrics() {
    std::map<std::string, fs::path> found;
    std::error_code ignored;
    for (const char* folder : {"rubrics", "examples"}) {
        for (const auto& entry : fs::directory_iterator(data_folder() / folder, ignored)) {
            if (const auto file = rubric_in(entry.path())) {
                found.emplace(entry.path().filename(), fs::canonical(*file));
            }
        }
    }
    return found;
}

fs::path locate(const std::string& name) {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(name, ignored);
    if (!is_folder && fs::exists(name, ignored)) {
        return name;
    }
    if (const auto file = rubric_in(name)) {
        return *file;
    }
    Strings ids;
    for (const auto& [id, file] : bundled_rubrics()) {
        if (id == lower(name)) {
            return file;
        }
        ids.push_back(id);
    }
    if (is_folder) {
        throw InputError(fmt::format(
            "{}: this folder holds no rubric.yaml; `grader new FOLDER` starts one", name));
    }
    const auto meant = nearest(name, ids);
    throw InputError(fmt::format(
        "{}: there is no such rubric; {}", name,
        meant
            ? fmt::format("did you mean `{}`?", *meant)
            : "give a YAML file, a folder that holds rubric.yaml, or one of: " + join(ids, ", ")));
}

}  // namespace grader::rubric
