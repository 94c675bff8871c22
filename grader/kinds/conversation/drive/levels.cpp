#include "grader/kinds/conversation/drive/levels.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

long count_of_levels(const text::MenuEntries& options) {
    return std::ranges::count_if(
        options, [](const auto& one) { return text::holds_one_of(one.second, "level_names"); });
}

/// What may be typed, each with the words that describe it.
text::MenuEntries levels_offered(const Typist& typist) {
    static const RE2 span(R"(\b([01]) ?(?:-|to) ?([2-9])\b)");
    text::MenuEntries options = typist.question().menu;
    std::erase_if(
        options, [](const auto& one) { return text::holds_one_of(one.second, "beside_starting"); });
    // A program that lists its levels by number may still want their names.
    for (const std::string& line : lines_of(typist.user().screen())) {
        for (const std::string& word : text::words_of(line)) {
            const std::string written = typist.speller().in_each_case(word).front();
            if (text::is_listed(word, "level_names") &&
                std::ranges::count(options, written, &text::MenuEntries::value_type::first) == 0 &&
                (typist.question().menu.empty() || typist.speller().is_quoted(written))) {
                options.emplace_back(written, contains(line, "?") ? word : line);
            }
        }
    }
    if (!typist.question().menu.empty()) {
        return options;
    }
    for (const std::string& option : text::options_in(typist.user().screen())) {
        if (option.size() == 1) {
            options.emplace_back(option, "");
        }
    }
    int low = 0;
    for (int high = 0; partial_match(typist.asked(), span, nullptr, &high) && low < high;) {
        options.emplace_back(std::to_string(++low), "");
    }
    return options;
}

}  // namespace

/// The rubric's input for the level, if it has one.
const Input* Levels::own_input() const {
    const auto found = std::ranges::find_if(script_.inputs(), [&](const Input& input) {
        return text::holds_one_of(in_prose(input.name), "levels");
    });
    return found == script_.inputs().end() ? nullptr : &*found;
}

bool Levels::is_about_levels(const Named& named, const text::MenuEntries& options) const {
    const Input* own = own_input();
    const text::Question& question = typist_.question();
    if (options.size() < 2 || (own != nullptr && (!own->is_optional || script_.is_given(*own)))) {
        return false;
    }
    const bool names_own = !named.inputs.empty() && named.inputs.front() == own;
    const bool says_so = text::holds_one_of(question.in_full(), "levels");
    if (!named.inputs.empty() && !names_own &&
        (named.by_choices || named.is_telling || (question.menu.empty() && !says_so))) {
        return false;
    }
    const bool is_first = typist_.last() == nullptr;
    // Whatever its words, a menu before a game of chance is judged by what is then drawn.
    const bool precedes_a_draw =
        is_first && typist_.draws_a_number() && named.inputs.empty() && !question.menu.empty() &&
        !typist_.user().prompt().is_aside() &&
        std::ranges::all_of(script_.pending(), [](auto* one) { return one->choices.empty(); });
    return count_of_levels(options) > 1 || precedes_a_draw || ((is_first || names_own) && says_so);
}

/// Whatever its words, a question that the draw waits for sets its range.
bool Levels::asks_for_the_range(const Named& named) const {
    const Input* input = named.inputs.empty() ? nullptr : named.inputs.front();
    const bool is_for_another =
        input != nullptr && (input == own_input() ? script_.is_given(*input) : input->is_optional);
    const bool has_begun = typist_.last() != nullptr && !typist_.last()->is_optional;
    const auto is_needed = [](const Input& one) { return !one.is_optional; };
    return !is_for_another && !has_begun && typist_.question().menu.empty() &&
           std::ranges::count_if(script_.inputs(), is_needed) == 1 &&
           !typist_.user().prompt().is_aside() && typist_.awaits_its_range();
}

/// A start menu may have an entry that leads to the levels.
bool Levels::open_submenu() {
    const text::MenuEntries& menu = typist_.question().menu;
    const auto entry = std::ranges::find_if(
        menu, [](const auto& one) { return text::holds_one_of(one.second, "levels"); });
    if (entry == menu.end() || !forks_.empty() || typist_.last() != nullptr ||
        typist_.user().prompt().kind != text::Prompt::Kind::start) {
        return false;
    }
    forks_.push_back({"open the levels", 2});
    if (typist_.readings.at(forks_.back()) == 0) {
        return false;
    }
    typist_.pass(std::string(entry->first), 0);
    return true;
}

void Levels::choose(const Fork& fork, const text::MenuEntries& options) {
    const auto& [line, words] = options[typist_.readings.at(fork)];
    const std::string question = typist_.asked();
    const bool was_bare = typist_.question().is_bare();
    typist_.readings.got_past();
    typist_.pass(line, 0);
    if (typist_.is_asked_twice() && !was_bare) {
        typist_.minutes.doubt("how to answer", question);
    }
    likeness_ += static_cast<long>(text::holds_one_of(words, "usual_level")) -
                 2 * static_cast<long>(text::holds_one_of(words + " " + typist_.user().screen(),
                                                          "unusual_level"));
    const Input* own = own_input();
    if (own == nullptr) {
        return;
    }
    const std::string heard = words + " " + typist_.user().screen();
    for (const text::Choice& choice : own->choices) {
        for (const std::string& word :
             is_among(choice.name, own->usually) ? choice.spellings : Strings{}) {
            // What a level is called says less than what it gives.
            likeness_ += (word == choice.name ? 1L : 4L) * text::mentions(heard, word, {});
        }
    }
    for (const std::string& word : own->choices.empty() ? own->usually : Strings{}) {
        likeness_ += text::mentions(heard, word, {});
    }
    if (script_.left(*own) > 0) {
        script_.take(*own);
    }
}

bool Levels::answer(const Named& named) {
    text::MenuEntries options = levels_offered(typist_);
    if (!is_about_levels(named, options)) {
        if (!asks_for_the_range(named)) {
            return open_submenu();
        }
        options = {{std::to_string(typist_.round_top()), ""},
                   {"1", ""},
                   {"2", ""},
                   {"3", typist_.wording()}};
    }
    const Fork fork{
        "level " + options.front().first + " " + text::wording_of(options.back().second),
        options.size()};
    if (std::ranges::count(forks_, fork.key, &Fork::key) == 0) {
        forks_.push_back(fork);
        choose(fork, options);
    } else if (typist_.last() == nullptr) {
        typist_.stop_unplaced();
    } else if (script_.has_next_step()) {
        script_.advance();
        choose(fork, options);
    } else {
        typist_.decline("");
    }
    return true;
}

}  // namespace grader::check::conversation
