#pragma once

#include "grader/kinds/game/study/player.hpp"

namespace grader::check::game {

/// A step of the student's program, in the terms of the game.
struct Sighting {
    enum class How {
        played,   ///< By choices alone, from the start.
        set,      ///< The variables were set to `from`, and then the choice was made.
        held,     ///< After a move, the variables were held at `after`.
        opening,  ///< They were held at `after` from the start, and nothing was chosen.
        called,   ///< They were held at `after`, and a subprogram was called.
    };
    struct Call {
        std::string subprogram;
        std::optional<State> at;
        std::optional<std::string> result;  ///< Nothing if it ended with no `return` value seen.
    };

    How how = How::played;
    const Move* move = nullptr;  ///< For the first two.
    Strings path;                ///< The choices that were made.
    Step step;
    std::vector<State> trace;    ///< Each state that it passed through.
    std::optional<State> after;  ///< Nothing if it cannot be told.
    std::vector<Call> calls;

    bool moved() const { return move != nullptr && after && *after != move->from; }
    bool passed_through(const State& state) const;
    /// The last call of this subprogram that was made in the state `after`; null if none was.
    const Call* call_after(const std::string& subprogram) const;
};

}  // namespace grader::check::game
