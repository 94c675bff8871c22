#pragma once

#include "grader/base/text.hpp"
#include "grader/program/conversation.hpp"
#include "grader/text/prompts.hpp"

namespace grader::program {

/// A person at a program's prompts. They type the lines that the task gives them, and reply in
/// passing to whatever is beside the task, such as a pause. A turn goes on past such a reply.
class User {
public:
    User(sandbox::Sandbox& sandbox, const sandbox::Run& run);

    /// How the program last stopped.
    const sandbox::Turn& turn() const { return conversation_.turn(); }
    /// What it printed since anything was last typed, and what that asks for.
    const std::string& screen() const { return conversation_.text(); }
    const text::Question& question() const { return question_; }
    const text::Prompt& prompt() const { return prompt_; }
    /// All that it printed, and wrote to descriptor 3, since the task's last line.
    const std::string& text() const { return turns_.back(); }
    const std::string& channel() const { return channel_; }
    /// The task's lines, and the text before, between and after them.
    const Strings& typed() const { return typed_; }
    const Strings& turns() const { return turns_; }
    const Conversation& conversation() const { return conversation_; }
    const std::vector<Utterance>& record() const { return conversation_.record(); }

    /// Types one of the task's lines, which starts a turn.
    void type(const sandbox::Reply& reply);
    /// Types the prompt's usual reply, or this line.
    void reply_in_passing() { reply_in_passing(std::string(prompt_.reply)); }
    void reply_in_passing(const std::string& line);
    std::size_t replies_in_turn() const { return replies_; }
    /// False once the program has ended, or has asked more in one turn than a person would bear.
    bool may_reply() const;
    Files finish() { return conversation_.finish(); }

    /// Whether a person would press Enter now to see more.
    bool is_paused() const;
    /// Whether they would before typing this line.
    bool is_paused_before(const std::optional<std::string>& line) const;
    /// For a pause that the task itself expects, and will answer.
    void leave_pause_alone() { pause_is_expected_ = true; }

private:
    void read_screen();

    Conversation conversation_;
    text::Question question_;
    text::Prompt prompt_;
    Strings turns_{""};
    Strings typed_;
    std::string channel_;
    std::size_t replies_ = 0;
    bool pause_is_expected_ = false;
};

}  // namespace grader::program
