#include "grader/kinds/conversation/drive/asides.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"

namespace grader::check::conversation {

using Asks = text::Prompt::Kind;
using Purpose = text::Prompt::Purpose;

namespace {

bool is_a_name(const Input& input) {
    const std::string words = lower(input.name + " " + join(input.asked, " "));
    return contains(words, "name") && !contains(words, "file");
}

}  // namespace

bool Asides::answer(const Named& named) {
    text::Prompt prompt = typist_.user().prompt();
    if (!prompt.is_aside() && wants_it_once_more(named)) {
        typist_.pass(std::string(typist_.minutes.played.exchanges.back().typed),
                     typist_.question().request_begin);
        return true;
    }
    if (!prompt.is_aside() || is_for_input(prompt, named)) {
        return !prompt.is_aside() && name_the_file(named);
    }
    if (prompt.kind == Asks::name && prompt.is_certain) {
        const Asked pending = script_.pending();
        const auto own =
            std::ranges::find_if(pending, [](const Input* one) { return is_a_name(*one); });
        if (own != pending.end() && !pending.front()->is_menu) {
            typist_.give({*own});
            return true;
        }
    }
    // In the middle of the task, a question that merely holds "name" may be part of it.
    if (!prompt.is_certain && prompt.kind == Asks::name && typist_.last() != nullptr &&
        !script_.pending().empty()) {
        return false;
    }
    if (named.inputs.empty() && give_as_sent(prompt)) {
        return true;
    }
    if (typist_.is_asked_twice()) {
        typist_.readings.fail_all();
    }
    const text::MenuEntries& menu = typist_.question().menu;
    const std::string key = text::wording_of(
        prompt.kind == Asks::start && !menu.empty() ? menu.front().second : typist_.asked());
    const bool is_new = seen_.insert(key).second;
    // "Do you want to play?", once more after a game, is "Again?".
    if (typist_.last() == nullptr) {
        opening_.insert(key);
    } else if (prompt.kind == Asks::consent && prompt.purpose == Purpose::confirm &&
               opening_.contains(key) && text::holds_one_of(key, "starting")) {
        prompt.purpose = Purpose::replay;
    }
    if (prompt.kind == Asks::consent && prompt.purpose == Purpose::unknown &&
        typist_.is_game_over()) {
        prompt.purpose = Purpose::replay;
    }
    const bool is_offer = prompt.purpose == Purpose::replay || prompt.purpose == Purpose::more ||
                          prompt.purpose == Purpose::carry_on ||
                          (prompt.kind == Asks::start && (!is_new || script_.is_done()));
    if ((prompt.purpose == Purpose::unknown || prompt.purpose == Purpose::give_up) &&
        prompt.kind == Asks::consent && repeats_a_choice()) {
        typist_.pass(prompt.purpose == Purpose::give_up ? prompt.refusal : prompt.reply);
    } else if (prompt.kind == Asks::consent && prompt.purpose == Purpose::unknown) {
        refuse_unknown(prompt);
    } else if (!is_offer || typist_.last() == nullptr) {
        typist_.pass(prompt.reply);
    } else if (typist_.has_declined()) {
        typist_.decline(prompt.refusal);
    } else {
        typist_.minutes.played.exchanges.back().ends_in_offer = true;
        answer_offer(prompt, key, is_new);
    }
    return true;
}

/// "Which file?", where the rubric supplies one and has no input for that.
bool Asides::name_the_file(const Named& named) {
    const std::string question = typist_.asked();
    if (!named.inputs.empty() || typist_.files().size() != 1 || !typist_.question().menu.empty() ||
        !text::holds_one_of(question, "file_question") || text::holds_one_of(question, "saving") ||
        std::ranges::any_of(script_.inputs(), &Input::is_as_sent) || typist_.is_asked_twice()) {
        return false;
    }
    const std::string& path = typist_.files().front().path;
    const Strings forms{path, path.substr(0, path.rfind('.'))};
    typist_.pass(forms[typist_.readings.take({"file", forms.size()}, Readings::Aim::passed)],
                 typist_.question().request_begin);
    return true;
}

/// "Confirm password:", where the rubric has no input for that.
bool Asides::wants_it_once_more(const Named& named) const {
    const Input* last = typist_.last();
    const std::string& request = typist_.question().request;
    return last != nullptr && !last->is_as_sent && last->choices.empty() &&
           !typist_.is_asked_twice() && text::holds_one_of(request, "once_more") &&
           (named.inputs.empty() ? text::holds_one_of(request, "retrying") &&
                                       !text::holds_one_of(request, "negatives")
                                 : named.inputs.front() == last) &&
           std::ranges::none_of(script_.inputs(), [](const Input& one) {
               return text::holds_one_of(join(one.asked, " "), "once_more");
           });
}

bool Asides::is_for_input(const text::Prompt& prompt, const Named& named) const {
    if (named.inputs.empty()) {
        return prompt.kind == Asks::consent && prompt.purpose == Purpose::unknown &&
               awaits_yes_or_no(script_) && !repeats_a_choice();
    }
    const Input& input = *named.inputs.front();
    const bool is_due = script_.left(input) > 0;
    if (prompt.kind == Asks::name) {
        const Asked pending = script_.pending();
        if (typist_.last() == nullptr &&
            (!is_due || (!pending.empty() && pending[0]->is_menu && pending[0] != &input))) {
            return false;
        }
        // "Route name:" is for an input that takes words, whatever is being tried on it.
        const auto is_a_word = [](const auto& one) { return !parse_number(one) && one.size() > 1; };
        return !prompt.is_certain || is_a_name(input) ||
               (is_due &&
                (is_a_word(script_.next(input)) || std::ranges::any_of(input.usually, is_a_word)));
    }
    if (prompt.kind == Asks::start) {
        // Numbered rules may stand above the first request.
        return named.by_choices ||
               (named.is_telling && is_due && !input.is_menu &&
                !text::holds_one_of(typist_.question().line, "starting") &&
                std::ranges::none_of(typist_.question().menu, [](const auto& entry) {
                    return text::holds_one_of(entry.second, "stopping");
                }));
    }
    return named.by_choices || !prompt.is_certain ||
           (takes_yes_or_no(input, script_.values(input)) && !named.by_remark &&
            (prompt.purpose != Purpose::replay || is_due));
}

/// After several turns of a game, a question that ends the program with no was "Again?".
void Asides::refuse_unknown(const text::Prompt& prompt) {
    const std::string question = typist_.asked();
    const Input* last = typist_.last();
    const bool follows_a_game =
        last != nullptr && !script_.has_next_step() &&
        (script_.used(*last) > 1 || (typist_.draws_a_number() && script_.is_done()));
    typist_.pass(prompt.refusal);
    if (follows_a_game && typist_.user().turn().succeeded()) {
        typist_.readings.pass_all();
    } else {
        typist_.minutes.doubt("how to answer", question);
    }
}

/// "Remove Ann?" and "Really quit?" only want this step's action confirmed.
bool Asides::repeats_a_choice() const {
    const Input* menu = typist_.first_of_round();
    if (menu == nullptr || !menu->is_menu || script_.used(*menu) == 0) {
        return false;
    }
    // So does "Give back the green hat?", which names a record.
    if (typist_.user().prompt().purpose == Purpose::unknown &&
        std::ranges::any_of(typist_.minutes.played.exchanges, [&](const Exchange& one) {
            return one.input != menu->name && one.value.size() > 2 &&
                   text::mentions(typist_.asked(), one.value, {}) > 1;
        })) {
        return true;
    }
    const auto choice = std::ranges::find(
        menu->choices, script_.values(*menu)[script_.used(*menu) - 1], &text::Choice::name);
    return choice != menu->choices.end() &&
           std::ranges::any_of(choice->spellings, [&](const std::string& word) {
               return text::mentions(typist_.asked(), word, {}) > 0;
           });
}

/// A dialogue's next line, if its question is unknown and it looks like an answer to this one.
bool Asides::give_as_sent(const text::Prompt& prompt) {
    static const RE2 a_name(R"(\p{Lu}\pL+( \pL+)*)");
    const Asked pending = script_.pending();
    if (pending.empty() || !pending.front()->is_as_sent || !pending.front()->asked.empty()) {
        return false;
    }
    const std::string& line = script_.next(*pending.front());
    const bool fits = prompt.kind == Asks::name
                          ? full_match(line, a_name)
                          : is_among(lower(line), {lower(prompt.reply), lower(prompt.refusal), "y",
                                                   "n", "yes", "no"});
    const Fork fork{"sent " + text::wording_of(typist_.asked()), 2};
    if (!fits || typist_.readings.at(fork) > 0) {
        return false;
    }
    typist_.give({pending.front()});
    typist_.readings.take(fork, Readings::Aim::passed);
    return true;
}

/// "Again?", "Continue?", or the start menu once more.
void Asides::answer_offer(const text::Prompt& prompt, const std::string& key, bool is_new) {
    const Input& last = *typist_.last();
    const bool restarts = prompt.purpose == Purpose::replay || prompt.kind == Asks::start;
    // It is part of the task if it comes after every value.
    const bool is_routine = !restarts && !(script_.has_next_step() && repeats_a_choice()) &&
                            script_.values(last).size() > 1 &&
                            (!is_new || script_.used(last) == 1) &&
                            (script_.left(last) > 0 || !script_.has_next_step());
    if (!is_routine && script_.has_next_step()) {
        // "Add another?" leads back to the menu with no; "Anything else?" with yes.
        const bool no_first = prompt.purpose == Purpose::more && script_.next_step_chooses() &&
                              !contains(key, "else");
        const bool says_no =
            !prompt.refusal.empty() &&
            (typist_.readings.take({"offer " + key, 2}, Readings::Aim::next_step) == 0) == no_first;
        if (restarts && !says_no) {
            script_.advance();
        }
        typist_.pass(says_no ? prompt.refusal : prompt.reply);
    } else if (is_routine && prompt.purpose == Purpose::more && script_.left(last) == 0 &&
               !typist_.has_chance() && !prompt.refusal.empty()) {
        // A list has its results still to show.
        typist_.minutes.played.could_go_on = true;
        typist_.pass(prompt.refusal);
    } else if (is_routine ||
               (prompt.purpose == Purpose::carry_on &&
                typist_.readings.take({"finish " + key, 2}, Readings::Aim::ending) == 0)) {
        typist_.pass(prompt.reply);
    } else {
        typist_.decline(prompt.refusal);
    }
}

}  // namespace grader::check::conversation
