#include "grader/base/encoding.hpp"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

/// UTF-16 without a BOM shows as a NUL in most odd, or most even, places.
std::string unmarked_utf16(std::string_view bytes) {
    std::array<std::size_t, 2> nuls{};
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        nuls.at(at % 2) += bytes[at] == '\0' ? 1 : 0;
    }
    const std::size_t most = bytes.size() / 4;
    if (nuls[1] > most && nuls[0] <= nuls[1] / 50) {
        return "UTF-16LE";
    }
    return nuls[0] > most && nuls[1] <= nuls[0] / 50 ? "UTF-16BE" : "";
}

std::string guess_legacy_encoding(std::string_view bytes) {
    // A few accents among ASCII are too little to guess from; other scripts come in runs.
    const auto high = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
    const bool has_runs = std::search_n(bytes.begin(), bytes.end(), 4, true,
                                        [&](char byte, bool) { return high(byte); }) != bytes.end();
    if (!has_runs) {
        return "WINDOWS-1252";
    }
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                         &uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    const std::string guess = uchardet_get_charset(detector.get());
    return guess.empty() || guess == "ISO-8859-1" ? "WINDOWS-1252" : guess;
}

}  // namespace

std::string detect_encoding(std::string_view bytes) {
    constexpr std::array marks{
        std::pair{"\xFF\xFE\0\0"sv, "UTF-32LE"}, std::pair{"\0\0\xFE\xFF"sv, "UTF-32BE"},
        std::pair{"\xFF\xFE"sv, "UTF-16LE"}, std::pair{"\xFE\xFF"sv, "UTF-16BE"},
        std::pair{"\xEF\xBB\xBF"sv, "UTF-8"}};
    for (const auto& [mark, encoding] : marks) {
        if (bytes.starts_with(mark)) {
            return encoding;
        }
    }
    if (contains(bytes, "\0"sv)) {
        return unmarked_utf16(bytes);
    }
    return is_utf8(bytes) ? "UTF-8" : guess_legacy_encoding(bytes.substr(0, 1U << 20U));
}

std::string convert_encoding(std::string_view bytes, const std::string& from,
                             const std::string& to) {
    iconv_t opened = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        return valid_utf8(bytes);
    }
    const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, &iconv_close);
    std::string input(bytes);
    std::string output;
    char* next = input.data();
    std::size_t left = input.size();
    while (left > 0) {
        std::array<char, 4096> buffer;
        char* end = buffer.data();
        std::size_t room = buffer.size();
        const bool stuck =
            iconv(converter.get(), &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
        output.append(buffer.data(), end);
        if (stuck) {
            const std::size_t unit =
                std::min<std::size_t>(from.starts_with("UTF-16") ? 2 : 1, left);
            output += convert_encoding("?", "UTF-8", to);
            next += unit;
            left -= unit;
        }
    }
    return output;
}

std::string decode_text(std::string_view bytes) {
    const std::string encoding = detect_encoding(bytes);
    std::string text = encoding.empty() || encoding == "UTF-8"
                           ? valid_utf8(bytes)
                           : convert_encoding(bytes, encoding, "UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    }
    return replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
}

}  // namespace grader
