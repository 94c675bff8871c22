#include "grader/syntax/names.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/text/word_lists.hpp"

namespace grader::syntax {
namespace {

bool is_figure(char letter) {
    return letter >= '0' && letter <= '9';
}

Strings core_of(std::string_view name) {
    Strings words = words_of_name(name);
    while (words.size() > 1 && text::is_listed(words.front(), "name_opening")) {
        words.erase(words.begin());
    }
    if (words.size() > 1 && text::is_listed(words.back(), "name_closing")) {
        words.pop_back();
    }
    return words;
}

/// A typo keeps a word's first letter, and a short word has too many neighbours to allow a changed
/// letter: `get` and `set`, `min` and `mix`.
bool is_typo(std::string_view one, std::string_view other) {
    const auto [shorter, longer] = std::minmax({one.size(), other.size()});
    const std::size_t edits = edit_distance(one, other);
    if (shorter < 2 || longer < 3 || longer - shorter > 1 || are_other_words(one, other)) {
        return false;
    }
    if (edits == 1 && std::ranges::is_permutation(one, other)) {
        return true;
    }
    return one.front() == other.front() && (longer > 3 || shorter < longer) &&
           edits <= (shorter >= 12 ? 2U : 1U);
}

}  // namespace

Strings words_of_name(std::string_view name) {
    static const RE2 word(R"((\p{Lu}+[\p{Ll}\p{Lo}\pM]*|[\p{Ll}\p{Lo}\pM]+|\d+))");
    Strings words;
    re2::StringPiece rest(name.data(), name.size());
    for (std::string found; RE2::FindAndConsume(&rest, word, &found);) {
        words.push_back(lower(found));
    }
    return words;
}

bool same_name(std::string_view written, std::string_view wanted) {
    Strings words = core_of(wanted);
    Strings others = core_of(written);
    const std::string whole = join(words, "");
    const std::string given = join(others, "");
    if (given == whole ||
        (given.ends_with(whole) &&
         text::is_listed(given.substr(0, given.size() - whole.size()), "name_opening"))) {
        return true;
    }
    // A number tells two things apart.
    if (std::max(given.size(), whole.size()) < 5 || std::ranges::any_of(given + whole, is_figure)) {
        return false;
    }
    // Only the words that differ are compared, by the name that shows where its words end.
    if (others.size() > words.size()) {
        words.swap(others);
    }
    if (words.size() == others.size() && whole.size() >= 12 && edit_distance(given, whole) == 2) {
        return std::ranges::equal(words, others,
                                  [](const std::string& one, const std::string& other) {
                                      return one == other || is_typo(one, other);
                                  });
    }
    std::string rest = join(others, "");
    while (words.size() > 1 && rest.starts_with(words.front())) {
        rest.erase(0, words.front().size());
        words.erase(words.begin());
    }
    while (words.size() > 1 && rest.ends_with(words.back())) {
        rest.resize(rest.size() - words.back().size());
        words.pop_back();
    }
    return is_typo(join(words, ""), rest);
}

bool are_other_words(std::string_view one, std::string_view other) {
    return one != other && text::is_listed(one, "distinct_word") &&
           text::is_listed(other, "distinct_word");
}

bool is_plural_of(std::string_view plural, std::string_view singular) {
    const std::string many = join(core_of(plural), "");
    const std::string one = join(core_of(singular), "");
    return many == one + "s" || many == one + "es";
}

}  // namespace grader::syntax
