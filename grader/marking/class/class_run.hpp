#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "grader/marking/class/rule_changes.hpp"
#include "grader/marking/class/shard.hpp"
#include "grader/marking/marker.hpp"

namespace grader::marking {

/// The teacher's answer to whose a hand-in is. With neither student nor name, it is left out.
struct Owner {
    std::string student;   ///< The real id of one of `Preview::students`.
    std::string new_name;  ///< Or a new student's name.
    bool adds = false;     ///< The files join the student's, and do not replace them.
};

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
    /// Whatever matches nobody waits for an owner. Otherwise only what plainly names nobody does.
    bool ask = false;
    std::map<std::string, Owner> owners;  ///< By `Destination::key`.
    /// Results folders or class lists, whose names anonymous marking hides too.
    Strings earlier;
    bool replace_rubric = false;  ///< Accepts a rubric of another id than the record's.
};

struct Progress {
    std::size_t done = 0;  ///< Students who are safe in the record.
    std::size_t total = 0;
};

struct RunReport {
    std::string layout;  ///< As intake names it; empty with no paths.
    Strings notes;       ///< For the teacher. The record keeps intake's as warnings too.
    std::size_t marked = 0;
    std::size_t unchanged = 0;
    std::size_t left = 0;  ///< Not reached, because the run was cancelled.
    std::vector<store::Change> changes;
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
