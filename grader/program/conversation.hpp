#pragma once

#include "grader/result/evidence.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::program {

/// A running program, turn by turn, with a record of what was said. Starting anything else in the
/// same sandbox ends it.
class Conversation {
public:
    Conversation(sandbox::Sandbox& sandbox, const sandbox::Run& run);

    const sandbox::Turn& turn() const { return turn_; }
    /// The latest turn's output, as plain text.
    const std::string& text() const { return text_; }
    /// Everything so far, with long turns shortened. Input on a pipe comes first.
    const std::vector<Utterance>& record() const { return record_; }
    std::vector<std::string> typed() const;

    /// For a program that waits.
    void send(const sandbox::Reply& reply);

    /// Ends the run, and returns the files that it was to bring back.
    Files finish();

private:
    void take(sandbox::Turn turn);

    sandbox::Sandbox& sandbox_;
    sandbox::Turn turn_;
    std::string text_;
    std::vector<Utterance> record_;
};

}  // namespace grader::program
