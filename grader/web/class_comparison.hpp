#pragma once

#include <map>
#include <memory>
#include <string>

#include "grader/similarity/comparison.hpp"
#include "grader/store/names.hpp"
#include "grader/store/record.hpp"

namespace grader::web {

/// What the Similarity page compares a class with. It is kept in the class's folder.
struct ComparisonSettings {
    double min_score = similarity::Options().min_score;
    Strings starter;  ///< Files, as `keep_for_comparison` names them.
    Strings earlier;
    Strings classes;  ///< The names of others at this desk.
};

ComparisonSettings read_comparison_settings(const fs::path& results);
/// Also deletes the kept files that the settings do not name.
void write_comparison_settings(const fs::path& results, const ComparisonSettings& settings);
/// Copies the file into the results folder, and returns its path from there.
std::string keep_for_comparison(const fs::path& results, const fs::path& file);

/// A comparison whose answers, those of earlier classes too, have names that are fit for show.
class ClassComparison {
public:
    /// Throws InputError.
    ClassComparison(const store::Record& record, const similarity::Options& options);

    const similarity::Comparison& scores() const { return scores_; }
    std::string name_of(const std::string& id) const;
    /// What stands for the id in a link: an earlier class's ids may be names.
    std::string key_of(const std::string& id) const;
    /// Every name and id in the earlier classes.
    const Strings& earlier_names() const { return earlier_names_; }
    /// Takes ids or keys. Throws InputError.
    similarity::SideBySide side_by_side(const std::string& a, const std::string& b) const;

private:
    void add_earlier(const fs::path& path, const std::string& label);

    std::shared_ptr<const store::Names> hidden_;  ///< Null unless the class is anonymous.
    Strings earlier_names_;
    std::map<std::string, store::StudentSummary> earlier_;  ///< Their real names, by id.
    bool anonymous_;
    similarity::Comparison scores_;
    std::map<std::string, std::string> names_;  ///< By id.
    std::map<std::string, std::string> ids_;    ///< By key, for earlier classes.
};

}  // namespace grader::web
