#pragma once

#include "grader/kinds/conversation/drive/typist.hpp"

namespace grader::check::conversation {

/// Answers the questions that set how hard the task is to be. Each is a fork, and the driver tries
/// them all, to find the level that is most like the sheet's task.
class Levels {
public:
    explicit Levels(Typist& typist) : typist_(typist), script_(typist.script) {}

    /// False if the question is no such thing.
    bool answer(const Named& named);

    const std::vector<Fork>& forks() const { return forks_; }
    /// How far the chosen entries, and the program's replies, have the rubric's words for a level.
    long likeness() const { return likeness_; }

private:
    const Input* own_input() const;
    bool is_about_levels(const Named& named, const text::MenuEntries& options) const;
    bool asks_for_the_range(const Named& named) const;
    bool open_submenu();
    void choose(const Fork& fork, const text::MenuEntries& options);

    Typist& typist_;
    Script& script_;
    std::vector<Fork> forks_;
    long likeness_ = 0;
};

}  // namespace grader::check::conversation
