#pragma once

#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"
#include "grader/text/questions.hpp"

namespace grader::check::conversation {

/// Shares out what a program prints among the exchanges, and tells what it said from what it asked.
class Minutes {
public:
    Played played;

    /// Adds a screen, of which only the part before `question_begin` says anything.
    void add(const std::string& screen, std::size_t question_begin);
    /// Adds a screen that ends by asking for this input.
    void add_asking(const std::string& screen, const text::Question& question, const Input& input,
                    bool uses_menu);
    /// Notes a sentence for `Played::gaps`, about a question.
    void doubt(const std::string& what_was_unknown, const std::string& question);

private:
    struct FirstAsked {
        std::string request;
        Strings heading;
        std::string menu;  ///< Its text, to the end of the screen.
    };
    std::map<std::string, FirstAsked> first_asked_;  ///< By input.
};

}  // namespace grader::check::conversation
