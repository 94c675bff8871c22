#pragma once

#include <httplib.h>

#include <string>

namespace grader::web {

/// Decides who may use the desk. Any page in the teacher's browser can send requests to a
/// loopback port, and so can any other user of the machine.
class Guard {
public:
    /// Draws a new key.
    explicit Guard(int port);

    const std::string& key() const { return key_; }

    /// Why the request is refused; empty if it is let in. The key in a query earns the cookie.
    std::string refusal(const httplib::Request& request, httplib::Response& response) const;

    /// For every response.
    static httplib::Headers headers();

private:
    bool is_key(std::string_view text) const;
    bool has_cookie(const httplib::Request& request) const;

    std::string port_;
    std::string key_;
    std::string cookie_prefix_;
};

}  // namespace grader::web
