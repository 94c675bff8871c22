#pragma once

#include <map>
#include <memory>
#include <string>

#include "grader/base/text.hpp"
#include "grader/store/lone_names.hpp"
#include "grader/store/student_view.hpp"

namespace grader::store {

/// Hides who wrote some work, for anonymous marking: files that are named for the student, and
/// their name or number in the work itself.
class Disguise {
public:
    /// `paths` are those of the student's files, sorted.
    Disguise(const StudentSummary& student, const Strings& paths, const Scheme& scheme = {});
    ~Disguise();

    std::string path(const std::string& real) const;
    std::string text(std::string real) const;
    void apply(StudentView& student) const;

private:
    std::string note(const std::string& real) const;

    std::unique_ptr<re2::RE2> any_word_;
    std::unique_ptr<re2::RE2> whole_name_;
    LoneNames lone_names_;
    /// For each telling name of a file or a folder.
    std::map<std::string, std::string, std::greater<>> renamed_;
};

}  // namespace grader::store
