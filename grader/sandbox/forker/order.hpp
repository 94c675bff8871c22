#pragma once

#include <sys/socket.h>

#include <array>

/// How the warden asks a warm interpreter for a copy of itself.
///
/// The interpreter sends a zero on the control socket when it is ready. For each order, two numbers
/// come back on the run's socket: the copy's process id, and a zero once the warden is its parent.
/// The copy then waits there for its arguments, each ended by a null.
namespace grader::sandbox::forker {

constexpr int control_socket = 3;
constexpr int run_socket = 4;

/// What are to be the copy's descriptors 0 to 4.
using Descriptors = std::array<int, 5>;

struct Order {
    char filler = 0;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Descriptors))> control{};
    iovec data{&filler, 1};
    msghdr header{.msg_iov = &data,
                  .msg_iovlen = 1,
                  .msg_control = control.data(),
                  .msg_controllen = control.size()};
};

}  // namespace grader::sandbox::forker
