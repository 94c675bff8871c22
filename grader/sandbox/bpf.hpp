#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>

#include <bit>
#include <cstddef>
#include <cstdint>

/// For the two small seccomp filters that hold a process's own id, and so are written as it starts.
/// Each row of one is an instruction, how many to skip if true and if false, and its operand.
namespace grader::sandbox::bpf {

constexpr std::uint16_t fetch = BPF_LD | BPF_W | BPF_ABS;
constexpr std::uint16_t if_equal = BPF_JMP | BPF_JEQ | BPF_K;
/// Its low half, which is all of an `int`.
constexpr std::uint32_t first_argument =
    offsetof(seccomp_data, args) + (std::endian::native == std::endian::big ? 4 : 0);

}  // namespace grader::sandbox::bpf
