#include "grader/kinds/game/observe/first_moves.hpp"

#include <algorithm>
#include <deque>

#include "grader/base/lists.hpp"
#include "grader/kinds/game/observe/code.hpp"
#include "grader/kinds/game/screens.hpp"
#include "grader/text/word_lists.hpp"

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

/// How nearly a trial did what the reference's move does.
enum Fit { ignored, noticed, partly, perfect };

struct Trial {
    Way way;
    GameTurn turn;
    int fit = -1;
    std::optional<std::string> next_screen;  ///< If it ended at another question.
};

class Learner {
public:
    Learner(Driver& driver, const Parts& parts, const Model& model)
        : driver_(driver),
          model_(model),
          facts_(facts_of(driver.answer.context())),
          compared_(compared_strings(parts)) {}

    FirstMoves first_moves() {
        FirstMoves first = attempt();
        // "Will you take something? (y/n)" may be part of each move, and not beside it.
        if (std::ssize(worked_) < std::ssize(driver_.rules.choices) && !last_consent_.empty()) {
            const auto ways = driver_.ways;
            const long before = std::ssize(worked_);
            driver_.leading_question = last_consent_;
            if (FirstMoves second = attempt(); std::ssize(worked_) > before) {
                first = std::move(second);
            } else {
                driver_.leading_question.clear();
                driver_.ways = ways;
            }
        }
        learn_ways_back(first);
        return first;
    }

private:
    FirstMoves attempt() {
        driver_.ways.clear();
        answer_to_nonsense_.reset();
        worked_.clear();
        std::optional<Playthrough> game(std::in_place, driver_, probe::Order{});
        if (driver_.asks_by_name) {
            game.emplace(driver_, probe::Order{});
        }
        FirstMoves first{game->opening()};
        opening_ = first.opening.text;
        last_consent_ = game->last_consent();
        if (!game->can_choose()) {
            return first;
        }
        const std::string screen = game->screen();
        for (const text::Choice& choice : driver_.rules.offers) {
            Trial best = learn(choice, *model_.find(model_.start, choice.name), screen);
            if (best.fit == perfect) {
                worked_.insert(choice.name);
            }
            driver_.ways[{choice.name, false}] = best.way;
            first.turns[choice.name] = std::move(best.turn);
        }
        const Strings lines = lines_of(screen);
        const bool plain =
            std::any_of(lines.end() - std::min(std::ssize(lines), 2L), lines.end(),
                        [&](const std::string& line) { return offers_choices(line, driver_); }) ||
            offers_choices(screen, driver_) || std::ranges::any_of(compared_, [&](auto& one) {
                return is_among(lower(one), driver_.rules.choices);
            });
        const bool most_fail = 2 * std::ssize(worked_) < std::ssize(driver_.rules.choices);
        if ((worked_.empty() && (!plain || asked_more_)) ||
            (most_fail && !unexplained_words().empty())) {
            first.driven = Driven::by_guess;
        }
        return first;
    }

    /// A move that takes several answers, or is asked for in other words, may differ going back.
    void learn_ways_back(const FirstMoves& first) {
        const bool is_simple = std::ranges::all_of(
            driver_.ways, [](const auto& entry) { return entry.second.size() == 1; });
        const std::string usual = text::last_line_of(first.opening.text);
        const bool same_words = std::ranges::all_of(first.turns, [&](const auto& entry) {
            return entry.second.ending != Ending::asks ||
                   text::words_of(text::last_line_of(entry.second.text)) == text::words_of(usual);
        });
        for (const text::Choice& choice : driver_.rules.offers) {
            const auto move = std::ranges::find_if(model_.moves, [&](const Move& one) {
                return one.choice == choice.name && one.changes() && model_.is_homeward(one.from);
            });
            if (worked_.empty() || (is_simple && same_words) || move == model_.moves.end()) {
                continue;
            }
            Playthrough game(driver_, {});
            if (go_to(game, *move)) {
                const std::string& screen = game.screen();
                if (Trial best = learn(choice, *move, screen); best.fit == perfect) {
                    driver_.ways[{choice.name, true}] = best.way;
                }
            }
        }
    }

