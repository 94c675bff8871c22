#pragma once

#include <set>
#include <string>

namespace grader::check {

/// A part of the context: the Debian packages that a rubric's checks need, besides its languages'.
/// It is filled while the rubric is read.
struct Packages {
    mutable std::set<std::string> names;
};

}  // namespace grader::check
