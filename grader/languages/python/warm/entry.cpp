#include <unistd.h>

#include "grader/sandbox/warm/runtime.hpp"

// Part of Python's stable interface, so one build serves every version, and needs no headers.
// They are weak, as other runtimes load the same library.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] void PyOS_BeforeFork();
extern "C" [[gnu::weak]] void PyOS_AfterFork_Child();

/// Makes no module, so in each copy the import ends in a SystemError, which the launcher expects.
extern "C" void* PyInit_warm() {
    PyOS_BeforeFork();
    const int socket = grader::sandbox::warm::serve_forks();
    constexpr int arguments = 4;  // Where the launcher reads them.
    grader::sandbox::warm::require(::dup2(socket, arguments) >= 0 && ::close(socket) == 0);
    PyOS_AfterFork_Child();
    return nullptr;
}
// NOLINTEND(readability-identifier-naming)
