#include "grader/sandbox/journal.hpp"

#include <algorithm>

#include "grader/base/cache.hpp"
#include "grader/base/hash.hpp"
#include "grader/sandbox/protocol.hpp"

namespace grader::sandbox {
namespace {

constexpr std::size_t kept_of_endless_output = 16'000;

template <typename... Values>
std::string packed(const Values&... values) {
    protocol::Writer writer;
    writer(values...);
    return std::move(writer.bytes);
}

}  // namespace

Turn Journal::start(const Run& run) {
    run_ = run;
    replies_.clear();
    keys_ = {fingerprint(packed(run))};
    return latest_turn();
}

Turn Journal::reply(const Reply& reply) {
    replies_.push_back(reply);
    keys_.push_back(fingerprint(packed(keys_.back(), reply)));
    return latest_turn();
}

void Journal::let_go() {
    keys_.clear();
    machine_key_.clear();
}

Turn Journal::latest_turn() {
    Turn turn;
    if (const auto known = packed_turns_.find(keys_.back()); known != packed_turns_.end()) {
        protocol::Reader{known->second}(turn);
        return turn;
    }
    // A program that ends before its time has not done the same after all. It gets one more try.
    if (!catch_up(turn) && !catch_up(turn)) {
        return turn;
    }
    if (turn.state == State::too_much_output || turn.state == State::out_of_time) {
        // Where it was cut off is chance, and the rest would crowd out other turns.
        turn.output.resize(std::min(turn.output.size(), kept_of_endless_output));
    }
    machine_key_ = turn.waits() ? keys_.back() : "";
    has_grown_ = keep(keys_.back(), packed(turn)) || has_grown_;
    return turn;
}

/// Brings the real program to the latest turn. False, with its last turn, if it ends on the way.
bool Journal::catch_up(Turn& turn) {
    const auto reached = std::find(keys_.begin(), keys_.end() - 1, machine_key_);
    const auto done = reached == keys_.end() - 1 ? 0 : reached - keys_.begin() + 1;
    machine_key_.clear();
    for (auto step = static_cast<std::size_t>(done); step < keys_.size(); ++step) {
        turn = step == 0 ? machine_.start(run_) : machine_.reply(replies_[step - 1]);
        if (!turn.waits() && step + 1 < keys_.size()) {
            return false;
        }
    }
    return true;
}

bool Journal::keep(const std::string& key, std::string packed_turn) {
    constexpr std::size_t framing = 128;
    const std::size_t size = size_ + packed_turn.size() + framing;
    if (size > Cache::largest_entry) {
        return false;
    }
    size_ = size;
    packed_turns_[key] = std::move(packed_turn);
    return true;
}

Files Journal::saved() const {
    Files files;
    for (const auto& [key, packed_turn] : packed_turns_) {
        Turn turn;
        protocol::Reader{packed_turn}(turn);
        // Another limit may have been broken by chance, and must be proved again.
        if (turn.waits() || turn.state == State::exited || turn.state == State::too_much_output) {
            files.push_back({key, packed_turn});
        }
    }
    return files;
}

void Journal::load(const Files& saved) {
    for (const File& file : saved) {
        keep(file.path, file.content);
    }
}

}  // namespace grader::sandbox
