#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/store/record.hpp"

namespace grader::store {

/// Some or all of the files of one hand-in, as a student holds them.
struct Part {
    enum class Role {
        own,        ///< It replaces the student's work, but for what was added.
        replacing,  ///< It replaces all of it.
        added
    };

    std::int64_t hand_in = 0;
    std::string name;  ///< The id that it came under.
    Strings paths;
    Role role = Role::own;
};

/// Who holds which hand-in. It is worked out afresh from the hand-ins and the standing corrections,
/// in their order, so undoing a correction is leaving it out.
class Holdings {
public:
    void arrive(Part whole, Delivery::Claim claim);
    void apply(const CorrectionMade& correction);

    /// Those whose files follow from this, whether or not they have any.
    Strings students() const;
    /// The parts that are marked. Of two files with one path, the later counts.
    std::vector<Part> work_of(const std::string& student) const;
    bool is_gone(const std::string& student) const;
    /// Empty unless they were renamed.
    std::string given_name(const std::string& student) const;
    /// Those who were merged into them.
    Strings former_ids(const std::string& student) const;

    /// The student, or whoever they have been merged into.
    std::string successor(std::string student) const;
    /// Who holds this file of the hand-in, or else held the hand-in last. Empty for nobody.
    std::string holder(std::int64_t hand_in, const std::string& path = "") const;
    KeptHandIn::State state_of(std::int64_t hand_in) const;
    /// The hand-in that gives the student this file, or else their newest. 0 if they have none.
    std::int64_t hand_in_with(const std::string& student, const std::string& path) const;

private:
    struct Route {
        std::string student;
        Part::Role role = Part::Role::own;
    };
    struct Split {
        Strings paths;
        Route route;
    };

    void replace_namesake(const Route& route, Part part);
    void merge(const CorrectionMade& correction);
    void split(const CorrectionMade& correction);
    void give(const CorrectionMade& correction);

    std::map<std::int64_t, Part> arrived_;
    std::map<std::int64_t, std::string> keepers_;
    std::set<std::int64_t> waiting_;
    std::map<std::string, std::vector<Part>> parts_;  ///< Oldest first, replaced ones too.
    std::set<std::string> gone_;
    std::map<std::string, std::string> names_;
    std::map<std::string, Route> merged_;
    /// By the name that a hand-in comes under.
    std::map<std::string, Route> answers_;
    std::multimap<std::string, Split> splits_;
    std::set<std::int64_t> strangers_;  ///< Hand-ins whose name was no student's.
};

}  // namespace grader::store
