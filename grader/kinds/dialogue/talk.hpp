#pragma once

#include "grader/base/text.hpp"
#include "grader/kinds/dialogue/pause.hpp"
#include "grader/program/conversation.hpp"

namespace grader::check::dialogue {

/// A conversation as the rubric sees it: a turn goes on past a pause at which Enter was pressed.
class Talk {
public:
    Talk(sandbox::Sandbox& sandbox, const sandbox::Run& run);

    const sandbox::Turn& turn() const { return conversation_.turn(); }
    /// All that was printed since the rubric's last line.
    const std::string& text() const { return turns_.back(); }
    /// One more than there are typed lines.
    const Strings& turns() const { return turns_; }
    /// The rubric's lines alone.
    const Strings& typed() const { return typed_; }
    const std::vector<Utterance>& record() const { return conversation_.record(); }
    /// This turn's lines, without those that the opening turn had too.
    Strings fresh_lines() const;

    void send(const std::optional<std::string>& line);
    Files finish() { return conversation_.finish(); }

    /// Whether a person would press Enter now to see more. Not if the rubric expects the prompt.
    bool is_paused() const;
    /// Whether they would before typing this line.
    bool is_paused_before(const std::optional<std::string>& line) const;
    void press_enter();
    /// "Press Enter to continue", if the program waits at such a prompt.
    std::string pause_prompt() const;
    void leave_pause_to_rubric() { pause_is_expected_ = true; }

private:
    std::optional<Pause> pause() const;

    program::Conversation conversation_;
    Strings turns_;
    Strings typed_;
    int presses_ = 0;  ///< In this turn.
    bool pause_is_expected_ = false;
};

}  // namespace grader::check::dialogue
