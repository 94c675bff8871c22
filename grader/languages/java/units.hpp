#pragma once

#include <vector>

#include "grader/languages/common/explain.hpp"

namespace grader::languages {

/// One of the student's Java files, and the path that javac insists on for it.
struct JavaUnit {
    File file;
    std::string proper_path;
};

/// The main file first.
std::vector<JavaUnit> java_units(const Sources& sources, const Language& java);

/// The student's own path for a file that javac or a stack trace names; empty if it is ours.
std::string original_path(const std::vector<JavaUnit>& units, const std::string& named);

/// The binary name of the class to start, such as `game.Outer$Inner`.
std::string main_class_of(const JavaUnit& unit);

/// The code with pauses, chance and Windows's console commands taken out; lines stay in place.
std::string without_java_habits(const std::string& code, bool skip_pauses);

}  // namespace grader::languages
