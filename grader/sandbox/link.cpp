#include "grader/sandbox/link.hpp"

#include <fmt/core.h>

#include "grader/sandbox/bubblewrap.hpp"
#include "grader/sandbox/paths.hpp"

namespace grader::sandbox {
namespace {

/// So that no other sandbox's processes count against this one's limit. A thread's id is unique on
/// the machine, and a thread has few sandboxes at a time.
long unused_user() {
    constexpr long first_unused = 0x70000000;
    constexpr long thread_ids = 1 << 22;
    thread_local long made = 0;
    return first_unused + made++ % 32 * thread_ids + ::gettid();
}

Strings warden_command(const View& view, Isolation isolation) {
    const fs::path warden = install_prefix() / "libexec/grader/warden";
    Strings words =
        isolation == Isolation::bubblewrap ? bubblewrap_command(view, warden) : Strings{warden};
    words.insert(words.end(), {name_of(isolation), std::to_string(unused_user())});
    if (isolation == Isolation::landlock) {
        const Strings readable = readable_paths(view);
        words.insert(words.end(), readable.begin(), readable.end());
    }
    return words;
}

}  // namespace

Link::Link(const View& view, Isolation isolation) : warden_(warden_command(view, isolation)) {}

protocol::Response Link::ask(const protocol::Request& request) {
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

}  // namespace grader::sandbox
