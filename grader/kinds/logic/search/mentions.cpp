#include <re2/re2.h>

#include <algorithm>

#include "grader/kinds/logic/search/paths.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::logic {
namespace {

/// The spelling that a word is a value in; null if it is none.
const Strings* spelling_of(const SpaceTerms& space, const std::string& word) {
    const auto found = std::ranges::find_if(
        space.spellings, [&](const Strings& spelling) { return is_among(word, spelling); });
    return found == space.spellings.end() ? nullptr : &*found;
}

/// A state is a run of values in one spelling, with only labels between them.
std::vector<State> states_written_in(const SpaceTerms& space, std::string_view text) {
    // A capital that labels a value, as in "W=e", is not itself one.
    static const RE2 token(R"(\b[A-Z] ?[=:]|(\w+))");
    Strings words;
    std::map<std::string, int> times;
    int value_count = 0;
    re2::StringPiece rest(text.data(), text.size());
    for (std::string word; RE2::FindAndConsume(&rest, token, &word);) {
        if (!word.empty()) {
            ++times[words.emplace_back(lower(word))];
            value_count += spelling_of(space, words.back()) == nullptr ? 0 : 1;
        }
    }
    std::vector<State> states;
    State values;
    const Strings* in_use = nullptr;
    const auto end_run = [&] {
        // Values left over come first, as in "from a to b: (b,b,a)".
        const std::size_t size = space.parts.size();
        for (std::size_t at = values.size() % size; at < values.size(); at += size) {
            if (values.substr(at, size) != State(size, no_value)) {
                states.push_back(values.substr(at, size));
            }
        }
        values.clear();
        in_use = nullptr;
    };
    for (const std::string& word : words) {
        if (word.starts_with('_')) {
            values += no_value;
        } else if (const Strings* spelling = spelling_of(space, word)) {
            if (in_use != nullptr && in_use != spelling) {
                end_run();
            }
            in_use = spelling;
            values +=
                static_cast<char>('0' + (std::ranges::find(*spelling, word) - spelling->begin()));
        } else if (!is_among(word, space.parts) && !text::is_listed(word, "state_links") &&
                   2 * times[word] <= value_count) {
            // A word that goes with most values is a label, as in "x: left peg, y: right peg".
            end_run();
        }
    }
    end_run();
    return states;
}

}  // namespace

Mentions mentions_in(const SpaceTerms& space, std::string_view text) {
    Mentions said{states_written_in(space, text)};
    for (const std::string& word : words_of_name(text)) {
        const auto action = std::ranges::find_if(
            space.actions, [&](const Named& named) { return is_among(word, named.words); });
        if (action == space.actions.end()) {
            said.names_part = said.names_part || is_among(word, space.parts);
        } else if (!is_among(action->name, said.actions)) {
            said.actions.push_back(action->name);
        }
    }
    return said;
}

bool is_path_line(const SpaceTerms& space, const Puzzle& puzzle, const std::string& line) {
    const Mentions said = mentions_in(space, line);
    const auto plain_words = std::ranges::count_if(
        words_of_name(line),
        [&](const std::string& word) { return word.size() > 2 && !is_among(word, space.parts); });
    const bool has_middle = std::ranges::any_of(said.states, [&](const State& state) {
        return state != puzzle.start && state != puzzle.goal && is_whole(state);
    });
    if (has_middle) {
        return true;
    }
    if (!said.states.empty()) {
        return said.states.size() == 1 && plain_words <= 5 && is_whole(said.states.front());
    }
    return !said.actions.empty() && (plain_words <= 7 || contains(line, "["));
}

}  // namespace grader::check::logic
