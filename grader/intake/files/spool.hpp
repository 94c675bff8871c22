#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "grader/base/descriptor.hpp"

namespace grader::intake {

/// Throws GraderFault if the bytes cannot all be read.
std::string read_at(const Descriptor& file, std::uint64_t offset, std::size_t count);

/// A temporary file with no name, so that nothing is left behind however the program ends.
class Spool {
public:
    Spool();

    /// Returns where the bytes were put. Throws InputError if the disk is full.
    std::uint64_t append(std::string_view bytes);
    std::string read(std::uint64_t offset, std::size_t count) const {
        return read_at(file_, offset, count);
    }

private:
    [[noreturn]] void fail() const;

    std::string folder_;
    Descriptor file_;
    std::uint64_t size_ = 0;
};

}  // namespace grader::intake
