#include <unistd.h>

#include <cstring>

#include "grader/sandbox/run.hpp"
#include "grader/sandbox/warm/runtime.hpp"

namespace grader::sandbox::warm {

void require(bool holds) {
    if (!holds) {
        ::_exit(1);
    }
}

void announce(int socket, int number) {
    require(::send(socket, &number, sizeof number, MSG_NOSIGNAL) == sizeof number);
}

Descriptors await_order(int socket) {
    Order order;
    require(::recvmsg(socket, &order.header, 0) > 0);
    const cmsghdr* rights = CMSG_FIRSTHDR(&order.header);
    Descriptors descriptors{};
    require(rights != nullptr && rights->cmsg_len == CMSG_LEN(sizeof descriptors));
    std::memcpy(descriptors.data(), CMSG_DATA(rights), sizeof descriptors);
    return descriptors;
}

void take_over(const Descriptors& descriptors) {
    for (int number = 0; number <= control_socket; ++number) {
        const int stream = descriptors.at(number);
        require(::dup2(stream, number) >= 0 && ::close(stream) == 0);
    }
    require(::chdir(work_folder) == 0);
}

void await_start(int socket) {
    char stop = 0;
    require(::recv(socket, &stop, 1, 0) == 1);
}

}  // namespace grader::sandbox::warm
