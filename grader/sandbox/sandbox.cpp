#include "grader/sandbox/sandbox.hpp"

#include <fmt/core.h>

#include "grader/sandbox/bubblewrap.hpp"
#include "grader/sandbox/child/child.hpp"
#include "grader/sandbox/protocol.hpp"

namespace grader::sandbox {

class Sandbox::Connection {
public:
    explicit Connection(const View& view) : warden_(bubblewrap_command(view)) {}

    protocol::Response ask(const protocol::Request& request) {
        std::optional<protocol::Response> response;
        if (protocol::send(warden_.socket(), request)) {
            response = protocol::receive<protocol::Response>(warden_.socket());
        }
        if (!response) {
            response.emplace().fault = fmt::format("it stopped ({})", trim(warden_.last_words()));
        }
        broken = !response->fault.empty();
        if (broken) {
            throw GraderFault("the sandbox failed: " + response->fault);
        }
        return std::move(*response);
    }

    bool broken = false;

private:
    Child warden_;
};

Sandbox::Sandbox(View view) : view_(std::move(view)) {}

Sandbox::~Sandbox() = default;

Turn Sandbox::start(const Run& run) {
    const protocol::Request request{protocol::Verb::start, run};
    if (connection_ && !connection_->broken) {
        if (protocol::Response response = connection_->ask(request); !response.soiled) {
            return std::move(response.turn);
        }
    }
    connection_.reset();
    connection_ = std::make_unique<Connection>(view_);
    protocol::Response response = connection_->ask(request);
    if (response.soiled) {
        throw GraderFault("the sandbox could not make its work folder");
    }
    return std::move(response.turn);
}

Turn Sandbox::reply(const Reply& reply) {
    if (!connection_) {
        throw GraderFault("no program is running");
    }
    return connection_->ask({.verb = protocol::Verb::reply, .reply = reply}).turn;
}

Files Sandbox::stop() {
    return connection_ ? connection_->ask({protocol::Verb::stop}).turn.collected : Files{};
}

std::string isolation() {
    static const std::string fault = []() -> std::string {
        try {
            const Turn turn = Sandbox().start({.command = {"/bin/true"}, .input = ""});
            return turn.succeeded() ? "" : "a trial program did not run in the sandbox";
        } catch (const GraderFault& error) {
            return error.what();
        }
    }();
    if (!fault.empty()) {
        throw GraderFault(fault +
                          "\nNo program is run without a sandbox. Bubblewrap needs user "
                          "namespaces, which Docker and Ubuntu 24.04 forbid by default: "
                          "docs/sandbox.md says how to allow them.");
    }
    return "bubblewrap";
}

}  // namespace grader::sandbox
