#pragma once

#include "grader/languages/call/objects.hpp"

namespace grader::languages {

/// C++ cannot list a class's members as it runs, so this writes a table of them after the code of
/// a file that sees the class. `assets/grader_objects.h` serves requests from those tables.
Sources with_class_tables(Sources sources, const Subjects& subjects);

}  // namespace grader::languages
