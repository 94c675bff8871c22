#include "grader/cli/windows_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/cli/host_program.hpp"

namespace grader::cli {
namespace {

bool takes_paths(const Argument& argument) {
    static const Strings names{"BACKUP", "CASES", "CSV",     "DIR",    "FILE", "FOLDER",
                               "OUT",    "PATH",  "PROGRAM", "RUBRIC", "ZIP"};
    return is_among(argument.names, names) || is_among(argument.value_name, names);
}

void translate_path(std::string& path) {
    static const RE2 whole(R"(^(?:[A-Za-z]:[\\/]|\\\\))");
    static const RE2 stripped("^[A-Za-z]:");
    if (std::error_code ignored; fs::exists(path, ignored)) {
        return;
    }
    if (partial_match(path, whole)) {
        const std::string own(trim(ask_program({"wslpath", "-u", path}).first));
        if (own.empty()) {
            throw InputError(fmt::format(
                "{}: WSL cannot reach that drive; copy the files to drive C:, and give that path",
                path));
        }
        path = own;
    } else if (partial_match(path, stripped)) {
        throw InputError(fmt::format(
            R"({}: the shell took the backslashes out; put the path in single quotes, as in 'C:\Users\me\class.zip')",
            path));
    } else {
        std::ranges::replace(path, '\\', '/');
    }
}

}  // namespace

void translate_windows_paths(const Argument& argument) {
    if (std::getenv("WSL_DISTRO_NAME") == nullptr || !takes_paths(argument)) {
        return;
    }
    if (auto* const* one = std::get_if<std::string*>(&argument.value)) {
        translate_path(**one);
    } else if (auto* const* many = std::get_if<Strings*>(&argument.value)) {
        std::ranges::for_each(**many, translate_path);
    }
}

}  // namespace grader::cli
