#pragma once

#include <string>
#include <string_view>

#include "grader/base/text.hpp"

namespace grader::intake {

/// "a" and "b/c.py" of "a/b/c.py".
std::string first_part(std::string_view path);
std::string after_first_part(std::string_view path);

/// "c.py" and "a/b/" of "a/b/c.py".
std::string last_part(std::string_view path);
std::string before_last_part(std::string_view path);

/// In lower case, with its dot. ".tar.gz" is one extension.
std::string extension_of(std::string_view path);
std::string without_extension(std::string_view path);

bool is_archive_name(std::string_view path);
bool is_source_name(std::string_view path);

/// Pictures and documents, whose bytes are never re-encoded even if they look like text.
bool is_binary_name(std::string_view path);

/// What a compiler made. It is of no use beside the source.
bool is_build_product(std::string_view path);

/// The length of the start of `path` that names a system's or a tool's own file or folder, or 0.
std::size_t clutter_length(std::string_view path);

/// "a, b, c and 7 more".
std::string some_of(Strings names, std::size_t most = 8);

}  // namespace grader::intake
