#pragma once

#include "grader/sandbox/sandbox.hpp"

namespace grader::program {

/// While it lives, counts the lines that this thread's conversations type in one sandbox. Reading
/// what each brings back is most of the work of a long conversation.
class TurnCount {
public:
    explicit TurnCount(const sandbox::Sandbox& sandbox) : sandbox_(sandbox), outer_(innermost) {
        innermost = this;
    }
    TurnCount(const TurnCount&) = delete;
    TurnCount& operator=(const TurnCount&) = delete;
    ~TurnCount() { innermost = outer_; }

    long turns() const { return turns_; }

    /// A long screen counts as several turns.
    static void add(const sandbox::Sandbox& sandbox, const sandbox::Turn& turn) {
        if (innermost != nullptr && &innermost->sandbox_ == &sandbox) {
            innermost->turns_ +=
                1 + (turn.waits() ? static_cast<long>(turn.output.size() / 200) : 0);
        }
    }

private:
    static inline thread_local TurnCount* innermost = nullptr;

    const sandbox::Sandbox& sandbox_;
    TurnCount* outer_;
    long turns_ = 0;
};

}  // namespace grader::program
