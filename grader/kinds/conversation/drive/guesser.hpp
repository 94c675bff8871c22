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
    /// Whether the question itself names an input whose value went to a guess.
    bool may_have_misplaced(const Named& named) const;
    /// At the end. A guess is safe if nothing else could have been meant.
    void weigh();

private:
    struct Guess {
        Fork fork;
        const Input* input = nullptr;
        std::string question;
        std::size_t step = 0;
    };

    /// A question that got a name, as nothing foresaw it.
    struct Stray {
        std::string question;
        std::size_t exchanges = 0;  ///< How many came before it.
        std::size_t answered = 0;   ///< The place of its reply in the record.
        Asked due;                  ///< It may have been for one of these.
    };

    bool is_beside_the_task(const Stray& stray) const;
    void guess_among(Asked likely);
    bool insists(const Input& last) const;
    bool is_another_question() const;
    void suspect_earlier_guess(const std::string& question);
    void tour_menu();
    bool is_repeated(const Input& input) const;

    Typist& typist_;
    Script& script_;
    std::vector<Guess> guesses_;
    std::vector<Stray> strays_;
    std::set<const Input*> named_;
    std::set<std::string> toured_;
    text::MenuEntries first_menu_;
    std::optional<std::string> unfinished_tour_;  ///< Its question.
};

}  // namespace grader::check::conversation
