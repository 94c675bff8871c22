#pragma once

#include "grader/kinds/conversation/plan.hpp"

namespace grader::check::conversation {

using Asked = std::vector<const Input*>;

/// A plan's values, and how far a conversation has got through them.
class Script {
public:
    Script(const Inputs& inputs, const std::vector<Step>& steps) : inputs_(inputs), steps_(steps) {}

    const Inputs& inputs() const { return inputs_; }
    std::size_t step() const { return step_; }
    bool has_next_step() const { return step_ + 1 < steps_.size(); }
    /// Whether the next step gives a value for a menu.
    bool next_step_chooses() const;
    void advance();

    /// All of this step's values for the input: those given, or else its usual ones.
    const Strings& values(const Input& input) const;
    bool is_given(const Input& input) const { return steps_[step_].contains(input.name); }
    std::size_t used(const Input& input) const;
    std::size_t left(const Input& input) const { return values(input).size() - used(input); }
    /// For an input that has one left.
    const std::string& next(const Input& input) const { return values(input).at(used(input)); }
    /// The next of them; the last again if they are used up.
    const std::string& take(const Input& input);
    /// Undoes `take`.
    void give_back(const std::string& input) { --used_[input]; }

    /// The inputs that are still to come in this step, the likeliest first.
    Asked pending() const;
    /// The given values that were not typed: in this step, or in the whole plan.
    std::vector<std::pair<std::string, std::string>> untyped_in_step() const;
    std::vector<std::pair<std::string, std::string>> untyped() const;
    bool is_done() const { return !has_next_step() && untyped_in_step().empty(); }

private:
    const Inputs& inputs_;
    const std::vector<Step>& steps_;
    std::size_t step_ = 0;
    std::map<std::string, std::size_t> used_;
    std::vector<std::pair<std::string, std::string>> passed_over_;
};

}  // namespace grader::check::conversation
