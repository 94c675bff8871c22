#include "grader/kinds/conversation/drive/spelling.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

std::string in_capitals(std::string word) {
    std::ranges::transform(word, word.begin(), [](char letter) {
        return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    });
    return word;
}

std::string with_a_capital(const std::string& word) {
    return word.empty() ? word : in_capitals(word.substr(0, 1)) + lower(word.substr(1));
}

std::string in_case_of(const std::string& model, const std::string& word) {
    return model == lower(model)         ? lower(word)
           : model == in_capitals(model) ? in_capitals(word)
                                         : with_a_capital(word);
}

/// Each word of the text, as it is written.
Strings written_words(const std::string& text) {
    Strings words;
    for (const text::Token& token : text::reduce(text)) {
        if (token.kind == text::Token::Kind::word) {
            words.push_back(text.substr(token.begin, token.end - token.begin));
        }
    }
    return words;
}

/// The word of "(mon/tue/wed)" or "(y/n)" that is this name cut short, or drawn out.
std::optional<std::string> short_form(const std::string& name, const std::string& line) {
    static const RE2 listed(R"((\pL+)['"]?\s*(?:[/|,]|\bor\b)\s*(?:or\s+)?['"]?(\pL+))");
    std::optional<std::string> best;
    re2::StringPiece rest(line);
    for (re2::StringPiece one, other; RE2::FindAndConsume(&rest, listed, &one, &other);) {
        for (const std::string& word : {std::string(one), std::string(other)}) {
            const bool fits = lower(name).starts_with(lower(word)) ||
                              (name.size() == 1 && is_among(lower(word), {"yes", "no"}) &&
                               lower(word).starts_with(lower(name)));
            if (fits && (!best || word.size() > best->size())) {
                best = word;
            }
        }
        rest = re2::StringPiece(other.data(), other.size() + rest.size());
    }
    return best;
}

/// The value in the case that the line asks for, or shows another value in.
std::string in_case_shown(const Input& input, const std::string& value, const std::string& line) {
    static const RE2 small(text::with_word_lists(R"((?i:\b{small_letters}\b)|\ba ?(-|to) ?z\b)"));
    static const RE2 big(text::with_word_lists(R"((?i:\b{capital_letters}\b)|\bA ?(-|to) ?Z\b)"));
    static const RE2 example(R"((?i)\b(?:e\.?g\.?|like|example|such as)\W+(\pL{3,}))");
    if (partial_match(line, small) != partial_match(line, big)) {
        return partial_match(line, small) ? lower(value) : in_capitals(value);
    }
    std::string given;
    partial_match(line, example, &given);
    const Strings words = written_words(line);
    for (const text::Choice& choice : input.choices) {
        const std::string name = lower(choice.name);
        if (!given.empty() && name != lower(given) && name.starts_with(lower(given))) {
            return in_case_of(given, value.substr(0, given.size()));
        }
        // The first word of a line has a capital whatever is meant.
        for (std::size_t at = 1; at < words.size() && name.size() > 1; ++at) {
            if (lower(words[at]) == name) {
                return in_case_of(words[at], value);
            }
        }
    }
    return value;
}

std::string in_other_case(const std::string& word) {
    return word == lower(word) ? in_capitals(word) : lower(word);
}

/// One that shows the letter case of the rubric's own values.
std::string own_value(const Input& input, const std::string& value) {
    return !input.choices.empty()   ? input.choices.front().name
           : !input.usually.empty() ? input.usually.front()
                                    : lower(value);
}

/// A value in another case than the rubric's own is there to test that case.
bool tests_case(const Input& input, const std::string& value) {
    const std::string own = own_value(input, value);
    return !input.is_good(value) && (!input.choices.empty() || in_case_of(own, value) != value);
}

/// A key of the menu's own kind that it does not have.
std::string key_beyond(const text::MenuEntries& menu) {
    return parse_number(menu.front().first) ? "99" : in_case_of(menu.front().first, "z");
}

/// Finds the actions that the rubric's words missed among the other entries, by their usual kin.
void add_kindred_keys(text::MenuKeys& keys, text::MenuEntries menu, const text::Choices& actions) {
    std::erase_if(menu, [&](const auto& entry) {
        return std::ranges::any_of(keys, [&](auto& one) { return one.second == entry.first; });
    });
    text::Choices missing;
    for (const text::Choice& action : actions) {
        for (const std::string& entry : text::word_list("kindred_actions")) {
            const Strings kin = split(entry, ' ');
            if (!keys.contains(action.name) &&
                std::ranges::find_first_of(action.spellings, kin) != action.spellings.end()) {
                missing.push_back({action.name, kin});
            }
        }
    }
    keys.merge(text::keys_for(menu, missing, {}));
}

/// If most actions are found, each at its place in the rubric's list, so are the rest.
void add_keys_by_place(text::MenuKeys& keys, const text::MenuEntries& menu,
                       const text::Choices& actions) {
    if (menu.size() != actions.size() || 2 * keys.size() <= actions.size()) {
        return;
    }
    text::MenuKeys placed;
    for (std::size_t at = 0; at < menu.size(); ++at) {
        placed[actions[at].name] = menu[at].first;
    }
    if (std::ranges::includes(placed, keys)) {
        keys = placed;
    }
}

}  // namespace

