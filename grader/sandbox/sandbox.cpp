#include "grader/sandbox/sandbox.hpp"

#include <utility>

#include "grader/base/cache.hpp"
#include "grader/sandbox/journal.hpp"
#include "grader/sandbox/link.hpp"
#include "grader/sandbox/paths.hpp"

namespace grader::sandbox {

class Sandbox::Connection : public Link {
public:
    explicit Connection(const View& view) : Link(view, chosen_isolation()) {}

    /// A copy of a runtime lacks its other threads, and may come to wait for one. So a warm run
    /// that falls asleep is given all the same again, cold, and later runs start cold.
    protocol::Response play(protocol::Request request) {
        if (request.verb == protocol::Verb::start) {
            warm_requests_.clear();
            request.run.warm_words = stays_cold_ ? 0 : request.run.warm_words;
        }
        protocol::Response response = ask(request);
        if (request.run.warm_words != whole_command && warm_requests_.empty()) {
            return response;
        }
        warm_requests_.push_back(std::move(request));
        if (response.turn.state == State::asleep) {
            stays_cold_ = true;
            for (const protocol::Request& again : std::exchange(warm_requests_, {})) {
                if (response = play(again); !response.turn.waits()) {
                    break;
                }
            }
        }
        return response;
    }

private:
    std::vector<protocol::Request> warm_requests_;  ///< Of the present run.
    bool stays_cold_ = false;
};

Sandbox::Sandbox(View view)
    : view_(std::move(view)),
      journal_(std::make_unique<Journal>(
          Journal::Machine{[this](const Run& run) { return start_now(run); },
                           [this](const Reply& reply) { return reply_now(reply); }})) {}

Sandbox::~Sandbox() = default;

Turn Sandbox::start(const Run& run) {
    if (run.repeatable && shortcuts_allowed()) {
        return journal_->start(run);
    }
    journal_->let_go();
    return start_now(run);
}

Turn Sandbox::reply(const Reply& reply) {
    return journal_->is_following() ? journal_->reply(reply) : reply_now(reply);
}

Sandbox& Sandbox::annex() {
    if (!annex_) {
        annex_ = std::make_unique<Sandbox>(view_);
    }
    return *annex_;
}

Turn Sandbox::start_now(const Run& run) {
    protocol::Request request{protocol::Verb::start, run};
    for (const std::string& visible : view_.visible) {
        if (!run.command.empty() && lies_within(run.command.front(), visible)) {
            request.run.command.front() = seen_inside(run.command.front());
        }
    }
    if (connection_ && !connection_->broken) {
        if (protocol::Response response = connection_->play(request); !response.soiled) {
            return std::move(response.turn);
        }
    }
    connection_.reset();
    connection_ = std::make_unique<Connection>(view_);
    protocol::Response response = connection_->play(request);
    if (response.soiled) {
        throw GraderFault("the sandbox could not make its work folder");
    }
    return std::move(response.turn);
}

Turn Sandbox::reply_now(const Reply& reply) {
    if (!connection_) {
        throw GraderFault("no program is running");
    }
    return connection_->play({.verb = protocol::Verb::reply, .reply = reply}).turn;
}

Files Sandbox::stop() {
    const bool collects = connection_ && !journal_->is_following();
    journal_->let_go();
    return collects ? connection_->ask({protocol::Verb::stop}).turn.collected : Files{};
}

}  // namespace grader::sandbox
