#pragma once

#include <vector>

#include "grader/language/language.hpp"

namespace grader::language {

/// A file of code, under the path that it will be built with.
struct Candidate {
    const File* file = nullptr;
    const Language* language = nullptr;
    std::string path;
};

/// The files in which the program could start, likeliest first; one at least, if any is given.
std::vector<Candidate> likely_main_files(const std::vector<Candidate>& candidates);

}  // namespace grader::language