    bool go_to(Playthrough& game, const Move& move) const {
        State state = model_.start;
        for (std::size_t at = 0; at + 1 < move.path.size() && game.can_choose(); ++at) {
            const Move& earlier = *model_.find(state, move.path[at]);
            game.choose(driver_.way_for(earlier.choice, model_.is_homeward(state)));
            state = earlier.to;
        }
        return game.can_choose();
    }

    /// Tries the likeliest lines at each question in turn, and keeps the way that fits best.
    Trial learn(const text::Choice& choice, const Move& move, const std::string& screen) {
        constexpr int most_trials = 14;
        constexpr std::size_t most_questions = 3;
        std::deque<std::pair<Way, Fit>> waiting;
        const auto extend = [&](const Way& way, const std::string& asked) {
            auto at = waiting.begin();
            for (auto& [reply, needed] : replies_to(asked, choice, way)) {
                Way longer = way;
                longer.push_back(std::move(reply));
                at = waiting.insert(at, {std::move(longer), needed}) + 1;
            }
        };
        extend({}, screen);
        if (move.path.size() > 1) {
            waiting.emplace_front(driver_.way_for(choice.name, false), ignored);
        }
        Trial best;
        for (int trials = 0; !waiting.empty() && trials < most_trials && best.fit < perfect;
             ++trials) {
            const auto [way, needed] = waiting.front();
            waiting.pop_front();
            if (move.path.size() == 1 && is_anothers(way) && !waiting.empty()) {
                continue;
            }
            Trial trial = try_way(way, move);
            if (trial.next_screen && way.size() < most_questions) {
                asked_more_ = true;
                extend(way, *trial.next_screen);
            }
            if (best.fit < 0 || (trial.fit > best.fit && trial.fit >= needed)) {
                best = std::move(trial);
            }
        }
        return best;
    }

    /// The same lines cannot make two different moves from the start.
    bool is_anothers(const Way& way) const {
        return std::ranges::any_of(worked_, [&](const std::string& choice) {
            return std::ranges::equal(way, driver_.way_for(choice, false), {}, &Reply::line,
                                      &Reply::line);
        });
    }

    Trial try_way(const Way& way, const Move& move) {
        Playthrough game(driver_, {});
        if (!go_to(game, move)) {
            return {way, game.opening(), ignored};
        }
        Trial trial{way, game.choose(way)};
        const auto asked = text::question_in(game.screen());
        if (game.can_choose() && !driver_.is_first_question(asked) &&
            std::ranges::none_of(
                way, [&](auto& one) { return text::is_same_question(one.question, asked); })) {
            trial.next_screen = game.screen();
        }
        GameTurn last = trial.turn;
        if (move.ends && game.can_choose() &&
            (!trial.next_screen || trial.turn.readings.size() > 1 ||
             says_as_reference(trial.turn, move, facts_, opening_))) {
            game.allow_one_more(last, way.front().line);
        }
        trial.fit = fit_of(trial.turn, way, move);
        if (trial.fit >= partly) {
            trial.next_screen.reset();
        }
        trial.turn = std::move(last);
        return trial;
    }

    Fit fit_of(const GameTurn& turn, const Way& way, const Move& move) {
        long most_changed = 0;
        for (const Values& values : turn.readings) {
            const long changed = differences(turn.readings.front(), values);
            if (changed > 0 && changed == differences(move.from, move.to)) {
                return perfect;
            }
            most_changed = std::max(most_changed, changed);
        }
        if (most_changed > 0) {
            return partly;
        }
        if (turn.ending == Ending::crashes) {
            return ignored;
        }
        const bool ends_alike = move.ends == (turn.ending == Ending::stops);
        const bool says_alike = says_as_reference(turn, move, facts_, opening_);
        if ((ends_alike || says_alike) && lists_as_reference(turn, move, facts_)) {
            return perfect;
        }
        // With nothing else to go by, a word that is understood is not answered as nonsense is.
        constexpr const char* nonsense = "97";
        if (!answer_to_nonsense_) {
            Playthrough game(driver_, {});
            answer_to_nonsense_ = game.can_choose() ? game.choose({{.line = nonsense}}).text : "";
        }
        if (turn.text == *answer_to_nonsense_ ||
            replace_all(*answer_to_nonsense_, nonsense, way.back().line) == turn.text) {
            return says_alike ? partly : ignored;
        }
        if (says_alike || (!move.changes() && !move.ends)) {
            return perfect;
        }
        const bool came_round =
            turn.ending != Ending::asks || driver_.is_first_question(text::question_in(turn.text));
        if (!turn.readings.empty() || !came_round) {
            return noticed;
        }
        return ends_alike ? perfect : partly;
    }

