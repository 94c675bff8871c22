#pragma once

#include <memory>
#include <string>

#include "grader/web/http/message.hpp"

namespace grader::web {

/// What the server serves. Many threads call it at once.
class Site {
public:
    virtual ~Site() = default;
    virtual Response answer(const Request& request) = 0;
    /// The port to use if it is free. A browser keeps its storage, and so any unsaved typing, by
    /// port, and finds it again only at the same one.
    virtual int usual_port() const = 0;
    /// A page that says what went wrong. Without the key, a visitor can fetch no style for it.
    virtual std::string apology(const std::string& message, bool has_key) const = 0;
};

/// Serves until it is destroyed, and only to those who have its key and who name the loopback
/// address as their host and origin.
class Server {
public:
    /// Port 0 takes a free one. Throws InputError if the port cannot be had. It listens on
    /// loopback alone, unless it is in a container, to which the port is forwarded from outside.
    Server(Site& site, int port, bool in_container = false);
    ~Server();

    /// "http://127.0.0.1:PORT/?key=SECRET".
    std::string address() const;

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace grader::web