text::MenuKeys keys_of(const Input& input, const text::MenuEntries& menu,
                       const text::Vocabulary& vocabulary) {
    // The choice A is a key itself, and not the "a" of an entry's words.
    const auto is_a_key = [&](const text::Choice& choice) {
        return choice.spellings.size() == 1 && choice.name.size() == 1 &&
               !parse_number(choice.name) && std::ranges::any_of(menu, [&](auto& one) {
                   return lower(one.first) == lower(choice.name);
               });
    };
    if (std::ranges::count_if(input.choices, is_a_key) > 1) {
        return {};
    }
    text::MenuKeys keys = text::keys_for(menu, input.choices, vocabulary);
    if (input.is_menu && !input.is_as_sent && !menu.empty() && keys.size() < input.choices.size()) {
        add_kindred_keys(keys, menu, input.choices);
        add_keys_by_place(keys, menu, input.choices);
    }
    return keys;
}

bool Speller::is_quoted(const std::string& word) const {
    return std::ranges::any_of(sources_.files, [&](const File& file) {
        return contains(file.content, '"' + word + '"') || contains(file.content, "'" + word + "'");
    });
}

Strings Speller::in_each_case(const std::string& word) const {
    Strings forms;
    for (const std::string& form : {word, lower(word), with_a_capital(word), in_capitals(word)}) {
        if (!is_among(form, forms)) {
            forms.push_back(form);
        }
    }
    std::ranges::stable_sort(forms, {}, [&](const std::string& form) { return !is_quoted(form); });
    return forms;
}

Strings Speller::forms_of_reply(const std::string& reply) const {
    Strings forms = in_each_case(reply);
    for (const Strings& pair : {Strings{"y", "yes"}, Strings{"n", "no"}}) {
        if (is_among(reply, pair)) {
            append(forms, in_each_case(pair[reply == pair[0] ? 1 : 0]));
        }
    }
    std::ranges::stable_sort(forms, {}, [&](const std::string& form) { return !is_quoted(form); });
    return forms;
}

