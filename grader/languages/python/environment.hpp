#pragma once

#include "grader/languages/common/tools.hpp"

namespace grader::languages {

/// The Python that runs answers.
struct PythonEnvironment {
    Tool interpreter;
    std::string packages;  ///< The `site-packages` of a virtual environment; empty without one.
};

/// A virtual environment whose `bin` is in GRADER_TOOL_PATH, else the active one, else none.
PythonEnvironment find_python();

}  // namespace grader::languages
