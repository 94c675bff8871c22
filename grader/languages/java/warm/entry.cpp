// The native methods of GraderReruns.java. They use nothing of the JVM's, so they need no headers.

#include "grader/sandbox/warm/runtime.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void Java_grader_GraderReruns_awaitRun(void* /*jvm*/, void* /*owner*/, int status) {
    grader::sandbox::warm::await_run_in_place(status);
}

extern "C" bool Java_grader_GraderReruns_isAbandoned() {
    return grader::sandbox::warm::is_abandoned();
}
// NOLINTEND(readability-identifier-naming)
