#include "grader/kinds/conversation/drive/guesser.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"

namespace grader::check::conversation {
namespace {

constexpr const char* any_name = "Sam";

/// Whether it asks how hard the task is to be, or offers a menu, and so is for no plain input.
bool offers_settings(const text::Question& question) {
    const bool is_menu = !question.menu.empty() && question.is_bare() &&
                         std::ranges::all_of(question.menu, [](const auto& entry) {
                             return split(text::wording_of(entry.second), ' ').size() < 5;
                         });
    return is_menu || text::holds_one_of(question.in_full(), "levels");
}

/// What a person might type at a question that nothing foresaw, the likeliest first.
Strings fillers_for(const text::Question& question, const std::string& screen) {
    Strings lines;
    for (const auto& [key, words] : question.menu) {
        lines.insert(text::holds_one_of(words, "usual_level") ? lines.begin() : lines.end(), key);
    }
    if (lines.empty()) {
        for (const std::string& option : text::options_in(screen)) {
            lines.insert(text::holds_one_of(option, "usual_level") ? lines.begin() : lines.end(),
                         option);
        }
    }
    lines.resize(std::min<std::size_t>(lines.size(), 1));
    if (!lines.empty() && lower(lines.front()) != lines.front()) {
        lines.push_back(lower(lines.front()));
    }
    const bool counts =
        text::holds_one_of(question.in_full(), "quantities") || offers_settings(question);
    lines.insert(lines.end(), {counts ? "1" : any_name, counts ? any_name : "1"});
    return lines;
}

}  // namespace

void Guesser::answer() {
    Asked likely = script_.pending();
    const Input* last = typist_.last();
    const Input* known = typist_.given_here();
    const text::Question& question = typist_.question();
    const bool is_bare =
        question.is_bare() && (question.in_full() == question.request || !question.menu.empty());
    const bool is_plain = is_bare && !offers_settings(question);
    const bool is_refused = last != nullptr && typist_.seems_refused();
    const bool expects_another =
        !likely.empty() && script_.used(*likely.front()) == 0 && !is_refused;
    // A quiz goes on past the last line of a dialogue.
    const bool is_past_the_lines =
        last != nullptr && last->is_as_sent && script_.is_done() && !question.menu.empty();
    if (is_past_the_lines ||
        (last != nullptr && (known == nullptr || !known->is_menu) && insists(*last))) {
        typist_.give({last});
    } else if (known != nullptr && (!expects_another || !is_bare || known->is_menu ||
                                    (known == last && script_.left(*last) > 0))) {
        typist_.give({known});
    } else if (stop_at_silence()) {
        return;
    } else if (is_plain && last != nullptr && !expects_another) {
        typist_.give({is_refused || !likely.empty() ? last : typist_.first_of_round()});
    } else if (is_plain && likely.empty() && script_.inputs().size() == 1) {
        typist_.give({&script_.inputs().front()});
    } else if (likely.empty() && last == nullptr && !question.menu.empty()) {
        tour_menu();
    } else {
        if (is_refused && script_.left(*last) > 0) {
            std::ranges::stable_sort(likely, {}, [&](const Input* one) { return one != last; });
        } else if (likely.empty() && last != nullptr && script_.has_next_step()) {
            likely.push_back(typist_.first_of_round());
        }
        guess_among(likely);
    }
}

/// In a program that names what it asks for, a prompt that names nothing, straight after a value
/// that may be bad, asks for it again.
bool Guesser::insists(const Input& last) const {
    const program::User& user = typist_.user();
    const text::Question& question = typist_.question();
    const std::string before =
        user.text().substr(0, user.text().size() - user.screen().size() + question.line_begin);
    const std::string& value = typist_.minutes.played.exchanges.back().value;
    if (!named_.contains(&last) || last.is_good(value)) {
        return false;
    }
    if (!last.is_menu && question.menu.empty() &&
        text::holds_one_of(question.line, "another_try")) {
        return true;
    }
    if (!question.is_spoken) {
        return false;
    }
    const bool is_outside = !last.choices.empty();
    if (!trim(before).empty()) {
        return is_outside && !last.is_menu && question.is_bare() &&
               question.in_full() == question.request;
    }
    // The plan itself may show that the value is meant to be refused.
    const bool is_meant_badly =
        script_.left(last) > 0 || value.empty() ||
        (!parse_number(value) && !last.usually.empty() && parse_number(last.usually.front()));
    const bool is_curt = split(typist_.wording(), ' ').size() < 5;
    const bool is_retry = text::holds_one_of(question.request, "retrying");
    // "Pick one:" after a number asks for an input that has choices.
    if (!is_outside && !is_retry && text::holds_one_of(question.request, "choosing") &&
        std::ranges::any_of(script_.inputs(), [&](const Input& one) {
            return !one.choices.empty() && !one.is_menu && script_.left(one) > 0;
        })) {
        return false;
    }
    // "What is it?" after a good name asks for the next thing.
    const bool moves_on = !is_meant_badly && split(typist_.wording(), ' ').size() > 1 &&
                          !is_retry && text::holds_one_of(question.request, "question_words") &&
                          !script_.pending().empty();
    return is_outside || (question.is_bare() && !moves_on) ||
           text::sounds_like_refusal(question.request, false) ||
           (is_meant_badly && is_curt &&
            (text::sounds_like_refusal(question.request, true) ||
             text::holds_one_of(question.request, "puzzled")));
}

/// Whether a game's one number seems not to be what is wanted: the words are new, and are no hint.
bool Guesser::is_another_question() const {
    const Input* last = typist_.last();
    const text::Question& question = typist_.question();
    return last != nullptr && !typist_.is_mid_game() && !last->asked.empty() &&
           is_repeated(*last) && !question.is_bare() &&
           parse_number(typist_.minutes.played.exchanges.back().value) &&
           !typist_.seems_refused() && hint_in(question.line, "").way == 0;
}

/// Of two such questions, one is beside the task. If the first was a guess, it may be that one.
void Guesser::suspect_earlier_guess(const std::string& question) {
    if (guesses_.size() == 1 && typist_.minutes.played.exchanges.size() == 1) {
        typist_.readings.fail(guesses_.front().fork);
    }
    typist_.minutes.doubt("what is asked for at", question);
}

/// With nothing to type, a person tries each entry of a menu once, and its way out last.
void Guesser::tour_menu() {
    text::MenuEntries entries = typist_.question().menu;
    if (toured_.empty()) {
        first_menu_ = entries;
    } else if (entries.back() == first_menu_.back()) {
        entries = first_menu_;
    } else {
        typist_.doubt();
    }
    std::ranges::stable_sort(entries, {}, [](const auto& entry) {
        return text::holds_one_of(entry.second, "stopping");
    });
    const auto next = std::ranges::find_if(
        entries, [&](const auto& entry) { return !toured_.contains(entry.second); });
    if (next == entries.end()) {
        typist_.stop_unplaced();
        return;
    }
    toured_.insert(next->second);
    // The way out, or the last entry, ends a tour that has left nothing unseen.
    unfinished_tour_ = next + 1 == entries.end() ? std::nullopt : std::optional(typist_.asked());
    typist_.pass(next->first);
}

bool Guesser::stop_at_silence() {
    const bool is_silent = !typist_.question().is_spoken && typist_.last() != nullptr &&
                           script_.is_done() && script_.pending().empty();
    if (is_silent) {
        typist_.stop_at_silence();
    }
    return is_silent;
}

void Guesser::guess_among(Asked likely) {
    const bool is_setting = offers_settings(typist_.question());
    const auto takes_a_key = [&](const Input& input) {
        return !input.usually.empty() && !parse_number(input.usually.front()) &&
               std::ranges::any_of(typist_.question().menu, [&](const auto& entry) {
                   return lower(entry.first) == lower(input.usually.front());
               });
    };
    std::erase_if(likely, [&](const Input* one) {
        return is_setting && one->choices.empty() && !takes_a_key(*one);
    });
    if (typist_.user().prompt().kind == text::Prompt::Kind::consent && awaits_yes_or_no(script_)) {
        std::erase_if(likely,
                      [&](auto* one) { return !takes_yes_or_no(*one, script_.values(*one)); });
    }
    if (typist_.question().menu.empty() &&
        text::holds_one_of(typist_.question().request, "quantities")) {
        std::ranges::stable_sort(likely, {}, &Input::is_menu);
    }
    if (typist_.has_declined()) {
        typist_.stop_unplaced();
        return;
    }
    const std::string question = typist_.asked();
    const bool is_another = is_another_question();
    if (likely.empty() && !is_setting && typist_.last() != nullptr && script_.is_done() &&
        is_repeated(*typist_.last())) {
        typist_.stop_at_new_words();
        if (is_another && typist_.minutes.played.ending == Played::Ending::asking) {
            suspect_earlier_guess(question);
        }
        return;
    }
    if (is_another) {
        suspect_earlier_guess(question);
    }
    const bool is_personal = typist_.last() == nullptr
                                 ? text::holds_one_of(question, "personal")
                                 : script_.pending().empty() && typist_.question().menu.empty() &&
                                       text::mentions(typist_.question().request, "who", {}) > 1;
    const Strings fillers = fillers_for(typist_.question(), typist_.user().screen());
    const Fork fork{"place " + typist_.wording(), likely.size() + fillers.size()};
    // "How many rounds?" is more likely beside the task than a request for its one input.
    const bool is_likely_stray =
        is_personal || (likely.size() == 1 && is_repeated(*likely.front()) &&
                        text::holds_one_of(typist_.question().request, "settings"));
    if (const std::size_t way =
            (typist_.readings.at(fork) + (is_likely_stray ? likely.size() : 0)) % fork.readings;
        way < likely.size()) {
        const Input& input = *likely[way];
        guesses_.push_back({fork, &input, typist_.asked(), script_.step()});
        const bool is_good = script_.left(input) > 0 && input.is_good(script_.next(input));
        typist_.give({&input});
        if (is_good) {
            typist_.readings.take(fork, Readings::Aim::accepted);
        }
    } else if (typist_.is_asked_twice()) {
        typist_.readings.fail_all();
        typist_.stop_unplaced();
    } else {
        const std::string& filler = fillers[way - likely.size()];
        if ((filler == any_name || is_personal) && filler == fillers.front() &&
            !text::words_of(question).empty() && !contains(lower(question), "file")) {
            strays_.push_back({question, typist_.minutes.played.exchanges.size(),
                               typist_.user().record().size(), script_.pending()});
        } else {
            typist_.doubt();
        }
        typist_.readings.pass_all();
        typist_.readings.take(fork, Readings::Aim::passed);
        typist_.pass(filler, typist_.user().screen().size());
    }
}

/// The name was taken without complaint, and then was used or led on to the rubric's questions.
bool Guesser::is_beside_the_task(const Stray& stray) const {
    const program::User& user = typist_.user();
    const std::vector<Exchange>& exchanges = typist_.minutes.played.exchanges;
    bool is_used = false;
    for (std::size_t at = stray.answered + 1; at < user.record().size(); ++at) {
        const Utterance& one = user.record()[at];
        if (at == stray.answered + 1 &&
            (text::is_plain_refusal(one.text) || says_it_is_absent(one.text))) {
            return false;
        }
        is_used = is_used || (!one.typed && text::mentions(one.text, any_name, {}) > 1);
    }
    const auto is_asked_later = [&](const Input* input) {
        const auto later = std::ranges::find(exchanges.begin() + static_cast<long>(stray.exchanges),
                                             exchanges.end(), input->name, &Exchange::input);
        return later != exchanges.end() &&
               later->step == (stray.exchanges == 0 ? 0 : exchanges[stray.exchanges - 1].step);
    };
    if (!std::ranges::all_of(stray.due, is_asked_later)) {
        return false;
    }
    const bool leads_on =
        stray.exchanges < exchanges.size() &&
        (stray.exchanges == 0 || std::ranges::any_of(named_, [&](const Input* next) {
             return next->name == exchanges[stray.exchanges].input && !next->is_menu &&
                    next->name != exchanges[stray.exchanges - 1].input;
         }));
    const bool only_closes = script_.is_done() && user.turn().succeeded() &&
                             user.record().size() == stray.answered + 1 &&
                             text::holds_one_of(stray.question, "leaving_off");
    return leads_on || only_closes || (is_used && (user.turn().waits() || user.turn().succeeded()));
}

bool Guesser::is_repeated(const Input& input) const {
    return script_.used(input) > 1 ||
           std::ranges::all_of(script_.inputs(), [&](const Input& other) {
               return &other == &input || other.is_optional;
           });
}

bool Guesser::may_have_misplaced(const Named& named) const {
    const Input* input = named.inputs.front();
    return !named.by_remark && !named_.contains(input) &&
           std::ranges::count(guesses_, input, &Guess::input) > 0;
}

void Guesser::note_named(const Asked& inputs) {
    for (const Input* input : inputs) {
        if (!named_.insert(input).second) {
            continue;
        }
        for (const Guess& guess : guesses_) {
            // "Enter a number:", and then "Too low. Guess again:".
            const bool is_retry =
                input == typist_.last() && (text::read_question(guess.question).is_bare() ||
                                            (typist_.seems_refused() && is_repeated(*input)));
            if (guess.input == input && guess.step == script_.step() && !is_retry) {
                typist_.readings.fail(guess.fork);
                typist_.minutes.doubt("what is asked for at", guess.question);
            }
        }
    }
}

void Guesser::weigh() {
    Strings& unnamed = typist_.minutes.played.unnamed;
    const std::vector<Exchange>& exchanges = typist_.minutes.played.exchanges;
    if (unfinished_tour_) {
        typist_.minutes.doubt("how to answer", *unfinished_tour_);
    }
    for (const Stray& stray : strays_) {
        if (!is_beside_the_task(stray)) {
            typist_.minutes.doubt("how to answer", stray.question);
        }
    }
    for (const Guess& guess : guesses_) {
        const bool has_rival = std::ranges::any_of(guesses_, [&](const Guess& other) {
            return other.step == guess.step && other.input != guess.input &&
                   !named_.contains(other.input);
        });
        const bool leaves_one_out = std::ranges::any_of(script_.pending(), [&](auto* one) {
            return script_.used(*one) == 0 && guess.step == script_.step();
        });
        // A question that refuses every value was for something else.
        const bool refuses_all =
            !named_.contains(guess.input) &&
            std::ranges::all_of(exchanges,
                                [&](const Exchange& one) {
                                    return one.input != guess.input->name ||
                                           (text::sounds_like_refusal(one.said, true) &&
                                            one.said == exchanges.back().said);
                                }) &&
            (script_.used(*guess.input) > 2 ||
             text::is_plain_refusal(exchanges.empty() ? "" : exchanges.back().said));
        // So was one that ends the program without a word.
        const bool ends_all = exchanges.size() == 1 && !named_.contains(guess.input) &&
                              typist_.user().turn().succeeded() &&
                              trim(typist_.user().text()).empty() &&
                              !text::read_question(guess.question).is_bare();
        if (has_rival || leaves_one_out || refuses_all || ends_all) {
            typist_.minutes.doubt("what is asked for at", guess.question);
        }
        // Questions that are beside the task seldom stand in the middle of it.
        const bool is_among_others = exchanges.size() > 2 && typist_.minutes.played.gaps.empty() &&
                                     exchanges.front().input != guess.input->name &&
                                     (exchanges.back().input != guess.input->name ||
                                      (text::holds_one_of(guess.question, "quantities") &&
                                       parse_number(exchanges.back().value)));
        if (!named_.contains(guess.input) && !is_repeated(*guess.input) && !is_among_others &&
            !is_among(guess.input->name, unnamed)) {
            unnamed.push_back(guess.input->name);
        }
    }
}

}  // namespace grader::check::conversation
