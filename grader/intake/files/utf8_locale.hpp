#pragma once

#include <clocale>

namespace grader::intake {

/// libarchive takes and gives names in the thread's locale, and none that it cannot spell.
class Utf8Locale {
public:
    Utf8Locale() {
        static locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        previous_ = ::uselocale(utf8);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { ::uselocale(previous_); }

private:
    locale_t previous_;
};

}  // namespace grader::intake
