#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <string>
#include <thread>

#include "grader/marking/playground.hpp"

namespace grader::web {

/// An answer that a teacher plays by hand. A sandbox belongs to the thread that made it, and
/// requests come on any thread, so each player has one of its own.
class Player {
public:
    using Turn = marking::Playground::Turn;

    /// Throws InputError if the rubric cannot be read.
    Player(const std::string& rubric, Submission submission);

    Turn start();
    Turn send(const std::string& line);

private:
    using Action = std::packaged_task<Turn(marking::Playground&)>;

    Turn make(Action action);
    void serve(const std::stop_token& stop, const Submission& submission);

    marking::Marker marker_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Action> actions_;
    std::jthread thread_;
};

}  // namespace grader::web
