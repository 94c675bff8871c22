#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/roster.hpp"
#include "grader/result/submission.hpp"

namespace grader::intake {

/// One student of a class. Their files stay on disk until `load` is called.
struct Entry {
    /// `id` is what the results use. `other_ids` and `handed_in` come from the platform's names
    /// and from the roster.
    Person person;
    bool missing = false;  ///< On the roster, and in none of the paths; `load` gives no files.
    /// Safe to call from many threads, and after the `Class` has gone. A hand-in that cannot be
    /// opened keeps a file and gains a note. Throws GraderFault if our own disk fails.
    std::function<Submission()> load;
};

struct Class {
    std::string layout;          ///< "Moodle", "Canvas", ... or "plain".
    Strings notes;               ///< For the teacher: what was left out, or could not be matched.
    std::vector<Entry> entries;  ///< Sorted by id.
};

struct Options {
    std::optional<Roster> roster;
    /// Folders and files to pass over, such as a results folder that lies inside the class's.
    std::vector<fs::path> skip;
};

/// Finds the students in folders and archives. Throws InputError for a path that is missing,
/// empty, broken or past a limit.
Class read_class(const std::vector<fs::path>& paths, const Options& options = {});

/// One student's file, folder or archive. Throws InputError when the path cannot be read.
Submission read_answer(const fs::path& path);

}  // namespace grader::intake
