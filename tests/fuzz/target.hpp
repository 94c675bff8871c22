#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "grader/base/error.hpp"

namespace grader::fuzz {

/// Each target defines this. A refusal by InputError is right; any other exception is a finding.
void try_input(std::string_view input);

inline void insist(bool holds, const char* claim) {
    if (!holds) {
        std::fprintf(stderr, "It is not true that %s\n", claim);
        std::abort();
    }
}

/// Removes and returns what comes before the first form feed, so one input can hold several texts.
inline std::string_view take_part(std::string_view& input) {
    const std::string_view part = input.substr(0, input.find('\f'));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
}

}  // namespace grader::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        grader::fuzz::try_input({reinterpret_cast<const char*>(data), size});
    } catch (const grader::InputError& error) {
        grader::fuzz::insist(*error.what() != '\0', "a refusal gives its reason");
    }
    return 0;
}
