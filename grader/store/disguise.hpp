#pragma once

#include <map>
#include <memory>
#include <string>

#include "grader/base/text.hpp"
#include "grader/store/names.hpp"
#include "grader/store/student_view.hpp"

namespace grader::store {

/// Hides who wrote some work, for anonymous marking: files that are named for a student, and
/// anyone's name or number in the work itself.
class Disguise {
public:
    /// `paths` are those of the student's files, sorted. Without `everyone`, only the student's own
    /// names are hidden.
    Disguise(const StudentSummary& student, const Strings& paths,
             std::shared_ptr<const Names> everyone = nullptr);

    std::string path(const std::string& real) const;
    std::string text(std::string real) const;
    void apply(StudentView& student) const;

private:
    bool holds_own_name(const std::string& file_name) const;
    std::string note(const std::string& real) const;

    std::shared_ptr<const Names> names_;
    Strings own_words_;
    /// For each telling name of a file or a folder.
    std::map<std::string, std::string, std::greater<>> renamed_;
};

}  // namespace grader::store
