#include "grader/languages/queries.hpp"

#include <algorithm>

namespace grader::languages {

Strings SpaceTerms::values_of(const State& state) const {
    Strings values;
    for (const char digit : state) {
        values.push_back(
            digit == no_value ? "_" : spellings.front().at(static_cast<std::size_t>(digit - '0')));
    }
    return values;
}

State SpaceTerms::state_from(std::string_view values) const {
    const Strings& own = spellings.front();
    State state;
    for (const std::string& word : split(values, ' ')) {
        const auto found = std::ranges::find(own, word);
        state += found == own.end() ? no_value : static_cast<char>('0' + (found - own.begin()));
    }
    return state;
}

std::string SpaceTerms::shown(const State& state) const {
    return "`(" + join(values_of(state), ",") + ")`";
}

}  // namespace grader::languages
