#pragma once

#include "grader/kinds/game/observations.hpp"

/// The judges of a game: pure functions from what was observed to a finding.
namespace grader::check::game {

// `start`
Finding opens_with(const Observations& seen, const Fact& message);
Finding starts_with_integers(const Observations& seen);
Finding asks_for_a_choice(const Observations& seen);

/// What `play` asks of each move.
struct MoveTest {
    enum class Result { any, right, reached, not_undone };
    Result result = Result::right;
    const Fact* says = nullptr;
    const Fact* never_says = nullptr;
    std::optional<bool> stops;
};
Finding makes_move(const Observations& seen, const Move& move, const MoveTest& test);

/// What `probe` asks of a message, or else of all of a job's.
struct MessageTest {
    const Fact* says = nullptr;
    const Job* notices = nullptr;
    Condition when;
    std::optional<Condition> not_when;
};
Finding gives_message(const Observations& seen, const MessageTest& test);

struct Listing {
    Finding finding;
    bool follows_state = false;  ///< Right or wrong, what it shows changes with the variables.
    bool only_before_move = false;
    bool only_before_choices = false;  ///< At the start too, and never once the game has ended.
};
/// Whether a list or a number is shown as the reference shows it, in these states.
Listing shows_listing(const Observations& seen, const Fact& fact, const Condition& when);

// `job`
Finding is_written(const Observations& seen, const Job& job, std::optional<long> parameters);
Finding runs_after_move(const Observations& seen, const Job& job);
/// Its subprogram returns true when it finds what it looks for, and false otherwise; or the main
/// program sets a flag, breaks or exits. A wrong test costs nothing here.
Finding gives_its_result(const Observations& seen, const Job& job);
Finding returns_its_result(const Observations& seen, const Job& job);  ///< The first of those.
Finding signals_its_result(const Observations& seen, const Job& job);  ///< The second.

// `repeats`
Finding repeats_until(const Observations& seen, const std::vector<const Job*>& endings);

}  // namespace grader::check::game
