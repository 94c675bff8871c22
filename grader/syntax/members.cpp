#include "grader/syntax/members.hpp"

#include <algorithm>

#include "grader/text/word_lists.hpp"

namespace grader::syntax {
namespace {

Strings telling_words(std::string_view name) {
    Strings words = words_of_name(as_written(name));
    while (words.size() > 1 && text::is_listed(words.front(), "member_opening")) {
        words.erase(words.begin());
    }
    if (words.size() > 1) {
        std::erase(words, "of");
    }
    return words;
}

bool are_synonyms(const std::string& one, const std::string& other) {
    return std::ranges::any_of(text::word_list("member_synonyms"), [&](const std::string& group) {
        const Strings words = split(group, '/');
        return is_among(one, words) && is_among(other, words);
    });
}

bool mean_the_same(const std::string& one, const std::string& other) {
    const bool is_short_form = std::min(one.size(), other.size()) > 2 &&
                               (one.starts_with(other) || other.starts_with(one));
    return is_short_form || same_name(one, other) || are_synonyms(one, other);
}

std::size_t found_in(const Strings& words, const Strings& others) {
    return static_cast<std::size_t>(std::ranges::count_if(words, [&](const std::string& word) {
        return std::ranges::any_of(
            others, [&](const std::string& other) { return mean_the_same(word, other); });
    }));
}

}  // namespace

std::string_view as_written(std::string_view member) {
    const std::size_t mark = member.find("__", 1);
    const bool is_mangled = member.starts_with('_') && !member.starts_with("__") &&
                            mark != std::string_view::npos && !member.ends_with("__");
    return is_mangled ? member.substr(mark) : member;
}

Closeness member_closeness(std::string_view written, std::string_view wanted) {
    if (written == wanted) {
        return Closeness::exact;
    }
    const Strings given = telling_words(written);
    const Strings asked = telling_words(wanted);
    if (given.empty() || asked.empty()) {
        return Closeness::none;
    }
    if (same_name(join(given, "_"), join(asked, "_")) ||
        join(words_of_name(written), "") == join(words_of_name(wanted), "")) {
        return Closeness::spelling;
    }
    const std::size_t shared = found_in(asked, given);
    if (shared == asked.size() || found_in(given, asked) == given.size()) {
        return Closeness::within;
    }
    return shared > 0 ? Closeness::akin : Closeness::none;
}

Closeness member_closeness(std::string_view written, const Strings& wanted) {
    Closeness best = Closeness::none;
    for (const std::string& name : wanted) {
        const Closeness close = member_closeness(written, name);
        best =
            std::max(best, name == wanted.front() ? close : std::min(close, Closeness::spelling));
    }
    return best;
}

}  // namespace grader::syntax
