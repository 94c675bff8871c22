#include "grader/languages/common/mutation.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::languages {

std::string changed(std::string_view from, std::string_view to) {
    return fmt::format("`{}` changed to `{}`", from, to);
}

std::string dropped(std::string_view code) {
    return fmt::format("`{}` dropped", shorten(code.substr(0, code.find('\n')), 70));
}

std::optional<std::string> next_number(std::string_view literal) {
    const auto number = parse_number(literal);
    if (!number) {
        return std::nullopt;
    }
    const bool is_real = literal.find_first_of(".eE") != std::string_view::npos;
    const std::string next = format_number(*number + 1);
    return is_real && !contains(next, ".") ? next + ".0" : next;
}

}  // namespace grader::languages
