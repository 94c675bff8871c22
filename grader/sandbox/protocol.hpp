#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "grader/base/error.hpp"
#include "grader/sandbox/run.hpp"

/// What the grader and the warden, its helper inside the sandbox, say to each other. Both come
/// from one build, so values travel in the machine's own layout.
namespace grader::sandbox::protocol {

enum class Verb : std::uint8_t { start, reply, stop };

struct Request {
    Verb verb = Verb::stop;
    Run run;
    Reply reply;
};

struct Response {
    Turn turn;
    std::string fault;    ///< The warden's own failure; the turn means nothing.
    bool soiled = false;  ///< The last run could not be cleared away: make a new sandbox.
};

template <typename Wire, typename Value>
void transfer_members(Wire& wire, Value& value) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, File>) {
        wire(value.path, value.content);
    } else if constexpr (std::is_same_v<Plain, Limits>) {
        wire(value.cpu_seconds, value.idle_seconds, value.memory, value.output,
             value.output_in_turn, value.cpu_seconds_in_turn, value.disk, value.processes,
             value.skip_pauses);
    } else if constexpr (std::is_same_v<Plain, Run>) {
        wire(value.command, value.environment, value.files, value.limits, value.input,
             value.collect, value.warm_words);
    } else if constexpr (std::is_same_v<Plain, Reply>) {
        wire(value.line, value.files);
    } else if constexpr (std::is_same_v<Plain, Turn>) {
        wire(value.state, value.code, value.output, value.errors, value.channel, value.collected,
             value.cpu_seconds);
    } else if constexpr (std::is_same_v<Plain, Request>) {
        wire(value.verb, value.run, value.reply);
    } else {
        wire(value.turn, value.fault, value.soiled);
    }
}

class Writer {
public:
    template <typename... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }
    std::string bytes;

private:
    void put(const std::string& text) {
        put(text.size());
        bytes += text;
    }
    void put(const std::optional<std::string>& text) {
        (*this)(text.has_value(), text.value_or(""));
    }
    template <typename Item>
    void put(const std::vector<Item>& items) {
        put(items.size());
        for (const Item& item : items) {
            put(item);
        }
    }
    template <typename Value>
    void put(const Value& value) {
        if constexpr (std::is_scalar_v<Value>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else {
            transfer_members(*this, value);
        }
    }
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    template <typename... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

private:
    std::string_view take(std::size_t count) {
        if (count > bytes_.size()) {
            throw GraderFault("the sandbox sent a broken message");
        }
        const std::string_view taken = bytes_.substr(0, count);
        bytes_.remove_prefix(count);
        return taken;
    }
    std::size_t get_size() {
        std::size_t size = 0;
        get(size);
        return size;
    }
    void get(std::string& text) { text = take(get_size()); }
    void get(std::optional<std::string>& text) {
        bool present = false;
        (*this)(present, text.emplace());
        if (!present) {
            text.reset();
        }
    }
    template <typename Item>
    void get(std::vector<Item>& items) {
        for (std::size_t left = get_size(); left > 0; --left) {
            get(items.emplace_back());
        }
    }
    template <typename Value>
    void get(Value& value) {
        if constexpr (std::is_scalar_v<Value>) {
            std::memcpy(&value, take(sizeof value).data(), sizeof value);
        } else {
            transfer_members(*this, value);
        }
    }

    std::string_view bytes_;
};

/// False if the other end has gone.
template <typename Message>
bool send(int socket, const Message& message) {
    Writer writer;
    writer(std::size_t{0}, message);
    const std::size_t size = writer.bytes.size() - sizeof size;
    std::memcpy(writer.bytes.data(), &size, sizeof size);
    for (std::string_view left = writer.bytes; !left.empty();) {
        const ssize_t count = ::send(socket, left.data(), left.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        left.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return true;
}

inline bool read_exactly(int socket, char* into, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = ::read(socket, into + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count < 0 ? 0 : static_cast<std::size_t>(count);
    }
    return true;
}

/// Nothing if the other end has gone.
template <typename Message>
std::optional<Message> receive(int socket) {
    constexpr std::size_t largest = std::size_t{1} << 30U;
    std::size_t size = 0;
    if (!read_exactly(socket, reinterpret_cast<char*>(&size), sizeof size) || size > largest) {
        return std::nullopt;
    }
    std::string bytes(size, '\0');
    if (!read_exactly(socket, bytes.data(), size)) {
        return std::nullopt;
    }
    Message message;
    Reader{bytes}(message);
    return message;
}

}  // namespace grader::sandbox::protocol
