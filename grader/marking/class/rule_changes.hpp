#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/intake/roster.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {

/// Class rules as the teacher typed them. An empty one keeps what the record remembers, and
/// "none" clears it.
struct RuleChanges {
    std::string roster;  ///< A file, as `extensions` and `times` are.
    std::string deadline;
    std::string late_penalty;
    std::string extensions;
    std::string times;
    std::string bands;
    std::optional<bool> anonymous;
};

/// The roster that holds from now on. Throws InputError.
std::optional<File> changed_roster(const RuleChanges& changes, std::optional<File> remembered);

/// The rules that hold from now on. Rows of the teacher's files are matched to `people`; one that
/// matches nobody yet gains a note, and waits for a later run. Throws InputError.
store::ClassRules changed_rules(const RuleChanges& changes, store::ClassRules remembered,
                                double total, const std::vector<intake::Person>& people,
                                Strings& notes);

}  // namespace grader::marking
