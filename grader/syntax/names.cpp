#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::syntax {
namespace {

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_figure(char letter) {
    return letter >= '0' && letter <= '9';
}

std::string core_of(std::string_view name) {
    Strings words = words_of_name(name);
    const Strings fillers = {"is", "has", "check", "if", "for", "the"};
    while (words.size() > 1 && std::ranges::count(fillers, words.front()) > 0) {
        words.erase(words.begin());
    }
    if (words.size() > 1 && words.back() == "check") {
        words.pop_back();
    }
    return join(words, "");
}

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
    Strings words;
    char before = '_';
    for (const char letter : name) {
        if (letter != '_') {
            if (before == '_' || (is_capital(letter) && !is_capital(before)) ||
                is_figure(letter) != is_figure(before)) {
                words.emplace_back();
            }
            words.back() += lower(std::string_view(&letter, 1));
        }
        before = letter;
    }
    return words;
}

bool same_name(std::string_view written, std::string_view wanted) {
    const std::string first = core_of(written);
    const std::string second = core_of(wanted);
    if (first == second || first == "is" + second || first == "check" + second) {
        return true;
    }
    const auto [shorter, longer] = std::minmax({first.size(), second.size()});
    // A number tells two things apart, and two more letters may be "un" or "il".
    if (longer < 5 || longer - shorter > 1 || std::ranges::any_of(first + second, is_figure)) {
        return false;
    }
    return edit_distance(first, second) <= (shorter >= 12 ? 2U : 1U);
}

}  // namespace grader::syntax
