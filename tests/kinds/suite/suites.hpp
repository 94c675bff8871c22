#pragma once

#include "tests/authoring/authors.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {

/// Makes the rubric `r` from a suite, and marks an answer of one file for each student.
inline std::map<std::string, Marks> mark_by_suite(const Workspace& workspace, const File& suite,
                                                  const Files& answers, const Strings& flags = {}) {
    Strings words{"new", "r", "--from-suite", workspace.write(suite.path, suite.content)};
    words.insert(words.end(), flags.begin(), flags.end());
    output_of(workspace.grader(words));
    workspace.write("r/rubric.yaml", workspace.read("r/rubric.yaml") + "limits: {time: 200ms}\n");
    for (const File& answer : answers) {
        workspace.write("class/" + answer.path, answer.content);
    }
    return mark_folder(workspace, "r", "class");
}

}  // namespace grader::test