std::optional<Spelling> Speller::from_menu(const Input& input, const std::string& value,
                                           const text::MenuEntries& menu) const {
    const text::MenuKeys keys = keys_of(input, menu, vocabulary_);
    const auto by_key = [&](const std::string& key, bool is_guess = false) {
        Strings lines = in_each_case(key);
        // "1. Paris" may still want the word.
        const Strings words = in_each_case(value);
        const bool wants_word =
            !is_quoted(lines.front()) && !parse_number(key) && is_quoted(words.front());
        if (!input.is_menu) {
            lines.insert(wants_word ? lines.begin() : lines.end(), words.front());
        }
        return Spelling{lines, is_guess, true};
    };
    if (const auto key = keys.find(value); key != keys.end()) {
        return by_key(key->second);
    }
    const bool has_its_key =
        std::ranges::any_of(menu, [&](auto& one) { return lower(one.first) == lower(value); });
    Strings spare;
    for (std::size_t at = 0; at < menu.size(); ++at) {
        const auto& [key, words] = menu[at];
        const bool is_entry =
            parse_number(value) ? text::words_of(words) == Strings{value}
                                : value.size() > 1 && text::mentions(words, value, vocabulary_) > 0;
        if (is_entry && input.choices.empty()) {
            return by_key(key);
        }
        // The rubric's letters are places in a menu that has numbers.
        const bool is_its_place = !has_its_key && input.is_good(value) && keys.empty() &&
                                  !input.choices.empty() &&
                                  lower(value) == std::string(1, static_cast<char>('a' + at));
        if (is_its_place || (lower(key) == lower(value) && !tests_case(input, value))) {
            return Spelling{in_each_case(key), false, true};
        }
        if (std::ranges::none_of(keys, [&](auto& one) { return one.second == menu[at].first; }) &&
            !text::is_listed(text::wording_of(words), "beside_starting")) {
            spare.push_back(key);
        }
    }
    if (keys.empty()) {
        return std::nullopt;
    }
    if (input.is_good(value)) {
        return spare.size() == 1 ? by_key(spare.front(), keys.size() + 1 < input.choices.size())
                                 : Spelling{{}, !spare.empty()};
    }
    for (const auto& [name, key] : keys) {
        if (lower(name) == lower(value)) {
            return by_key(key);
        }
    }
    return Spelling{{input.is_menu || parse_number(value) ? value : key_beyond(menu)}};
}

/// The program's own word for a choice.
std::string Speller::word_for(const text::Choice& choice, const Input& input,
                              const std::string& line, const std::string& shown) const {
    const auto count_of_short = std::ranges::count_if(input.choices, [&](const text::Choice& one) {
        return short_form(one.name, line).has_value();
    });
    if (const auto form = short_form(choice.name, line);
        form && 2 * count_of_short > std::ssize(input.choices) &&
        text::mentions(line, choice.name, vocabulary_) == 0) {
        return *form;
    }
    // The rubric's letter may be short for the program's word.
    for (const std::string& word : written_words(line)) {
        if (choice.name.size() == 1 && word.size() > 2 && lower(word)[0] == lower(choice.name)[0] &&
            !is_quoted(in_each_case(choice.name).front()) &&
            is_quoted(in_each_case(word).front())) {
            return word;
        }
    }
    const Strings printed = text::words_of(shown);
    const auto& best = *std::ranges::max_element(choice.spellings, {}, [&](const auto& spelling) {
        return std::pair(is_quoted(in_each_case(spelling).front()),
                         is_among(lower(spelling), printed));
    });
    return in_case_shown(input, best, line);
}

/// What to try if the program refuses its word in every case.
void Speller::add_other_forms(Spelling& spelling, const Input& input,
                              const text::Choice& choice) const {
    Strings forms = choice.spellings;
    const auto starts_alike = [&](const text::Choice& other, std::size_t length) {
        return lower(other.name).starts_with(lower(choice.name.substr(0, length)));
    };
    for (const std::size_t length : {1UL, 3UL}) {
        if (std::ranges::count_if(input.choices,
                                  [&](auto& other) { return starts_alike(other, length); }) == 1) {
            forms.push_back(choice.name.substr(0, length));
        }
    }
    for (const std::string& form : forms) {
        const std::string line = in_each_case(form).front();
        if ((is_quoted(line) || form == choice.name) && !is_among(line, spelling.lines)) {
            spelling.lines.push_back(line);
        }
    }
    // A program that has only the first letters in its code wants those.
    const auto has_initial = [&](const text::Choice& one) {
        return is_quoted(in_each_case(one.name.substr(0, 1)).front());
    };
    const auto has_word = [&](const text::Choice& one) {
        return is_quoted(in_each_case(one.name).front());
    };
    if (2 * std::ranges::count_if(input.choices, has_initial) >= std::ssize(input.choices) &&
        std::ranges::none_of(input.choices, has_word)) {
        std::ranges::stable_sort(spelling.lines, {}, [&](auto& one) { return !is_quoted(one); });
    }
    if (!is_quoted(spelling.lines.front()) && !parse_number(choice.name)) {
        spelling.last_resort = std::to_string(&choice - input.choices.data() + 1);
        spelling.lines.push_back(*spelling.last_resort);
    }
}

