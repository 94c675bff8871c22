#include "grader/languages/call/value.hpp"

#include <fmt/core.h>

#include <charconv>

#include "grader/base/text.hpp"

namespace grader::languages {
namespace {

constexpr int deepest_value = 64;

std::optional<std::size_t> whole_number(std::string_view digits, int base) {
    std::size_t number = 0;
    const char* end = digits.data() + digits.size();
    const auto read = std::from_chars(digits.data(), end, number, base);
    return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

bool take_value(std::string_view& rest, Value& value, int depth) {
    const std::size_t end = rest.find(' ');
    if (end == 0 || end == std::string_view::npos || depth > deepest_value ||
        !contains("nbirsltemo", rest.substr(0, 1))) {
        return false;
    }
    value.kind = static_cast<Value::Kind>(rest.front());
    const std::string_view word = rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    if (value.has_items()) {
        for (std::size_t left = whole_number(word, 10).value_or(0); left > 0; --left) {
            if (!take_value(rest, value.items.emplace_back(), depth + 1) ||
                (value.kind == Value::Kind::map && value.items.back().items.size() != 2)) {
                return false;
            }
        }
    } else if (value.kind == Value::Kind::string || value.kind == Value::Kind::object) {
        for (std::size_t at = 0; at < word.size(); at += 2) {
            value.text += static_cast<char>(whole_number(word.substr(at, 2), 16).value_or('?'));
        }
    } else {
        value.text = word;
    }
    return true;
}

}  // namespace

std::string to_wire(const Value& value) {
    std::string words(1, static_cast<char>(value.kind));
    if (value.has_items()) {
        words += std::to_string(value.items.size());
    } else if (value.kind == Value::Kind::string || value.kind == Value::Kind::object) {
        for (const char letter : value.text) {
            words += fmt::format("{:02x}", static_cast<unsigned char>(letter));
        }
    } else {
        words += value.text;
    }
    words += ' ';
    for (const Value& item : value.items) {
        words += to_wire(item);
    }
    return words;
}

std::optional<Value> from_wire(std::string_view words) {
    Value value;
    return take_value(words, value, 0) && words.empty() ? std::optional(value) : std::nullopt;
}

}  // namespace grader::languages
