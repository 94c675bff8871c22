#pragma once

#include <stdexcept>

namespace grader {

/// Bad arguments, rubric or input (exit 2). The message names the file, the line and the cure.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A fault of ours or of the machine, such as a missing compiler. It never costs a mark: the
/// student's status becomes `error` (exit 3).
class GraderFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace grader
