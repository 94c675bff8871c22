#include "grader/base/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr UChar32 replacement_mark = 0xFFFD;

/// Takes one character off the front; negative for stray bytes.
UChar32 take_character(std::string_view& bytes) {
    UChar32 code = 0;
    std::size_t length = 0;
    U8_NEXT(bytes, length, bytes.size(), code);
    bytes.remove_prefix(length);
    return code;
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
        const UChar32 code = take_character(bytes);
        std::array<char, U8_MAX_LENGTH> encoded{};
        std::size_t length = 0;
        U8_APPEND_UNSAFE(encoded, length, code <= 0 ? replacement_mark : change(code));
        text.append(encoded.data(), length);
    }
    return text;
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
    return map_characters(bytes, [](UChar32 code) { return code; });
}

std::string printable(std::string_view bytes) {
    return map_characters(bytes, [](UChar32 code) {
        constexpr UChar32 control_pictures = 0x2400;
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
    UErrorCode status = U_ZERO_ERROR;
    std::string folded;
    icu::StringByteSink sink(&folded);
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, text, sink, nullptr,
                                                                     status);
    return folded;
}

std::string shorten(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) {
        return valid_utf8(text);
    }
    std::size_t head = limit * 2 / 3;
    std::size_t tail = text.size() - limit / 3;
    while (head > 0 && U8_IS_TRAIL(text[head])) {
        --head;
    }
    while (tail < text.size() && U8_IS_TRAIL(text[tail])) {
        ++tail;
    }
    return valid_utf8(text.substr(0, head)) + " […] " + valid_utf8(text.substr(tail));
}

}  // namespace grader
