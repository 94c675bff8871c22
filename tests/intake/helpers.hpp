#pragma once

#include "grader/base/error.hpp"
#include "grader/intake/files/zip.hpp"
#include "grader/intake/intake.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

using intake::zip_of;

inline Strings ids_in(const intake::Class& found) {
    Strings ids;
    for (const intake::Entry& entry : found.entries) {
        ids.push_back(entry.person.id);
    }
    return ids;
}

inline Strings paths_in(const Submission& submission) {
    Strings paths;
    for (const File& file : submission.files) {
        paths.push_back(file.path);
    }
    return paths;
}

inline intake::Class class_of(const Files& files, const std::string& roster = "") {
    const Workspace space;
    intake::Options options;
    if (!roster.empty()) {
        options.roster = intake::parse_roster(roster, "roster.csv");
    }
    return intake::read_class({space.write("class.zip", zip_of(files))}, options);
}

inline Submission answer_of(const Files& files) {
    const Workspace space;
    for (const File& file : files) {
        space.write("answer/" + file.path, file.content);
    }
    return intake::read_answer(space.path("answer"));
}

inline void run_python(const Workspace& space, const std::string& script) {
    const Finished finished = space.run({"python3", "-c", script});
    INFO(finished.err);
    REQUIRE(finished.status == 0);
}

}  // namespace grader::test
