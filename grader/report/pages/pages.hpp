#pragma once

#include <string>

#include "grader/base/file.hpp"
#include "grader/store/record.hpp"

namespace grader::report {

/// A student's whole feedback page, which needs no other file. With `files`, those that were
/// handed in, it lists the program too.
std::string feedback_page(const Scheme& scheme, const store::StudentView& student,
                          const Files& files = {});

/// `index.html`, which links to `feedback/FILE_STEM.html` and needs no other file.
std::string class_page(const store::Record& record);

}  // namespace grader::report
