#pragma once

#include <variant>

#include "grader/kinds/dialogue/expected.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/kinds/dialogue/pieces.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/program/user.hpp"

// The steps of a `dialogue`, each named after its key.
namespace grader::check::dialogue {

struct Send {
    std::optional<std::string> line;  ///< Nothing for `eof`.
};
struct Expect {
    ExpectedText text;
};
struct Never {
    ExpectedText text;
};
struct Refuses {
    Strings unlike;  ///< Good lines, to compare the bad one with.
};
struct Waits {
    bool wanted = true;
};
struct Says {
    const Fact* message = nullptr;
};
struct Shows {
    const Fact* fact = nullptr;
    text::Items items;
};
using Step = std::variant<Send, Expect, Never, ExpectedNumber, ExpectedPieces, Refuses, Waits,
                          ExpectedExit, Says, Shows>;

/// One item of the list may give several steps, as a `send` of several lines does.
std::vector<Step> read_steps(const yaml::Value& list, const Context& context);

/// Takes the step on the current turn. `accepted` is for `refuses`.
Finding take_step(const Step& step, program::User& user, Answer& answer, const Strings& accepted);

}  // namespace grader::check::dialogue
