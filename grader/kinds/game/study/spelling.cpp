#include "grader/kinds/game/study/spelling.hpp"

#include <algorithm>

#include "grader/kinds/game/study/prompts.hpp"

namespace grader::check::game {
namespace {

template <typename Values>
long differences(const Values& first, const Values& second) {
    long count = 0;
    for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
        count += first[index] != second[index] ? 1 : 0;
    }
    return count;
}

class Speller {
public:
    Speller(Venue& venue, const Anatomy& anatomy, const Step& opening)
        : venue_(venue),
          anatomy_(anatomy),
          opening_(opening),
          vocabulary_(facts_of(venue.answer.context()).vocabulary),
          keys_(menu_keys(opening.text, venue.rules, vocabulary_)) {}

    /// The spelling that does most nearly what the reference's move does, with its step.
    std::pair<std::string, Step> best_for(const Move& move) {
        std::pair<std::string, Step> best;
        int best_fit = -1;
        for (const std::string& spelling : candidates(move.choice)) {
            Step step = first_move(spelling, move.ends);
            if (const int fit = fit_of(step, spelling, move); fit > best_fit) {
                best = {spelling, std::move(step)};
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

    Step first_move(const std::string& line, bool should_end) {
        Player player(venue_, {});
        if (!player.can_choose()) {
            return player.opening();
        }
        Step step = player.choose(line);
        if (should_end) {
            player.allow_one_more(step, line);
        }
        return step;
    }

    int fit_of(const Step& step, const std::string& spelling, const Move& move) {
        const std::vector<Strings> trace = step.trace();
        long most_changed = 0;
        for (const Strings& values : trace) {
            const long changed = differences(trace.front(), values);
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
        const bool understood = step.ending != Ending::crashes &&
                                step.text != *answer_to_nonsense_ &&
                                replace_all(step.text, spelling, "") != *answer_to_nonsense_;
        if (!understood) {
            return 0;
        }
        return trace.empty() || move.from == move.to ? perfect : 1;
    }

    Strings candidates(const std::string& choice) const {
        constexpr std::size_t most_tried = 5;
        Strings all;
        const auto add = [&](const std::string& spelling) {
            if (std::ranges::count(all, spelling) == 0 && all.size() < most_tried) {
                all.push_back(spelling);
            }
        };
        if (keys_.contains(choice)) {
            add(keys_.at(choice));
            add(lower(keys_.at(choice)));
        }
        add(choice);
        const auto others = venue_.rules.other_spellings.find(choice);
        const Strings offered = text::words_of(opening_.text);
        for (const std::string& written : compared_strings()) {
            const std::string word = lower(written);
            const bool other_word = others != venue_.rules.other_spellings.end() &&
                                    std::ranges::count(others->second, word) > 0 &&
                                    (word.empty() || std::ranges::count(offered, word) > 0);
            if (other_word || vocabulary_.like(word, lower(choice)) == text::Likeness::yes) {
                add(written);
            }
        }
        return all;
    }

    /// Short strings that are not just printed, so may be what the input is compared with.
    Strings compared_strings() const {
        Strings found;
        if (!anatomy_.outline) {
            return found;
        }
        for (const syntax::StringLiteral& literal :
             string_literals(anatomy_.outline->tree().root())) {
            const syntax::Node statement = literal.node.enclosing({"expression_statement"});
            if (literal.text.size() < 30 &&
                !(statement && anatomy_.outline->does(syntax::Effect::prints, statement))) {
                found.push_back(literal.text);
            }
        }
        return found;
    }

    Venue& venue_;
    const Anatomy& anatomy_;
    const Step& opening_;
    const text::Vocabulary& vocabulary_;
    std::map<std::string, std::string> keys_;
    std::optional<std::string> answer_to_nonsense_;
};

}  // namespace

const Step* FirstMoves::crash() const {
    for (const auto& [choice, step] : steps) {
        if (step.ending == Ending::crashes) {
            return &step;
        }
    }
    return opening.ending == Ending::crashes ? &opening : nullptr;
}

FirstMoves make_first_moves(Venue& venue, const Anatomy& anatomy, const Table& table) {
    FirstMoves first{Player(venue, {}).opening()};
    if (venue.asks_by_name) {
        first.opening = Player(venue, {}).opening();
    }
    if (first.opening.ending != Ending::asks) {
        return first;
    }
    Speller speller(venue, anatomy, first.opening);
    for (const std::string& choice : venue.rules.choices) {
        std::tie(first.spellings[choice], first.steps[choice]) =
            speller.best_for(*table.find(table.start, choice));
    }
    return first;
}

}  // namespace grader::check::game
