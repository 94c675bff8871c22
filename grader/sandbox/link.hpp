#pragma once

#include "grader/sandbox/child.hpp"
#include "grader/sandbox/isolation.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// A warden, and the line to it.
class Link {
public:
    Link(const View& view, Isolation isolation);

    /// Throws GraderFault if the warden has failed, after which the link is broken.
    protocol::Response ask(const protocol::Request& request);

    bool broken = false;

private:
    Child warden_;
};

}  // namespace grader::sandbox
