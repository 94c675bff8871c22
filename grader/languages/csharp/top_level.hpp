#pragma once

#include <string>

namespace grader::languages {

/// Puts top-level statements in the `Main` of a class. Lines stay in place.
std::string with_main_method(const std::string& code);

/// mcs has no local functions, so each becomes a method, and the variables of `Main` that it uses
/// become fields. `#line` keeps the numbers of the lines that move.
std::string without_local_functions(const std::string& code);

/// mcs cannot start in an `async Main`, so a plain one is added to wait for it.
std::string without_async_main(const std::string& code);

}  // namespace grader::languages
