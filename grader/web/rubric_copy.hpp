#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/web/http/message.hpp"

/// The desk keeps its own copy of a rubric that is dropped in, since marking again and playing an
/// answer need it later.
namespace grader::web {

/// Checks the rubric among the uploads of the field `rubric_files`, copies it into `copies`, and
/// returns the copy's YAML file. A file that it names and that did not come with it is taken from
/// beside its earlier version: `earlier` has the YAML file for each rubric id, and under "" for any
/// other. Throws InputError.
fs::path copy_rubric(const Uploads& uploads, const fs::path& copies,
                     const std::map<std::string, fs::path>& earlier);

/// If the field `rubric_files` brought just an archive, puts its files in its place. Throws
/// InputError.
void unpack_rubric(Uploads& uploads);

/// The topmost `rubric.yaml`, or else the only YAML file. Throws InputError.
fs::path rubric_among(std::vector<fs::path> files);

/// Copies a file, or all that is in a folder.
void copy_files(const fs::path& from, const fs::path& to);

/// Copies a rubric and the files that it names into `folder`, and returns the copy's YAML file.
fs::path copy_with_named_files(const fs::path& file, const fs::path& folder);

/// The name of this version's folder among the copies.
std::string copy_name(const Scheme& scheme);

}  // namespace grader::web
