#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "grader/store/record.hpp"
#include "grader/store/rubric_doubts.hpp"
#include "grader/web/cached.hpp"
#include "grader/web/class_comparison.hpp"
#include "grader/web/http/message.hpp"
#include "grader/web/redrawer.hpp"
#include "grader/web/review_queue.hpp"

namespace grader::web {

using Summaries = std::vector<store::StudentSummary>;

/// A results folder that is open at the desk. Threads may share it. What takes long to work out
/// is kept until the record changes, at the desk or elsewhere.
class Classroom {
public:
    /// Throws InputError if the folder holds no record.
    Classroom(std::string name, const fs::path& folder);

    const std::string& name() const { return name_; }
    /// The address of one of the class's pages.
    std::string url(const std::string& page = "") const;
    const store::Record& record() const { return record_; }

    /// Makes one transaction of the edit, and has the folder's reports drawn again soon.
    /// The edit returns the ids of the students whom it changed.
    void change(const std::function<Strings(store::Record&)>& edit);
    /// After a change that was made through another connection to the record.
    void redraw_soon() { redrawer_.request(); }
    /// Adds to the names that anonymous marking hides.
    void hide_names(const Strings& names);
    /// Why the folder's reports are behind the record; empty if nothing has gone wrong.
    std::string drawing_failure() const { return redrawer_.failure(); }

    /// In the order of their names.
    std::shared_ptr<const Summaries> students();
    /// Throws NotFound.
    store::StudentSummary student(const std::string& file_stem);
    std::shared_ptr<const std::string> overview();
    std::vector<Question> questions();
    std::shared_ptr<const store::RubricDoubts> rubric_doubts();

    /// Throws InputError.
    std::shared_ptr<const ClassComparison> comparison(const similarity::Options& options);

private:
    std::string name_;
    store::Record record_;
    Cached<Summaries> students_;
    Cached<std::string> overview_;
    Cached<ClassComparison> comparison_;
    Cached<store::RubricDoubts> rubric_doubts_;
    ReviewQueue queue_;
    Redrawer redrawer_;
};

std::string class_url(const std::string& name);

}  // namespace grader::web
