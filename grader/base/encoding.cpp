#include "grader/base/encoding.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <span>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"

namespace grader {
namespace {

icu::UnicodeString decoded(std::string_view bytes, const char* encoding) {
    return {bytes.data(), static_cast<int32_t>(bytes.size()), encoding};
}

}  // namespace

std::string detect_encoding(std::string_view bytes) {
    // ICU ranks code pages by the prose in them. On code and on lists of names it cannot tell the
    // Latin ones apart, from each other or from UTF-8, and would read "£" as "Ł".
    static const Strings latin{"ISO-8859-1",   "ISO-8859-2",   "ISO-8859-9",
                               "windows-1250", "windows-1252", "windows-1254"};
    const bool has_nul = bytes.find('\0') != std::string_view::npos;
    if (!has_nul && is_utf8(bytes)) {
        return "UTF-8";
    }
    const std::string_view sample = bytes.substr(0, 1U << 18U);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int32_t>(sample.size()),
                   &status);
    int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (const UCharsetMatch* match : std::span(matches, count)) {
        const char* name = ucsdet_getName(match, &status);
        const int confidence = ucsdet_getConfidence(match, &status);  // 10 means only "possible".
        if (has_nul ? confidence >= 30 && decoded(sample, name).indexOf(u'\0') < 0
                    : confidence > 10 && !is_among(name, latin)) {
            return name;
        }
    }
    return has_nul ? "" : "windows-1252";
}

std::string convert_encoding(std::string_view bytes, const std::string& from,
                             const std::string& to) {
    const icu::UnicodeString text = decoded(bytes, from.c_str());
    std::string converted(text.extract(0, text.length(), nullptr, 0, to.c_str()), '\0');
    text.extract(0, text.length(), converted.data(), converted.size(), to.c_str());
    return converted;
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
