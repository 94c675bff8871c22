#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "grader/web/classroom.hpp"
#include "grader/web/marking_run.hpp"

namespace grader::web {

/// The teacher's classes: a folder with a results folder for each. Threads may share it.
class Classes {
public:
    /// `given` is a results folder, which joins those in the usual place; or a folder to keep
    /// classes in; or empty, for the usual place. Throws InputError.
    explicit Classes(const fs::path& given);

    const fs::path& folder() const { return folder_; }
    /// The name of the results folder that was given, while it has that name; else empty.
    std::string given_class() const;

    /// The most recently changed first.
    Strings names() const;
    /// Throws NotFound, or InputError for a record that cannot be read.
    std::shared_ptr<Classroom> open(const std::string& name);
    /// The same, and an anonymous class is first told the names in all the others.
    std::shared_ptr<Classroom> open_for_show(const std::string& name);
    /// Puts the newest backup in place of a record that is lost or damaged, and returns its name.
    std::string restore_backup(const std::string& name);
    fs::path folder_of(const std::string& name) const;

    /// A name like `wanted` that suits a folder and that no class has.
    std::string unused_name(const std::string& wanted) const;

    /// False for a results folder that was given and lies elsewhere: the desk never moves that.
    bool is_kept_here(const std::string& name) const;
    /// These three return the class's new name, and throw InputError while it is being marked.
    std::string rename(const std::string& name, const std::string& wanted);
    /// Moves it among the `deleted`.
    std::string remove(const std::string& name);
    std::string restore(const std::string& deleted_name);
    Strings deleted() const;
    /// Destroys a deleted class.
    void erase(const std::string& deleted_name);

    /// Starts marking into the class's folder, and returns once the input has been checked.
    /// Throws InputError.
    void mark(const std::string& name, const std::string& rubric, marking::ClassJob job,
              std::shared_ptr<Uploads> uploads);
    /// The class's latest run at this desk, if any.
    std::shared_ptr<MarkingRun> run_of(const std::string& name) const;

private:
    std::string unused_name(const std::string& wanted, const fs::path& place) const;
    fs::path deleted_folder(const std::string& name) const;
    void move(const std::string& name, const fs::path& to);

    fs::path folder_;
    fs::path given_folder_;
    std::string given_name_;
    mutable std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Classroom>> open_;
    std::map<std::string, std::shared_ptr<MarkingRun>> runs_;
    /// The anonymous classes that have been told the others' names since any run began.
    std::set<std::string> told_names_;
};

}  // namespace grader::web
