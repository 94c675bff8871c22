#pragma once

#include <stdexcept>

#include "grader/intake/files/item.hpp"

namespace grader::intake {

/// The message completes a sentence about the archive: "is protected by a password".
class BadArchive : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Unpacks a class's zip, tar or 7z into one nameless temporary file, which lasts as long as the
/// items. No path from an archive is ever made on disk.
Items unpack_class(const fs::path& file);

/// Unpacks a student's archive into memory, and takes what it holds from `left`.
Items unpack_in_memory(std::string_view bytes, Allowance& left);

}  // namespace grader::intake
