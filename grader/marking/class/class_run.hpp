#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "grader/marking/class/moves.hpp"
#include "grader/marking/class/rule_changes.hpp"
#include "grader/marking/class/shard.hpp"
#include "grader/marking/marker.hpp"

namespace grader::marking {

struct ClassJob {
    /// Folders and archives. Students whom the record has and these lack are kept, and marked
    /// again from the record's copy of their work if the rubric has changed. May be empty.
    std::vector<fs::path> paths;
    fs::path folder;  ///< The results folder.
    int workers = 0;  ///< 0 for one for each core.
    Shard shard;
    RuleChanges rules;
    Strings main_files;  ///< Each "STUDENT=FILE"; with no FILE the grader chooses again.
    Strings only;        ///< If any, the real ids of the only students to mark.
};

struct Progress {
    std::size_t done = 0;  ///< Students who are safe in the record.
    std::size_t total = 0;
};

struct RunReport {
    std::string layout;  ///< As intake names it; empty with no paths.
    Strings notes;       ///< For the teacher.
    std::size_t marked = 0;
    std::size_t unchanged = 0;
    std::size_t left = 0;  ///< Not reached, because the run was cancelled.
    std::vector<Move> moves;
};

/// Marks what is new or has changed, and records each student as they finish, so that a run that
/// dies resumes. The caller then draws the reports (`report::redraw`).
///
/// `progress` is called on the caller's thread, at least ten times a second. Once `cancel` is
/// set nobody else is begun, and those under way are awaited and dropped.
///
/// Throws InputError if nothing was marked, and GraderFault if there is no sandbox or the record
/// could no longer be written.
RunReport mark_class(const Marker& marker, const ClassJob& job,
                     const std::function<void(const Progress&)>& progress = {},
                     const std::atomic<bool>* cancel = nullptr);

}  // namespace grader::marking
