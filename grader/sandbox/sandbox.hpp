#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/sandbox/run.hpp"

namespace grader::sandbox {

/// Which of the machine's paths a program sees. `/usr` and the loader's files always are.
struct View {
    std::vector<std::string> visible;  ///< Read-only, such as a toolchain outside `/usr`.
    std::vector<std::string> hidden;   ///< Covered up if they lie in a visible folder.
};

/// Where a program finds a path that is in view. Those under `/tmp` move, as it has its own.
std::string seen_inside(const std::string& path);

class Journal;

/// An isolated place in which programs run, one at a time. It is made on first use, and is for
/// one thread at a time. Its own faults are thrown as GraderFault, so a Turn always
/// describes the program.
class Sandbox {
public:
    explicit Sandbox(View view = {});
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    /// Ends any earlier run, starts this one, and returns when it first waits or is over.
    Turn start(const Run& run);

    /// Answers a program that waits, and returns its next turn.
    Turn reply(const Reply& reply);

    /// Ends the run, and returns the files that it was to bring back.
    Files stop();

    /// Another with the same view, which lasts as long. A compiler stays warm there, out of reach
    /// of the programs that run here.
    Sandbox& annex();

    /// What its repeatable runs have done.
    Journal& journal() { return *journal_; }

private:
    class Connection;
    Turn start_now(const Run& run);
    Turn reply_now(const Reply& reply);

    View view_;
    std::unique_ptr<Journal> journal_;
    std::unique_ptr<Connection> connection_;
    std::unique_ptr<Sandbox> annex_;
};

/// The name of the isolation that works here. Throws GraderFault, with the cure, if none does.
std::string isolation();

}  // namespace grader::sandbox
