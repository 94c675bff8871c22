#pragma once

#include <functional>
#include <map>
#include <optional>

#include "grader/kinds/dialogue/own_words.hpp"

namespace grader::authoring {

/// A conversation with a program, as it happened.
struct Recording {
    Strings turns;  ///< What it printed: one more than there are typed lines.
    Strings typed;  ///< Without Enter at a pause, which the grader presses by itself.
    std::optional<std::int64_t> exit_status;  ///< Nothing if it still waited for input.
    Files written;     ///< Text files that it had made or changed by its end.
    std::string data;  ///< The text of the files that it was given.
    check::OwnWords own_words;
    /// For a turn that refuses a line: another line, which the program takes in its place.
    std::map<std::size_t, std::string> good_lines;
    bool depends_on_chance = false;  ///< Other draws give another conversation.
};

/// Is shown each turn, and gives the line to type next if the program `waits`; nothing stops.
using Typist = std::function<std::optional<std::string>(const std::string& turn, bool waits)>;

/// Throws InputError if the program cannot be built, crashes or breaks a limit.
Recording record(check::Answer& program, const check::Setup& setup, const Typist& typist);

/// Pauses, blank lines and rules of dashes are layout, and are left out.
Strings worded_lines(const std::string& turn);

/// The lines of a turn that answer what was typed: no menu, and no question.
Strings answering_lines(const Recording& recording, std::size_t turn);

/// Whether the program only complains of what was typed before this turn.
bool is_refusal(const Recording& recording, std::size_t turn);

/// Steps such as `number: 5` that check the results in a turn.
Strings result_steps(const Recording& recording, std::size_t turn);

/// The `dialogue:` and `writes:` keys of a criterion. They check the results and not the wording,
/// which students choose for themselves, unless `prompts` is set: then every line is expected.
std::string dialogue_keys(const Recording& recording, bool prompts);

}  // namespace grader::authoring
