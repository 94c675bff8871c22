#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace grader::sandbox {

/// A trusted helper process in a session of its own, so that Ctrl-C reaches only the grader.
/// This is the one place that compiles Boost.Process.
class Child {
public:
    /// Its standard input is one end of a socket pair. Throws GraderFault if it cannot start.
    explicit Child(const std::vector<std::string>& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    /// Closes the socket, which tells the helper to end, and waits until it has.
    ~Child();

    int socket() const;

    /// Ends it likewise, and returns what it wrote to standard error.
    std::string last_words();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The full path of a program on PATH.
std::optional<std::string> find_program(const std::string& name);

}  // namespace grader::sandbox
