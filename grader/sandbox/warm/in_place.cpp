#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "grader/sandbox/warm/runtime.hpp"

namespace grader::sandbox::warm {
namespace {

/// Files that runs left open must not bring a later run near its limit. .NET itself holds many.
constexpr int most_descriptors = 128;

int run_socket = -1;

/// Moves the control socket out of the way of a run's descriptors.
int open_control() {
    std::signal(SIGHUP, SIG_IGN);  // The terminal that it started on is about to close.
    const int control = ::fcntl(control_socket, F_DUPFD_CLOEXEC, control_socket + 1);
    require(control >= 0);
    announce(control, static_cast<int>(Way::in_place));
    return control;
}

}  // namespace

void await_run_in_place(int status) {
    static int control = -1;
    if (control < 0) {
        control = open_control();
    } else {
        ::send(run_socket, &status, sizeof status, MSG_NOSIGNAL);  // Unless it was abandoned.
        ::close(run_socket);
    }
    const Descriptors descriptors = await_order(control);
    run_socket = descriptors.back();
    require(run_socket < most_descriptors);
    take_over(descriptors);
    announce(run_socket, ::getpid());
    announce(run_socket, 0);
    await_start(run_socket);
}

bool is_abandoned() {
    pollfd socket{run_socket, POLLIN};
    return ::poll(&socket, 1, 0) > 0;
}

// For a runtime that can call C by name.
extern "C" void grader_await_run(int status) {
    grader::sandbox::warm::await_run_in_place(status);
}

extern "C" int grader_is_abandoned() {
    return grader::sandbox::warm::is_abandoned() ? 1 : 0;
}

}  // namespace grader::sandbox::warm
