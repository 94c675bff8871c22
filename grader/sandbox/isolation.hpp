#pragma once

#include <array>
#include <cstdint>

namespace grader::sandbox {

/// From the strongest to the weakest. Without bubblewrap, programs share the machine's namespaces.
enum class Isolation : std::uint8_t { bubblewrap, landlock, none };

constexpr const char* name_of(Isolation isolation) {
    return std::array{"bubblewrap", "landlock", "none"}.at(static_cast<std::size_t>(isolation));
}

/// Whether programs may run with no isolation where none works. Set it before the first run.
inline bool no_isolation_allowed = false;

/// The strongest that works here. Throws GraderFault, with the cure, if none is allowed.
Isolation chosen_isolation();

/// False where the kernel refuses seccomp notification, so that the warden has to keep looking.
bool system_calls_are_announced();

}  // namespace grader::sandbox
