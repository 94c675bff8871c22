#include "grader/intake/files/spool.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "grader/base/error.hpp"

namespace grader::intake {

std::string read_at(const Descriptor& file, std::uint64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    for (std::size_t done = 0; done < count;) {
        const ssize_t got =
            ::pread(file.get(), &bytes[done], count - done, static_cast<off_t>(offset + done));
        if (got > 0) {
            done += static_cast<std::size_t>(got);
        } else if (got == 0 || errno != EINTR) {
            throw GraderFault("cannot read the class's archive: " +
                              std::generic_category().message(got == 0 ? EIO : errno));
        }
    }
    return bytes;
}

Spool::Spool() {
    const char* chosen = std::getenv("TMPDIR");
    folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    std::string name = folder_ + "/grader-class-XXXXXX";
    const int number = ::mkostemp(name.data(), O_CLOEXEC);
    if (number < 0) {
        fail();
    }
    file_ = Descriptor(number);
    ::unlink(name.c_str());
}

std::uint64_t Spool::append(std::string_view bytes) {
    const std::uint64_t start = std::exchange(size_, size_ + bytes.size());
    while (!bytes.empty()) {
        const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            fail();
        }
    }
    return start;
}

void Spool::fail() const {
    throw InputError(
        fmt::format("{}: cannot unpack the class here: {}; set TMPDIR to a folder with room",
                    folder_, std::generic_category().message(errno)));
}

}  // namespace grader::intake
