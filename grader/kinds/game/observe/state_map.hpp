#pragma once

#include "grader/kinds/game/observe/first_moves.hpp"

namespace grader::check::game {

/// Translates between a student's variables and the reference's. Where each of the reference's has
/// the same two values, a student's two may be anything: words, or true and false.
class StateMap {
public:
    /// Nothing if the slots were never seen, or do not behave as the game's variables.
    static std::optional<StateMap> learn(const FirstMoves& first, const Parts& parts,
                                         const Model& model);

    std::optional<State> state_of(const Values& values) const;
    /// Empty if the student's way of writing some value is not known.
    Values values_for(const State& state) const;

    /// Which slot holds each of the game's variables.
    const std::vector<std::size_t>& order() const { return order_; }
    /// The game's values as the student writes them, where that differs.
    std::map<long, std::string> spellings(std::size_t variable) const;

private:
    void learn_values(const FirstMoves& first, const Parts& parts, const Model& model);
    long agreement(const FirstMoves& first, const Model& model) const;

    std::vector<std::size_t> order_;
    std::vector<std::map<long, Value>>
        own_;  ///< By slot; each is empty if the student's numbers are the reference's.
};

}  // namespace grader::check::game
