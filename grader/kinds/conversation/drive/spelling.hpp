#pragma once

#include "grader/kinds/conversation/plan.hpp"
#include "grader/text/questions.hpp"

namespace grader::check::conversation {

/// How a program may want a value typed.
struct Spelling {
    Strings lines;          ///< The likeliest first. None if its menu does not offer the value.
    bool is_guess = false;  ///< The menu has entries that the rubric's words do not cover.
    bool is_a_key = false;  ///< The first line is the key of an entry.
    /// A line that is only a guess: the choice's place in the rubric's list.
    std::optional<std::string> last_resort;
};

/// The key of each of an input's choices that the menu offers.
text::MenuKeys keys_of(const Input& input, const text::MenuEntries& menu,
                       const text::Vocabulary& vocabulary);

/// Spells values for one program, by what its questions show and what its source compares with.
class Speller {
public:
    Speller(const languages::Sources& sources, const text::Vocabulary& vocabulary)
        : sources_(sources), vocabulary_(vocabulary) {}

    /// `shown` is what the program has printed to introduce the question, now or earlier.
    Spelling spell(const Input& input, const std::string& value, const text::Question& question,
                   const std::string& shown) const;

    /// The word in each letter case: as the source quotes it, or else as it is, first.
    Strings in_each_case(const std::string& word) const;

    /// The same for the reply to a question that is beside the task. "y" may also be "yes".
    Strings forms_of_reply(const std::string& reply) const;

    bool is_quoted(const std::string& word) const;

private:
    void add_other_forms(Spelling& spelling, const Input& input, const text::Choice& choice) const;
    std::optional<Spelling> from_menu(const Input& input, const std::string& value,
                                      const text::MenuEntries& menu) const;
    std::string word_for(const text::Choice& choice, const Input& input, const std::string& line,
                         const std::string& shown) const;

    const languages::Sources& sources_;
    const text::Vocabulary& vocabulary_;
};

}  // namespace grader::check::conversation
