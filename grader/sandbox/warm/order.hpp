#pragma once

#include <sys/socket.h>

#include <array>

/// How the warden gives a run to a warm runtime.
///
/// The runtime sends its `Way` on the control socket when it is ready. For each order, two numbers
/// come back on the run's socket: the id of the process that will do the run, and a zero once the
/// warden is its parent. That process then waits there for its arguments, each ended by a null, and
/// a full stop. A run in place sends its exit status when it is over, and is abandoned if the
/// socket closes.
namespace grader::sandbox::warm {

/// Tells a runtime that is started with the `whole_command` to wait for orders.
constexpr const char* variable = "GRADER_WARM";

enum class Way : int {  // NOLINT(performance-enum-size): it travels as a process id does.
    forks = 1,          ///< It has read none of a student's code, and makes a copy for each run.
    in_place,           ///< It does each run itself, with the program's classes loaded afresh.
};

constexpr int control_socket = 3;

/// What are to be the run's descriptors 0 to 3, and then its socket.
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

}  // namespace grader::sandbox::warm
