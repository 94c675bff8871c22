#pragma once

#include "tests/support/workspace.hpp"

namespace grader::test {

/// Copies the fox rubric and its references, which a test may then change, and returns its path.
inline std::string copy_of_fox_rubric(const Workspace& space) {
    for (const std::string folder : {"rubrics", "reference"}) {
        fs::create_directory(space.path(folder));
        fs::copy(source_path(folder + "/fox-chicken-grain"),
                 space.path(folder + "/fox-chicken-grain"), fs::copy_options::recursive);
    }
    return "rubrics/fox-chicken-grain/rubric.yaml";
}

}  // namespace grader::test
