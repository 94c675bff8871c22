// When it optimises, GCC 12 sees an overflow in Boost 1.81's launcher that is not there.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#include "grader/sandbox/child.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/posix/vfork_launcher.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <mutex>

#include "grader/base/descriptor.hpp"
#include "grader/base/error.hpp"

namespace grader::sandbox {
namespace {

namespace process = boost::process::v2;

struct OwnSession {
    template <typename Launcher>
    process::error_code on_exec_setup(Launcher& /*launcher*/,
                                      const process::filesystem::path& /*program*/,
                                      const char* const*& /*arguments*/) {
        ::setsid();
        return {};
    }
};

/// Boost 1.81 would call `exit`, which tears down the memory that the child has only borrowed. It
/// looks for this hook with one list of arguments and calls it with another.
struct FailQuietly {
    template <typename... Any>
    void on_exec_error(Any&&... /*unused*/) {
        ::_exit(EXIT_FAILURE);
    }
};

std::pair<Descriptor, Descriptor> socket_pair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw GraderFault("cannot make a socket: " + std::generic_category().message(errno));
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

struct Child::Parts {
    Descriptor socket;
    Descriptor errors;
    pid_t id = 0;
};

Child::Child(const std::vector<std::string>& command) : parts_(std::make_unique<Parts>()) {
    // Boost.Process makes descriptors that another thread's child could inherit.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    auto [our_socket, their_socket] = socket_pair();
    auto [our_errors, their_errors] = socket_pair();
    try {
        boost::asio::io_context context;
        // A plain fork would stall every other worker, and take longer as the class grows.
        auto started = process::posix::vfork_launcher()(
            context.get_executor(), command.front(),
            std::vector(command.begin() + 1, command.end()),
            process::process_stdio{their_socket.get(), nullptr, their_errors.get()}, OwnSession{},
            FailQuietly{});
        parts_->id = started.id();
        started.detach();
    } catch (const std::exception& error) {
        throw GraderFault("cannot start " + command.front() + ": " + error.what());
    }
    parts_->socket = std::move(our_socket);
    parts_->errors = std::move(our_errors);
}

Child::~Child() {
    parts_->socket.close();
    while (::waitpid(parts_->id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

int Child::socket() const {
    return parts_->socket.get();
}

std::string Child::last_words() {
    parts_->socket.close();
    std::string words(2000, '\0');
    const ssize_t count = ::recv(parts_->errors.get(), words.data(), words.size(), MSG_WAITALL);
    words.resize(count < 0 ? 0 : static_cast<std::size_t>(count));
    return words;
}

std::optional<std::string> find_program(const std::string& name) {
    const auto path = process::environment::find_executable(name);
    return path.empty() ? std::nullopt : std::optional(path.string());
}

}  // namespace grader::sandbox
