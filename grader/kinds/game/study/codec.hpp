#pragma once

#include "grader/kinds/game/study/spelling.hpp"

namespace grader::check::game {

/// Translates between a student's values and the reference's. Where each of the reference's
/// variables has the same two values, a student's two may be anything: words, or true and false.
class Codec {
public:
    /// Nothing if the slots were never seen, or do not behave as the game's variables.
    static std::optional<Codec> learn(const FirstMoves& first, const Anatomy& anatomy,
                                      const Table& table);

    std::optional<State> decode(const Strings& values) const;
    /// Nothing if the student's way of writing some value is not known.
    std::optional<Strings> encode(const State& state) const;

    /// Which slot holds one of the game's variables.
    std::size_t slot_of(std::size_t variable) const { return slots_[variable]; }
    /// A value of the game's as the student would write it.
    std::string spelled(long value) const;

private:
    void learn_values(const FirstMoves& first, const Anatomy& anatomy, const Table& table);
    long agreement(const FirstMoves& first, const Table& table) const;

    std::vector<std::size_t> slots_;
    std::map<long, std::string> words_;  ///< Empty if the student's numbers are the reference's.
};

/// A probe's value as source code has it: `3`, `true`, `"left"`.
std::string spelled_value(const std::string& value);

}  // namespace grader::check::game
