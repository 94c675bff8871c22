#pragma once

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>
#include <system_error>

#include "grader/base/descriptor.hpp"

namespace grader::sandbox::warden {

/// Passes on the result of a system call, or throws if it failed.
template <typename Result>
Result checked(Result result, const std::string& what) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), what);
    }
    return result;
}

inline std::pair<Descriptor, Descriptor> message_sockets() {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// Has a message carry a descriptor, or an array of them.
template <typename Descriptors>
void enclose(msghdr& message, const Descriptors& descriptors) {
    cmsghdr* rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof descriptors);
    std::memcpy(CMSG_DATA(rights), &descriptors, sizeof descriptors);
}

/// Appends what can be read now, until `text` passes `limit`. False at the end of the stream.
inline bool read_available(const Descriptor& from, std::string& text, std::size_t limit) {
    std::array<char, 65536> buffer;
    while (text.size() <= limit) {
        const ssize_t count = ::read(from.get(), buffer.data(), buffer.size());
        if (count <= 0) {
            return count < 0 && (errno == EAGAIN || errno == EINTR);
        }
        text.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return true;
}

/// Empty if the file has gone, as those in /proc do.
inline std::string read_small_file(const std::string& path) {
    std::string text;
    read_available(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)), text, 1U << 20U);
    return text;
}

}  // namespace grader::sandbox::warden
