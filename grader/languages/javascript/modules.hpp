#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

/// What a file's `require` and `import` name, as written: "./board.js", "readline".
Strings modules_named_in(std::string_view code);

/// The main file, then the student's files that it loads, directly or not. Each has the path that
/// it is loaded by, which on Windows need not have the file's own capitals.
Files files_loaded(const Sources& sources);

/// Whether it is written as an ES module. Newer versions of Node.js work this out for themselves.
bool is_es_module(const std::string& code);

/// Whether the program works on a web page, and not at a console.
bool needs_browser(const Sources& sources, const Files& loaded);

}  // namespace grader::languages