    /// Words that the source compares with and the opening shows, but that name no choice.
    Strings unexplained_words() const {
        const Strings shown = text::words_of(opening_);
        Strings found;
        for (const std::string& written : compared_) {
            const std::string word = lower(trim(written));
            const auto is_its = [&](const text::Choice& choice) {
                return is_among(word, choice.spellings) ||
                       facts_.vocabulary.like(word, lower(choice.name)) == text::Likeness::yes;
            };
            // One that goes before a name, as "buy" does, may go before the others too.
            const auto is_typed = [&](const auto& entry) {
                return worked_.contains(entry.first.first) &&
                       std::ranges::any_of(entry.second, [&](const Reply& reply) {
                           return lower(reply.line) == word;
                       });
            };
            if (is_among(word, shown) && !is_among(word, found) && word != "q" &&
                !text::is_listed(word, "beside_starting") && !text::is_listed(word, "stopping") &&
                std::ranges::none_of(driver_.rules.offers, is_its) &&
                std::ranges::none_of(driver_.ways, is_typed)) {
                found.push_back(word);
            }
        }
        return found;
    }

    /// What might be typed here, the likeliest first, each with the fit that would bear it out.
    std::vector<std::pair<Reply, Fit>> replies_to(const std::string& screen,
                                                  const text::Choice& choice,
                                                  const Way& so_far) const {
        std::vector<std::pair<Reply, Fit>> all;
        const auto add = [&](const std::string& line, Fit needed, const text::Menu& menu = {}) {
            if (std::ranges::none_of(all, [&](auto& one) { return one.first.line == line; })) {
                all.push_back({{text::question_in(screen), line, choice.name, menu}, needed});
            }
        };
        const Strings options = text::options_in(screen);
        const bool offers = offers_choices(screen, driver_);
        text::Menu menu = text::read_menu(screen, driver_.rules.offers, facts_.vocabulary);
        if (menu.keys.empty() && (so_far.empty() || options.empty())) {
            menu = text::read_menu(opening_, driver_.rules.offers, facts_.vocabulary);
        }
        if (const std::string* key = find_in(menu.keys, choice.name)) {
            add(*key, ignored, menu);
            add(lower(*key), ignored);
        }
        for (const std::string& option : offers ? Strings{} : options) {
            add(lower(option), ignored);
        }
        // A word that the question gives comes before one that only happens to work.
        const Question asked = text::question_in(screen);
        for (const std::string& spelling : choice.spellings) {
            if (offers && asked.contains(spelling)) {
                add(spelling, ignored);
            }
        }
        add(choice.name, ignored);
        const Strings shown = text::words_of(opening_ + screen);
        const auto names_it = [&](const std::string& word) {
            return facts_.vocabulary.like(word, lower(choice.name)) == text::Likeness::yes;
        };
        for (const std::string& written : compared_) {
            const std::string word = lower(written);
            const Strings words = text::words_of(word);
            if ((is_among(word, choice.spellings) && (word.empty() || is_among(word, shown))) ||
                names_it(word)) {
                add(written, ignored);
            } else if (words.size() == 2 && names_it(words[1]) && is_among(words[0], shown)) {
                add(written, partly);
            }
        }
        for (const std::string& spelling : choice.spellings) {
            if (spelling.empty() || is_among(spelling, shown)) {
                add(spelling, partly);
            }
        }
        for (const std::string& word : unexplained_words()) {
            add(word, perfect);
            add(word.size() > 2 ? word + " " + choice.name : word, perfect);
        }
        // The first of two passengers may be the one that always goes.
        if (so_far.empty() && asked_more_) {
            add(driver_.rules.choices.front(), perfect);
        }
        return all;
    }

    Driver& driver_;
    const Model& model_;
    const Facts& facts_;
    Strings compared_;
    std::string opening_;
    Question last_consent_;
    std::optional<std::string> answer_to_nonsense_;
    std::set<std::string> worked_;  ///< The choices that did just what they should as a first move.
    bool asked_more_ = false;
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
    return Learner(driver, parts, model).first_moves();
}

}  // namespace grader::check::game
