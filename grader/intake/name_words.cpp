#include "grader/intake/name_words.hpp"

#include <re2/re2.h>
#include <unicode/normalizer2.h>

#include "grader/base/unicode.hpp"

namespace grader::intake {

Strings name_words(std::string_view name) {
    static const RE2 accent_or_apostrophe(R"([\pM'’`])");
    static const RE2 gap(R"([^\pL\pN]+)");
    UErrorCode status = U_ZERO_ERROR;
    std::string text;
    icu::StringByteSink sink(&text);
    icu::Normalizer2::getNFDInstance(status)->normalizeUTF8(0, fold_case(name), sink, nullptr,
                                                            status);
    RE2::GlobalReplace(&text, accent_or_apostrophe, "");
    RE2::GlobalReplace(&text, gap, " ");
    Strings words = split(text, ' ');
    std::erase(words, "");
    return words;
}

}  // namespace grader::intake
