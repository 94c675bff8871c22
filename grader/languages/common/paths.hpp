#pragma once

#include <string>
#include <string_view>

#include "grader/languages/language.hpp"

namespace grader::languages {

/// Where our own files lie in a run: beside the work folder, so the program does not list them.
inline const std::string support_folder = "../grader/";

std::string file_name_of(std::string_view path);
std::string stem_of(std::string_view path);
/// In lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);
/// With its final slash; empty for a file at the top.
std::string folder_of(std::string_view path);

const File* file_at(const Files& files, std::string_view path);

/// Whether the name says that this is an old version, a copy or a trial.
bool looks_set_aside(std::string_view path);

/// The student's files as the program finds them. Those in the main file's folder are also at the
/// top, because editors differ on which of the two is the working folder.
Files working_files(const Sources& sources);

/// The same without the language's source files.
Files data_files(const Sources& sources, const Language& language);

/// A file of ours, under its bare name, from its path under `grader/languages/`.
File language_asset(const std::string& asset_path);

/// Adds such a file to the support folder.
void add_support(Files& files, const std::string& asset_path);

/// Adds files to the support folder.
void add_support(Files& files, const Files& more);

bool is_written_in(const File& file, const Language& language);

/// Whether any source file or helper holds this text.
bool mentions(const Sources& sources, std::string_view text);

}  // namespace grader::languages
