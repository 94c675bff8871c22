#pragma once

#include <functional>
#include <map>

#include "grader/sandbox/run.hpp"

namespace grader::sandbox {

/// The turns of repeatable runs, each under a fingerprint of all that led to it. A program is
/// started, and brought up to date, only when it is given something new.
class Journal {
public:
    /// How to run a program in earnest.
    struct Machine {
        std::function<Turn(const Run&)> start;
        std::function<Turn(const Reply&)> reply;
    };

    explicit Journal(Machine machine) : machine_(std::move(machine)) {}

    /// Whether the run in hand is a repeatable one.
    bool is_following() const { return !keys_.empty(); }
    Turn start(const Run& run);
    Turn reply(const Reply& reply);
    /// Says that the machine has been put to other use.
    void let_go();

    /// Only the build that saved a journal can load it.
    Files saved() const;
    void load(const Files& saved);
    bool has_grown() const { return has_grown_; }

private:
    Turn latest_turn();
    bool catch_up(Turn& turn);
    bool keep(const std::string& key, std::string packed_turn);

    Machine machine_;
    std::map<std::string, std::string> packed_turns_;
    std::size_t size_ = 0;
    bool has_grown_ = false;

    Run run_;
    std::vector<Reply> replies_;
    std::vector<std::string> keys_;  ///< Of the start, and then of each reply.
    std::string machine_key_;        ///< Of the turn at which a real program waits, if one does.
};

}  // namespace grader::sandbox
