#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"

/// Copies of `marks.db`, each in a folder of its own under a results folder's `backups/`.
namespace grader::store {

class Record;

/// Copies the record if it has changed, and keeps the last three copies and the last of each of
/// four hours and four days. The caller holds the drawing lock. Throws InputError.
void back_up(const Record& record);

/// Their names, such as "2030-03-01_16-00-05.250", newest first.
std::vector<std::string> backups_of(const fs::path& folder);

/// Puts a backup, by default the newest, in the record's place, and returns its name. Whatever was
/// there is kept among the backups. Throws InputError.
std::string restore(const fs::path& folder, const std::optional<std::string>& backup = {});

/// For a folder with no record: throws InputError, which offers the backup, if it once had one.
void refuse_lost_record(const fs::path& folder);

}  // namespace grader::store
