#include "grader/intake/name_words.hpp"

#include <re2/re2.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "grader/base/unicode.hpp"

namespace grader::intake {
namespace {

std::string without_accents(const std::string& text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                     static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                     static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    return length < 0 ? text : reinterpret_cast<const char*>(mapped);
}

}  // namespace

Strings name_words(std::string_view name) {
    static const RE2 apostrophe("['’`]");
    static const RE2 gap(R"([^\pL\pN]+)");
    std::string text = without_accents(fold_case(name));
    RE2::GlobalReplace(&text, apostrophe, "");
    RE2::GlobalReplace(&text, gap, " ");
    Strings words = split(text, ' ');
    std::erase(words, "");
    return words;
}

}  // namespace grader::intake
