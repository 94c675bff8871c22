#pragma once

#include <algorithm>

#include "grader/kinds/conversation/drive/typist.hpp"

namespace grader::check::conversation {

/// One run of the program, with one reading at each fork.
struct Attempt {
    Played played;
    std::vector<Fork> snags;
    std::vector<Spelt> spellings;
    std::vector<Fork> levels;
    long likeness_of_level = 0;

    bool is_snagged_at(const Fork& fork) const {
        return std::ranges::count(snags, fork.key, &Fork::key) > 0;
    }
    std::size_t troubles() const { return 2 * snags.size() + played.gaps.size(); }
};

Attempt attempt(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs,
                const Habits& habits);

}  // namespace grader::check::conversation
