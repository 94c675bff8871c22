#pragma once

#include <set>

#include "grader/kinds/conversation/drive/typist.hpp"

namespace grader::check::conversation {

/// Answers the questions that are beside the task: a name, a start menu, "Sure?", "Again?".
class Asides {
public:
    explicit Asides(Typist& typist) : typist_(typist), script_(typist.script) {}

    /// False if the question is no such thing, or is for the input that it names after all.
    bool answer(const Named& named);

private:
    bool is_for_input(const text::Prompt& prompt, const Named& named) const;
    void refuse_unknown(const text::Prompt& prompt);
    bool repeats_a_choice() const;
    bool wants_it_once_more(const Named& named) const;
    bool name_the_file(const Named& named);
    bool give_as_sent(const text::Prompt& prompt);
    void answer_offer(const text::Prompt& prompt, const std::string& key, bool is_new);

    Typist& typist_;
    Script& script_;
    std::set<std::string> seen_;
    std::set<std::string> opening_;  ///< Those of them that came before any value.
};

}  // namespace grader::check::conversation
