#pragma once

#include <functional>
#include <optional>

#include "grader/check/answer.hpp"

namespace grader::authoring {

/// A conversation with a program, as it happened.
struct Recording {
    Strings turns;  ///< What it printed: one more than there are typed lines.
    Strings typed;
    std::optional<std::int64_t> exit_status;  ///< Nothing if it still waited for input.
    Files written;  ///< Text files that it had made or changed by its end.
};

/// Is shown each turn, and gives the line to type next if the program `waits`; nothing stops.
using Typist = std::function<std::optional<std::string>(const std::string& turn, bool waits)>;

/// Throws InputError if the program cannot be built, crashes or breaks a limit.
Recording record(check::Answer& program, const check::Setup& setup, const Typist& typist);

/// The `dialogue:` and `writes:` keys of a criterion. Unless `prompts` is set, the opening menu
/// and the questions are not expected, as students word them in their own ways.
std::string dialogue_keys(const Recording& recording, bool prompts);

}  // namespace grader::authoring
