#pragma once

#include <variant>

#include "grader/check/behaviour/expected.hpp"
#include "grader/check/facts/facts.hpp"
#include "grader/terminal/conversation.hpp"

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
struct Number {
    double value = 0;
    double within = 0;
};
struct Waits {
    bool wanted = true;
};
struct Says {
    const Fact* message = nullptr;
};
struct Shows {
    const Fact* fact = nullptr;
    match::Items items;
};
using Step = std::variant<Send, Expect, Never, Number, Waits, ExpectedExit, Says, Shows>;

/// One item of the list may give several steps, as a `send` of several lines does.
std::vector<Step> read_steps(const yaml::Value& list, const Context& context);

/// What is wrong, if the step fails on the current turn.
std::optional<Finding> take_step(const Step& step, terminal::Conversation& talk,
                                 const Facts& facts);

}  // namespace grader::check::dialogue
