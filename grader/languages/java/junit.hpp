#pragma once

#include "grader/languages/common/frameworks.hpp"

namespace grader::languages {

std::vector<SuiteTest> junit_tests_in(const File& file);

/// The least that can be taken out of a suite when a line does not compile.
struct SuitePart {
    syntax::Edit removal;
    Strings tests;     ///< Those that cannot run without it, although they may still compile.
    std::string name;  ///< Of the helper or the field that it declares.
};

SuitePart suite_part_at(const File& file, int line);

}  // namespace grader::languages
