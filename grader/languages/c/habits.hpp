#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// A student's C or C++ as gcc can take it, with every line in its place.
struct PortableSources {
    Files files;    ///< Theirs, and in the support folder the stand-ins for Windows's headers.
    Strings flags;  ///< What brings in the Microsoft functions that they call.
    bool uses_windows = false;
};

/// With `strict`, the rubric holds students to the standard, so `void main` and functions such as
/// `strrev` fare as they do under plain gcc.
PortableSources make_portable(const Sources& sources, bool strict);

bool is_c_family(const File& file);

/// The names between the quotes or brackets of each `#include`.
Strings includes_of(std::string_view code);

}  // namespace grader::languages
