#include "grader/base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr utf8proc_int32_t replacement_mark = 0xFFFD;

const utf8proc_uint8_t* as_bytes(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Takes one character off the front; -1 for a stray byte.
utf8proc_int32_t take_character(std::string_view& bytes) {
    utf8proc_int32_t code = -1;
    const auto length =
        utf8proc_iterate(as_bytes(bytes), static_cast<utf8proc_ssize_t>(bytes.size()), &code);
    bytes.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    return length > 0 ? code : -1;
}

template <typename Change>
std::string map_characters(std::string_view bytes, Change change) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        if (bytes[0] >= ' ' && bytes[0] <= '~') {
            text += bytes[0];
            bytes.remove_prefix(1);
            continue;
        }
        const utf8proc_int32_t code = take_character(bytes);
        std::array<utf8proc_uint8_t, 4> encoded{};
        const auto length =
            utf8proc_encode_char(code <= 0 ? replacement_mark : change(code), encoded.data());
        text.append(encoded.begin(), encoded.begin() + length);
    }
    return text;
}

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        if (take_character(bytes) < 0) {
            return false;
        }
    }
    return true;
}

std::string valid_utf8(std::string_view bytes) {
    return map_characters(bytes, [](utf8proc_int32_t code) { return code; });
}

std::string printable(std::string_view bytes) {
    return map_characters(bytes, [](utf8proc_int32_t code) {
        constexpr utf8proc_int32_t control_pictures = 0x2400;
        if (code < ' ' && code != '\n' && code != '\t') {
            return control_pictures + code;
        }
        const bool control = code >= 0x7F && code <= 0x9F;
        const bool reverses =
            (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        return control || reverses ? replacement_mark : code;
    });
}

std::string fold_case(std::string_view bytes) {
    const std::string text = valid_utf8(bytes);
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return lower(text);
    }
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
        utf8proc_NFKC_Casefold(as_bytes(text)), &std::free);
    return folded ? reinterpret_cast<const char*>(folded.get()) : text;
}

std::string shorten(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) {
        return valid_utf8(text);
    }
    std::size_t head = limit * 2 / 3;
    std::size_t tail = text.size() - limit / 3;
    while (head > 0 && continues_character(text[head])) {
        --head;
    }
    while (tail < text.size() && continues_character(text[tail])) {
        ++tail;
    }
    return valid_utf8(text.substr(0, head)) + " […] " + valid_utf8(text.substr(tail));
}

}  // namespace grader
