#include "grader/web/http/guard.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader::web {
namespace {

std::string new_key() {
    std::array<unsigned char, 16> bytes{};
    if (getentropy(bytes.data(), bytes.size()) != 0) {
        throw GraderFault("the system gave no random numbers for the desk's key");
    }
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace

// Browsers share a host's cookies among its ports, so each desk's has a name of its own.
Guard::Guard(int port)
    : port_(std::to_string(port)), key_(new_key()), cookie_prefix_("grader-" + port_ + "=") {}

bool Guard::is_key(std::string_view text) const {
    if (text.size() != key_.size()) {
        return false;
    }
    unsigned difference = 0;  // Takes the same time wherever a guess goes wrong.
    for (std::size_t index = 0; index < text.size(); ++index) {
        difference |= static_cast<unsigned char>(text[index] ^ key_[index]);
    }
    return difference == 0;
}

bool Guard::has_cookie(const httplib::Request& request) const {
    return std::ranges::any_of(split(request.get_header_value("Cookie"), ';'),
                               [&](const std::string& piece) {
                                   const std::string_view cookie = trim(piece);
                                   return cookie.starts_with(cookie_prefix_) &&
                                          is_key(cookie.substr(cookie_prefix_.size()));
                               });
}

std::string Guard::refusal(const httplib::Request& request, httplib::Response& response) const {
    const std::string host = lower(request.get_header_value("Host"));
    const std::string with_port = contains(host, ":") ? host : host + ":80";
    if (with_port != "127.0.0.1:" + port_ && with_port != "localhost:" + port_) {
        return "The marking desk answers only at the address that `grader serve` printed.";
    }
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
        return "The marking desk takes requests only from its own pages.";
    }
    if (is_key(request.get_param_value("key"))) {
        response.set_header("Set-Cookie",
                            cookie_prefix_ + key_ + "; Path=/; HttpOnly; SameSite=Strict");
    } else if (!has_cookie(request)) {
        return "The marking desk needs its key, which is new each time it starts. Open the whole "
               "address that `grader serve` printed.";
    }
    return "";
}

httplib::Headers Guard::headers() {
    return {{"Content-Security-Policy",
             "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
             "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
            {"Cross-Origin-Resource-Policy", "same-origin"},
            {"Cross-Origin-Opener-Policy", "same-origin"},
            {"Referrer-Policy", "same-origin"},
            {"X-Content-Type-Options", "nosniff"},
            {"Cache-Control", "no-store"}};
}

}  // namespace grader::web
