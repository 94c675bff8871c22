#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace grader {

namespace fs = std::filesystem;

/// The file's bytes. Throws InputError when it cannot be read, or is larger than `limit`.
std::string read_file(const fs::path& path, std::size_t limit = std::size_t{1} << 30U);

/// Replaces the file atomically, making its folder if need be. Throws InputError with the cause.
void write_file(const fs::path& path, std::string_view content);

/// The folder that holds `bin/`, `libexec/` and `share/`, found from the program's own path.
fs::path install_prefix();

/// Changes whenever this program is built or installed anew.
const std::string& build_identity();

/// Where the bundled rubrics and their references are.
fs::path data_folder();

/// `$XDG_CACHE_HOME/grader`. It may be missing, unwritable, or deleted at any time.
fs::path cache_folder();

}  // namespace grader
