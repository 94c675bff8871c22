#include "grader/languages/queries.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace grader::languages {

Strings Vocabulary::values_of(const State& state) const {
    Strings values;
    for (const char digit : state) {
        values.push_back(
            digit == no_value ? "_" : spellings.front().at(static_cast<std::size_t>(digit - '0')));
    }
    return values;
}

State Vocabulary::state_from(std::string_view values) const {
    const Strings& own = spellings.front();
    State state;
    for (const std::string& word : split(values, ' ')) {
        const auto found = std::ranges::find(own, word);
        state += found == own.end() ? no_value : static_cast<char>('0' + (found - own.begin()));
    }
    return state;
}

std::string Vocabulary::shown(const State& state) const {
    return "`(" + join(values_of(state), ",") + ")`";
}

Strings words_in(std::string_view text) {
    static const RE2 word(R"(([A-Z]+[a-z]*|[a-z]+|\d+))");
    Strings words;
    re2::StringPiece rest(text.data(), text.size());
    for (std::string found; RE2::FindAndConsume(&rest, word, &found);) {
        words.push_back(lower(found));
    }
    return words;
}

}  // namespace grader::languages
