#include "grader/languages/common/mutation.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::languages {

Mutation changing(std::string_view text, std::string_view code, const std::string& replacement) {
    const auto begin = static_cast<std::size_t>(code.data() - text.data());
    return {{begin, begin + code.size(), replacement},
            fmt::format("`{}` changed to `{}`", code, replacement)};
}

Mutation dropping(std::string_view text, std::string_view code, const std::string& replacement,
                  std::string_view what) {
    return {changing(text, code, replacement).edit,
            fmt::format("{}`{}` dropped", what, shorten(code.substr(0, code.find('\n')), 70))};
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
