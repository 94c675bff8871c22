#pragma once

#include "grader/intake/directory.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {

/// A path that the teacher gave, or a folder or an archive of several students' work inside one.
struct Download : Sorting {
    std::string name;
    bool lone_file = false;
};

using Downloads = std::vector<Download>;

/// Whether it is a folder. Throws Refusal unless it is that or an ordinary file.
bool is_folder_to_read(const fs::path& path);

/// What a folder or an archive holds, or the file itself. Throws Refusal.
Items items_at(const fs::path& path, bool archive, const std::vector<fs::path>& skip = {});

/// Throws Refusal if there is no work in it.
Download read_download(const fs::path& path, const std::vector<fs::path>& skip);

/// Puts right what was taken at the wrong depth, given who is in the class: a "student" that is a
/// second download, and a "class" that is one student's folder. Unless `ask` is set, a folder of
/// plain names stays as the teacher gave it wherever that could be meant.
Downloads at_right_depth(Downloads downloads, const std::vector<Person>& people, bool ask);

}  // namespace grader::intake
