#pragma once

#include "grader/base/file.hpp"
#include "grader/intake/downloads.hpp"
#include "grader/intake/intake.hpp"

namespace grader::intake {

struct ClassList {
    File file;
    Roster roster;
};

/// Whether the name is a CSV file's or a workbook's.
bool is_table_name(std::string_view path);

/// Takes out of the downloads each table that lists the class, so that it is no student.
std::vector<ClassList> take_class_lists(Downloads& downloads, const Options& options);

/// The one that should replace `options.roster`, if any: the last of those with the latest times.
std::optional<ClassList> newest_list(std::vector<ClassList> lists, const Options& options,
                                     Warnings& warnings);

}  // namespace grader::intake
