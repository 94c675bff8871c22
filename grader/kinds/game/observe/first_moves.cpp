#include "grader/kinds/game/observe/first_moves.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/kinds/game/observe/code.hpp"

namespace grader::check::game {
namespace {

template <typename List>
long differences(const List& first, const List& second) {
    long count = 0;
    for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
        count += first[index] == second[index] ? 0 : 1;
    }
    return count;
}

class Speller {
public:
    Speller(Driver& driver, const Parts& parts, const Turn& opening)
        : driver_(driver),
          compared_(compared_strings(parts)),
          opening_(opening),
          vocabulary_(facts_of(driver.answer.context()).vocabulary),
          keys_(text::menu_keys(opening.text, driver.rules.offers, vocabulary_)) {}

    /// The spelling that does most nearly what the reference's move does, with its turn.
    std::pair<std::string, Turn> best_for(const text::Choice& choice, const Move& move) {
        std::pair<std::string, Turn> best;
        int best_fit = -1;
        for (const std::string& spelling : candidates(choice)) {
            Turn turn = first_move(spelling, move.ends);
            if (const int fit = fit_of(turn, spelling, move); fit > best_fit) {
                best = {spelling, std::move(turn)};
                best_fit = fit;
            }
            if (best_fit == perfect) {
                break;
            }
        }
        return best;
    }

private:
    static constexpr int perfect = 3;

    Turn first_move(const std::string& line, bool should_end) {
        Playthrough game(driver_, {});
        return game.can_choose() ? game.choose(line, {}, should_end) : game.opening();
    }

    int fit_of(const Turn& turn, const std::string& spelling, const Move& move) {
        long most_changed = 0;
        for (const Values& values : turn.readings) {
            const long changed = differences(turn.readings.front(), values);
            if (changed > 0 && changed == differences(move.from, move.to)) {
                return perfect;
            }
            most_changed = std::max(most_changed, changed);
        }
        if (most_changed > 0) {
            return 2;
        }
        // With no variables to go by, a word that is understood is not answered as nonsense is.
        constexpr const char* nonsense = "97";
        if (!answer_to_nonsense_) {
            answer_to_nonsense_ = replace_all(first_move(nonsense, false).text, nonsense, "");
        }
        if (turn.ending == Ending::crashes || turn.text == *answer_to_nonsense_ ||
            replace_all(turn.text, spelling, "") == *answer_to_nonsense_) {
            return 0;
        }
        return turn.readings.empty() || !move.changes() ? perfect : 1;
    }

    Strings candidates(const text::Choice& choice) const {
        constexpr std::size_t most_tried = 5;
        Strings all;
        const auto add = [&](const std::string& spelling) {
            if (!is_among(spelling, all) && all.size() < most_tried) {
                all.push_back(spelling);
            }
        };
        if (const std::string* key = find_in(keys_, choice.name)) {
            add(*key);
            add(lower(*key));
        }
        add(choice.name);
        const Strings offered = text::words_of(opening_.text);
        for (const std::string& written : compared_) {
            const std::string word = lower(written);
            if ((is_among(word, choice.spellings) && (word.empty() || is_among(word, offered))) ||
                vocabulary_.like(word, lower(choice.name)) == text::Likeness::yes) {
                add(written);
            }
        }
        return all;
    }

    Driver& driver_;
    Strings compared_;
    const Turn& opening_;
    const text::Vocabulary& vocabulary_;
    text::MenuKeys keys_;
    std::optional<std::string> answer_to_nonsense_;
};

}  // namespace

std::optional<Finding> FirstMoves::crash() const {
    for (const auto& [choice, turn] : turns) {
        if (turn.ending == Ending::crashes) {
            return turn.mishap;
        }
    }
    return opening.ending == Ending::crashes ? opening.mishap : std::nullopt;
}

Values FirstMoves::starting_values() const {
    if (!opening.readings.empty()) {
        return opening.readings.back();
    }
    // Values that are first seen only once a move has changed them say nothing of the start.
    Values start;
    for (const auto& [choice, turn] : turns) {
        if (!turn.readings.empty() && !start.empty() && turn.readings.front() != start) {
            return {};
        }
        start = turn.readings.empty() ? start : turn.readings.front();
    }
    return start;
}

FirstMoves make_first_moves(Driver& driver, const Parts& parts, const Model& model) {
    FirstMoves first{Playthrough(driver, {}).opening()};
    if (driver.asks_by_name) {
        first.opening = Playthrough(driver, {}).opening();
    }
    if (first.opening.ending != Ending::asks) {
        return first;
    }
    Speller speller(driver, parts, first.opening);
    for (const text::Choice& choice : driver.rules.offers) {
        std::tie(first.spellings[choice.name], first.turns[choice.name]) =
            speller.best_for(choice, *model.find(model.start, choice.name));
    }
    return first;
}

}  // namespace grader::check::game
