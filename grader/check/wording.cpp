#include "grader/check/wording.hpp"

#include "grader/base/unicode.hpp"

namespace grader::check {

std::string in_quotes(std::string_view text) {
    return "\"" + shorten(replace_all(std::string(trim(text)), "\n", " "), 120) + "\"";
}

std::string_view line_around(std::string_view text, std::size_t at) {
    const auto start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    return text.substr(start, text.find('\n', at) - start);
}

std::string when_typed(const Strings& typed) {
    constexpr std::size_t most_named = 8;
    if (typed.empty()) {
        return "At the start";
    }
    Strings named;
    if (typed.size() > most_named) {
        named.emplace_back("…");
    }
    for (std::size_t index = typed.size() - std::min(typed.size(), most_named);
         index < typed.size(); ++index) {
        named.push_back(typed[index].empty() ? "Enter" : "`" + shorten(typed[index], 40) + "`");
    }
    return "After you typed " + join(named, ", ");
}

}  // namespace grader::check
