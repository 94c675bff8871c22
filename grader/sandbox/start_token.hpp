#pragma once

namespace grader::sandbox {

/// A run may hold a file at this path, which the language's launcher removes as its first act. If
/// the run ends by itself before that, the runtime never started, and the fault is the sandbox's.
constexpr const char* start_token = "../grader/starting";

}  // namespace grader::sandbox
