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
    Strings sources;  ///< The names that their work has in the download.
};

/// Work that is nobody's for certain, and is not marked until the teacher says whose it is.
struct Stray {
    enum class Why {
        no_name,      ///< Such as `main.txt`, or a folder called `late`.
        unknown,      ///< It bears a name or an id that is not in the class.
        namesakes,    ///< It could be several students'.
        other_class,  ///< Nobody in its download is in the class.
    };

    std::string name;  ///< Its file's or folder's, or the platform's for the student.
    Why why = Why::unknown;
    Strings files;
    Person person;  ///< Who it would be as a new student.
    std::vector<Person> could_be;
    std::function<Submission()> load;  ///< As an entry's.
};

struct Class {
    std::string layout;          ///< "Moodle", "Canvas", ... or "plain".
    std::vector<Entry> entries;  ///< Sorted by id.
    std::vector<Stray> strays;
    Warnings warnings;
    /// A worksheet or a list that came with the work, and has been used in place of the roster.
    std::optional<File> class_list;
};

struct Options {
    std::optional<Roster> roster;
    /// Folders and files to pass over, such as a results folder that lies inside the class's.
    std::vector<fs::path> skip;
    std::vector<Person> known;  ///< The students whose work is already recorded.
    /// Whatever matches nobody is a stray. Otherwise it is a new student, unless its name plainly
    /// is no student's.
    bool ask = false;
    bool keep_roster = false;  ///< Even if a newer list comes with the work.
};

/// Finds the students in folders, archives and lone files, and writes nothing. Throws Refusal for a
/// path that is missing, empty, broken or past a limit.
Class read_class(const std::vector<fs::path>& paths, const Options& given = {});

/// One student's file, folder or archive. Throws InputError when the path cannot be read.
Submission read_answer(const fs::path& path);

}  // namespace grader::intake
