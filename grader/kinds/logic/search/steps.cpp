#include "grader/kinds/logic/search/steps.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/kinds/logic/remarks.hpp"
#include "grader/languages/common/explain.hpp"

namespace grader::check::logic {
namespace {

/// Gathers values that stand together in one spelling.
class StateReader {
public:
    explicit StateReader(const StateSpace& space) : space_(space) {}

    void read(const std::string& word) {
        if (word.starts_with('_')) {
            values_ += '?';
            return;
        }
        for (const Strings& spelling : space_.spellings) {
            if (const auto found = std::ranges::find(spelling, word); found != spelling.end()) {
                if (spelling_ != nullptr && spelling_ != &spelling) {
                    end_group();
                }
                spelling_ = &spelling;
                values_ += static_cast<char>('0' + (found - spelling.begin()));
                return;
            }
        }
        if (!is_among(word, space_.parts) &&
            !is_among(word, {"at", "is", "on", "in", "the", "bank", "shore", "side"})) {
            end_group();
        }
    }

    std::vector<State> finish() {
        end_group();
        return states_;
    }

private:
    /// Values left over come first, as in "from a to b: (b,b,a)".
    void end_group() {
        const std::size_t size = space_.parts.size();
        for (std::size_t at = values_.size() % size; at < values_.size(); at += size) {
            if (values_.substr(at, size) != State(size, '?')) {
                states_.push_back(values_.substr(at, size));
            }
        }
        values_.clear();
        spelling_ = nullptr;
    }

    const StateSpace& space_;
    const Strings* spelling_ = nullptr;
    State values_;
    std::vector<State> states_;
};

std::vector<State> states_written_in(const StateSpace& space, std::string_view text) {
    // A capital that labels a value, as in "W=e", is not itself one.
    static const RE2 token(R"(\b[A-Z] ?[=:]|(\w+))");
    StateReader reader(space);
    re2::StringPiece rest(text.data(), text.size());
    for (std::string word; RE2::FindAndConsume(&rest, token, &word);) {
        if (!word.empty()) {
            reader.read(lower(word));
        }
    }
    return reader.finish();
}

}  // namespace

Step read_step(const StateSpace& space, std::string_view text) {
    Step step{states_written_in(space, text)};
    for (const std::string& word : words_in(text)) {
        const auto action = std::ranges::find_if(
            space.actions, [&](const Named& named) { return is_among(word, named.words); });
        if (action == space.actions.end()) {
            step.names_part = step.names_part || is_among(word, space.parts);
        } else if (!is_among(action->name, step.actions)) {
            step.actions.push_back(action->name);
        }
    }
    return step;
}

bool reads_as_step(const StateSpace& space, const Puzzle& puzzle, const std::string& line) {
    const Step step = read_step(space, line);
    const auto plain_words = std::ranges::count_if(words_in(line), [&](const std::string& word) {
        return word.size() > 2 && !is_among(word, space.parts);
    });
    const bool has_middle = std::ranges::any_of(step.states, [&](const State& state) {
        return state != puzzle.start && state != puzzle.goal && !contains(state, "?");
    });
    if (has_middle) {
        return true;
    }
    if (!step.states.empty()) {
        return step.states.size() == 1 && plain_words <= 5 && !contains(step.states.front(), "?");
    }
    return !step.actions.empty() && (plain_words <= 7 || contains(line, "["));
}

}  // namespace grader::check::logic
