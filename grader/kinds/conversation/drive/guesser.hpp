#pragma once

#include <set>

#include "grader/kinds/conversation/drive/typist.hpp"

namespace grader::check::conversation {

/// Answers the questions that name no input, and knows afterwards which guesses were safe.
class Guesser {
public:
    explicit Guesser(Typist& typist) : typist_(typist), script_(typist.script) {}

    void answer();
    /// Whether the plan is done and the program waits with no prompt. If so, this ends the run.
    bool stop_at_silence();
    /// A question that names an input shows that an earlier one was not for it.
    void note_named(const Asked& inputs);
    /// At the end. A guess is safe if nothing else could have been meant.
    void weigh();

private:
    struct Guess {
        Fork fork;
        const Input* input = nullptr;
        std::string question;
        std::size_t step = 0;
    };

    void guess_among(Asked likely);
    bool insists(const Input& last) const;
    bool is_another_question() const;
    void suspect_earlier_guess(const std::string& question);
    void tour_menu();
    bool is_repeated(const Input& input) const;

    Typist& typist_;
    Script& script_;
    std::vector<Guess> guesses_;
    std::set<const Input*> named_;
    std::set<std::string> toured_;
};

}  // namespace grader::check::conversation
