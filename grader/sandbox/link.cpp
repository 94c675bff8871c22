#include "grader/sandbox/link.hpp"

#include <fmt/core.h>

#include "grader/sandbox/bubblewrap.hpp"
#include "grader/sandbox/paths.hpp"

namespace grader::sandbox {
namespace {

Strings warden_command(const View& view, Isolation isolation) {
    const fs::path warden = install_prefix() / "libexec/grader/warden";
    Strings words =
        isolation == Isolation::bubblewrap ? bubblewrap_command(view, warden) : Strings{warden};
    // A thread's id is unique on the machine, so no other worker's processes count against it.
    constexpr long unused_users = 0x70000000;
    words.insert(words.end(), {name_of(isolation), std::to_string(unused_users + ::gettid())});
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
