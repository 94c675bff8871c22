#pragma once

#include <mutex>
#include <set>

#include "grader/kinds/scenario/steps.hpp"

namespace grader::check::scenario {

/// A field that a scenario reads as soon as its object is made.
struct Stored {
    std::string field;
    std::optional<std::size_t> argument;  ///< The constructor's, that it should hold.
    languages::Value value;               ///< What it should hold otherwise.
    const Scenario* from = nullptr;       ///< The first to read it.
};

/// What a rubric's scenarios say together. Members go by `Expression::member`.
struct Plan {
    std::vector<const Scenario*> scenarios;
    std::set<std::string> classes;
    std::map<std::string, std::set<std::string>> members;  ///< By class: those read or called.
    std::map<std::string, std::size_t> arguments;          ///< How many each member is first given.
    std::map<std::string, std::vector<Stored>> stored;     ///< By class.
    std::set<std::string> getters;     ///< Members that are given nothing, and should give a value.
    std::set<std::string> describers;  ///< Those of them whose text is searched.
    std::set<std::string> actions;     ///< Members of which nothing is ever asked but a change.
    bool has_functions = false;

    /// The members that each scenario is about. It only leans on the others that it uses.
    std::map<const Scenario*, std::set<std::string>> subjects;
    /// Those for which that is no guess: they say so, want a refusal, or are a member's first.
    std::set<const Scenario*> plainly_about;
    /// For each member, the first scenario that is about it.
    std::map<std::string, const Scenario*> homes;
};

/// Every scenario of a rubric. Each adds itself while the rubric is read.
class Scenarios {
public:
    void add(std::shared_ptr<const Scenario> scenario) const {
        all_.push_back(std::move(scenario));
    }
    const Plan& plan() const;

private:
    mutable std::vector<std::shared_ptr<const Scenario>> all_;
    mutable std::once_flag planned_;
    mutable Plan plan_;
};

}  // namespace grader::check::scenario
