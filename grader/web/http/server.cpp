#include "grader/web/http/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <csignal>
#include <optional>
#include <thread>

#include "grader/base/error.hpp"
#include "grader/web/http/form.hpp"
#include "grader/web/http/guard.hpp"

namespace grader::web {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t server_threads = 16;

void send_response(Response from, httplib::Response& to) {
    to.status = from.status;
    if (!from.download_as.empty()) {
        to.set_header("Content-Disposition",
                      "attachment; filename*=UTF-8''" + url_encoded(from.download_as));
    }
    if (from.body.empty()) {
        return;
    }
    // The library would compress a plain body, which on loopback only makes a large page slow.
    const std::size_t size = from.body.size();
    to.set_content_provider(
        size, from.type,
        [body = std::move(from.body)](std::size_t at, std::size_t count, httplib::DataSink& sink) {
            return at < body.size() && sink.write(&body[at], std::min(count, body.size() - at));
        });
}

Request request_of(const httplib::Request& from) {
    Request request{.post = from.method == "POST",
                    .path = split(from.path, '/'),
                    .fields = {from.params.begin(), from.params.end()}};
    std::erase(request.path, "");
    return request;
}

}  // namespace

class Server::Listener {
public:
    Listener(Site& site, int port, const char* host)
        : site_(site), port_(listen_on(host, port)), guard_(port_) {
        // The library ignores this signal, which the programs that we start would inherit.
        std::signal(SIGPIPE, [](int) {});
        http_.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
        // One request to a connection, so that the unread body of a refused one is never parsed.
        // A busy browser may connect seconds before it asks.
        http_.set_keep_alive_max_count(1).set_keep_alive_timeout(4);
        http_.set_default_headers(Guard::headers());
        http_.set_pre_routing_handler([this](const httplib::Request& in, httplib::Response& out) {
            return admit(in, out) ? httplib::Server::HandlerResponse::Unhandled
                                  : httplib::Server::HandlerResponse::Handled;
        });
        http_.Get(".*", [this](const httplib::Request& in, httplib::Response& out) {
            send_response(answer(in, nullptr), out);
        });
        http_.Post(".*", [this](const httplib::Request& in, httplib::Response& out,
                                const httplib::ContentReader& reader) {
            send_response(answer(in, &reader), out);
        });
        thread_ = std::jthread([this] { http_.listen_after_bind(); });
        while (!http_.is_running()) {
            std::this_thread::yield();  // Until then, the library would ignore `stop`.
        }
    }
    ~Listener() { http_.stop(); }

    std::string address() const {
        return fmt::format("http://{}:{}/?key={}", loopback, port_, guard_.key());
    }

private:
    int listen_on(const char* host, int port) {
        // The library's default, SO_REUSEPORT, would let two desks share one port.
        http_.set_tcp_nodelay(true).set_socket_options([](socket_t socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        if (port == 0 && http_.bind_to_port(host, site_.usual_port())) {
            return site_.usual_port();
        }
        http_.stop();  // After one failure, newer versions refuse to bind until this.
        const int bound = port == 0                        ? http_.bind_to_any_port(host)
                          : http_.bind_to_port(host, port) ? port
                                                           : -1;
        if (bound < 0) {
            throw InputError(fmt::format(
                "port {} is in use or not allowed; choose another, or leave out --port", port));
        }
        return bound;
    }

    Response failure(const httplib::Request& request, int status, const std::string& message) {
        if (request.method == "GET" && contains(request.get_header_value("Accept"), "html")) {
            return {.body = site_.apology(message, status != 403), .status = status};
        }
        return {.body = message, .type = "text/plain; charset=utf-8", .status = status};
    }

    bool admit(const httplib::Request& request, httplib::Response& response) {
        if (const std::string refusal = guard_.refusal(request, response); !refusal.empty()) {
            send_response(failure(request, 403, refusal), response);
            return false;
        }
        if (request.method != "GET" && request.method != "HEAD" && request.method != "POST") {
            send_response(failure(request, 405, "The desk takes only GET and POST."), response);
            return false;
        }
        return true;
    }

    Response answer(const httplib::Request& from, const httplib::ContentReader* reader) {
        Request request = request_of(from);
        try {
            if (reader != nullptr) {
                read_form(from, *reader, request);
            }
            return site_.answer(request);
        } catch (const NotFound& error) {
            return failure(from, 404, error.what());
        } catch (const InputError& error) {
            return failure(from, 400, request.uploads->in_own_names(error.what()));
        } catch (const std::exception& error) {
            return failure(from, 500, request.uploads->in_own_names(error.what()));
        }
    }

    Site& site_;
    httplib::Server http_;
    int port_;
    Guard guard_;
    std::jthread thread_;
};

Server::Server(Site& site, int port, bool in_container)
    : listener_(std::make_unique<Listener>(site, port, in_container ? "0.0.0.0" : loopback)) {}

Server::~Server() = default;

std::string Server::address() const {
    return listener_->address();
}

}  // namespace grader::web
