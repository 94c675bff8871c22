#include "grader/web/player.hpp"

namespace grader::web {

Player::Player(const std::string& rubric, Submission submission)
    : marker_(rubric),
      thread_([this, submission = std::move(submission)](const std::stop_token& stop) {
          serve(stop, submission);
      }) {}

Player::Turn Player::start() {
    return make(Move([](marking::Playground& playground) { return playground.start(); }));
}

Player::Turn Player::send(const std::string& line) {
    return make(Move([line](marking::Playground& playground) { return playground.send(line); }));
}

Player::Turn Player::make(Move move) {
    std::future<Turn> turn = move.get_future();
    {
        const std::scoped_lock lock(mutex_);
        moves_.push_back(std::move(move));
    }
    wake_.notify_one();
    return turn.get();
}

void Player::serve(const std::stop_token& stop, const Submission& submission) {
    marking::Playground playground(marker_, submission);
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return !moves_.empty(); })) {
        Move move = std::move(moves_.front());
        moves_.pop_front();
        lock.unlock();
        move(playground);
        lock.lock();
    }
}

}  // namespace grader::web
