#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// Runs a bash script in the workspace, in which `grader` is the built program.
inline Finished script(const Workspace& workspace, const std::string& text) {
    return workspace.run(
        {"bash", "-c", "PATH=$0:$PATH; " + text, fs::path(program_path()).parent_path()});
}

/// What a command printed, once it is known to have succeeded.
inline std::string output_of(const Finished& finished) {
    INFO(finished.out << finished.err);
    REQUIRE(finished.status == 0);
    return finished.out;
}

/// Whether `try` gives the answer at least this many marks.
inline bool reaches(const Workspace& workspace, const std::string& rubric,
                    const std::string& answer, int marks) {
    const Finished tried =
        workspace.grader({"try", rubric, answer, "--fail-under", std::to_string(marks)});
    INFO(tried.err);
    REQUIRE(tried.status <= 1);
    return tried.status == 0;
}

/// The names and contents of all the files in a folder.
inline std::string everything_in(const std::string& folder) {
    std::string all;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        all += entry.path().filename().string() + "\n";
        all += entry.is_regular_file() ? read_file(entry.path()) : "";
    }
    return all;
}

}  // namespace grader::test
