#pragma once

#include "grader/languages/language.hpp"

// Which of a student's files are code, and in what language.
namespace grader::languages {

/// A file of code, under the path that it will be built with.
struct Candidate {
    const File* file = nullptr;
    const Language* language = nullptr;
    std::string path;
};

using Candidates = std::vector<Candidate>;
using Languages = std::vector<const Language*>;

bool is_text(const File& file);
bool is_blank(const File& file);
/// What an editor or a compiler made, which no program reads.
bool is_by_product(const File& file);
/// Whether its programs come built.
bool is_ready_made(const Language& language);

Candidates found_by_name(const Files& files, const Languages& languages);
/// Code in files whose names say nothing, such as `answer.txt`.
Candidates found_by_content(const Files& files, const Languages& languages);
Candidates found_ready_made(const Files& files, const Languages& languages);

/// The title of another language that its text reads as; empty if it reads as its own, or as none.
std::string seeming_language(const Candidate& one);

/// The title of a language that we cannot run, if some file is written in one.
std::optional<std::string> foreign_language_in(const Files& files);

/// The files in which the program could start, likeliest first; one at least, if any is given.
std::vector<Candidate> likely_main_files(const std::vector<Candidate>& candidates);

/// The title of the language that the file's extension names, if it is one that we cannot run.
std::optional<std::string> foreign_by_name(const File& file);

/// The same from the text, for a file whose name says nothing.
std::optional<std::string> foreign_by_content(const File& file);

}  // namespace grader::languages
