#include "grader/web/player.hpp"

namespace grader::web {

Player::Player(const std::string& rubric, Submission submission)
    : marker_(rubric),
      thread_([this, submission = std::move(submission)](const std::stop_token& stop) {
          serve(stop, submission);
      }) {}

Player::Turn Player::start() {
    return make(Action([](marking::Playground& playground) { return playground.start(); }));
}

Player::Turn Player::send(const std::string& line) {
    return make(Action([line](marking::Playground& playground) { return playground.send(line); }));
}

Player::Turn Player::make(Action action) {
    std::future<Turn> turn = action.get_future();
    {
        const std::scoped_lock lock(mutex_);
        actions_.push_back(std::move(action));
    }
    wake_.notify_one();
    return turn.get();
}

void Player::serve(const std::stop_token& stop, const Submission& submission) {
    marking::Playground playground(marker_, submission);
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return !actions_.empty(); })) {
        Action action = std::move(actions_.front());
        actions_.pop_front();
        lock.unlock();
        action(playground);
        lock.lock();
    }
}

}  // namespace grader::web
