#pragma once

#include <optional>
#include <string>

#include "grader/languages/candidates.hpp"

// What happens to code between a student's machine and the hand-in.
namespace grader::languages {

/// Code that was pasted from a page or a chat, without the no-break spaces and the fences that
/// came with it. Every line keeps its number, and other code is unchanged.
std::string without_paste_marks(const std::string& code);

/// A document or a picture that may hold the work, if the source files look untouched beside it.
const File* document_with_the_work(const Files& files, const Candidates& candidates);

/// The first line of a source file that names a file by its full path on the student's machine.
std::optional<SourceLine> line_with_full_path(const Sources& sources, const Language& language);

}  // namespace grader::languages