Spelling Speller::spell(const Input& input, const std::string& value,
                        const text::Question& question, const std::string& shown) const {
    // Where the rubric's own letter is typed in the other case, every letter is: one that tests
    // the case must still differ from it.
    if (const std::string own = own_value(input, value);
        own.size() == 1 && value.size() == 1 && !input.is_as_sent && !input.is_good(value) &&
        input.is_good(own)) {
        const Strings usual = spell(input, own, question, shown).lines;
        if (!usual.empty() && usual.front() != own && usual.front() == in_other_case(own)) {
            return {{in_other_case(value)}};
        }
    }
    const bool wants_key = text::holds_one_of(question.request, "record_keys");
    // A numbered list above "Name to remove:" is no menu.
    const bool wants_name =
        input.choices.empty() && !wants_key && text::holds_one_of(question.request, "record_names");
    if (auto spelling = wants_name ? std::nullopt : from_menu(input, value, question.menu)) {
        return *spelling;
    }
    const std::string line = question.request.empty() ? question.line : question.in_full();
    if (input.is_as_sent && !input.is_menu) {
        const auto form = short_form(value, line);
        const bool is_plain =
            value == lower(value) || (value.size() > 1 && value == with_a_capital(value));
        const bool fits =
            form && (form->size() > 2 || is_among(lower(value), {"yes", "no", "y", "n"}));
        return {{!is_plain ? value : fits ? *form : in_case_shown(input, value, line)}};
    }
    const auto choice = std::ranges::find(input.choices, value, &text::Choice::name);
    if (choice != input.choices.end()) {
        static const RE2 by_enter(
            text::with_word_lists(R"((?i)\b{enter_key}\W+(?:to|for) (\pL+))"));
        if (std::string purpose; text::holds_one_of(line, "press") &&
                                 partial_match(line, by_enter, &purpose) &&
                                 is_among(lower(purpose), choice->spellings)) {
            return {{""}, false, true};
        }
        Spelling spelling{in_each_case(word_for(*choice, input, line, shown))};
        // "Day (1-7):"
        if (!input.is_menu && !parse_number(value) &&
            contains(replace_all(line, " to ", "-"), "1-" + std::to_string(input.choices.size()))) {
            return {{std::to_string(choice - input.choices.begin() + 1)}, true};
        }
        add_other_forms(spelling, input, *choice);
        spelling.is_guess =
            ((input.is_menu || !question.menu.empty()) && !is_quoted(spelling.lines[0]) &&
             text::mentions(shown, spelling.lines[0], {}) == 0);
        return spelling;
    }
    if (tests_case(input, value)) {
        return {{value}};
    }
    const std::string written =
        is_among(lower(value), {"yes", "no", "y", "n"})
            ? short_form(value, line).value_or(in_case_shown(input, value, line))
            : in_case_shown(input, value, line);
    Strings lines = is_among(written, {"yes", "no"}) && !contains(lower(line), "yes")
                        ? forms_of_reply(written)
                        : in_each_case(written);
    // One letter in the source says nothing of how letters are read.
    if (value.size() == 1) {
        std::ranges::stable_sort(lines, {}, [&](const auto& one) { return one != written; });
    }
    const auto has_a_digit = [](const std::string& one) {
        return one.find_first_of("0123456789") != std::string::npos;
    };
    // "Guess number 2:" asks for no record.
    return {lines, wants_key && !has_a_digit(question.request) && value.size() > 1 &&
                       !input.usually.empty() && !has_a_digit(input.usually.front())};
}

}  // namespace grader::check::conversation
