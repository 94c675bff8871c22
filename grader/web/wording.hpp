#pragma once

#include <string>

#include "grader/base/disk.hpp"
#include "grader/intake/warning.hpp"
#include "grader/store/class_rules.hpp"

namespace grader::web {

/// A message that was written for the command line, with the desk's labels in place of its flags.
std::string in_desk_words(std::string message);

/// The refusal without its path, and with its cure at the desk.
std::string in_desk_words(const intake::Refusal& refusal);

/// Each as a sentence, with its cure at the desk. Work that waits for an owner is left out, as the
/// pages ask about that.
Strings warnings_for_desk(const intake::Warnings& warnings);

/// "3 Mar 2030".
std::string date_of(store::Time time);
std::string date_of(const fs::path& file);

}  // namespace grader::web
