#include "grader/authoring/propose/title.hpp"

#include <cmath>
#include <map>

#include "grader/base/pattern.hpp"
#include "grader/syntax/names.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

/// Words in lower case, split as names are, and numbers without their signs.
Strings words_and_numbers(const std::string& text) {
    static const RE2 piece(R"((\d+(?:,\d\d\d)*(?:\.\d+)?|\pL+|\*))");
    Strings all;
    re2::StringPiece rest(text);
    for (std::string one; RE2::FindAndConsume(&rest, piece, &one);) {
        const auto number = parse_number(replace_all(one, ",", ""));
        append(all, number       ? Strings{format_number(*number)}
                    : one == "*" ? Strings{one}
                                 : syntax::words_of_name(one));
    }
    return all;
}

Strings stems_of(const std::string& text) {
    Strings stems = words_and_numbers(text);
    std::ranges::transform(stems, stems.begin(), stem);
    return stems;
}

std::optional<double> number_named(const std::string& word) {
    const Strings& names = text::word_list("number_words");
    const auto name = std::ranges::find(names, word, stem);
    return name == names.end() ? parse_number(word)
                               : std::optional(static_cast<double>(name - names.begin()));
}

bool starts_at(const Strings& stems, std::size_t at, const Strings& phrase, std::size_t next = 0) {
    constexpr std::size_t longest_gap = 3;
    if (next == phrase.size()) {
        return true;
    }
    for (std::size_t gap = 0; phrase[next] == "*" && gap <= longest_gap; ++gap) {
        if (starts_at(stems, at + gap, phrase, next + 1)) {
            return true;
        }
    }
    return at < stems.size() &&
           (phrase[next] == "n" ? parse_number(stems[at]).has_value()
                                : stems[at] == phrase[next]) &&
           starts_at(stems, at + 1, phrase, next + 1);
}

const std::vector<Strings>& phrases_of(const std::string& list) {
    thread_local std::map<std::string, std::vector<Strings>> known;
    std::vector<Strings>& phrases = known[list];
    if (phrases.empty()) {
        std::ranges::transform(text::word_list(list), std::back_inserter(phrases), stems_of);
    }
    return phrases;
}

/// Where each phrase of a list starts and ends.
std::vector<std::pair<std::size_t, std::size_t>> places_of(const Strings& stems,
                                                           const std::string& list) {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (const Strings& phrase : phrases_of(list)) {
        for (std::size_t at = 0; at < stems.size(); ++at) {
            if (starts_at(stems, at, phrase)) {
                places.emplace_back(at, at + phrase.size());
            }
        }
    }
    return places;
}

/// "Over 40" gives ">40", and "3 to 5" gives ">3" and "<5".
Terms sides_in(const Strings& stems) {
    Terms sides;
    const auto add = [&](const std::string& sign, std::size_t at) {
        const bool is_number = at < stems.size() && parse_number(stems[at]);
        if (is_number) {
            sides.insert(sign + stems[at]);
        }
        return is_number;
    };
    for (const auto& [side, sign] : {std::pair{"above", ">"}, {"below", "<"}}) {
        for (const auto& place : places_of(stems, std::string("before_") + side)) {
            add(sign, place.second);
        }
        for (const auto& place : places_of(stems, std::string("after_") + side)) {
            // A unit may stand between.
            if (!add(sign, place.first - 1)) {
                add(sign, place.first - 2);
            }
        }
    }
    for (std::size_t at = 0; at < stems.size(); ++at) {
        if (starts_at(stems, at, {"n", "to", "n"})) {
            add(">", at);
            add("<", at + 2);
        }
    }
    return sides;
}

std::string root_of(const std::string& word) {
    static const RE2 ending(R"((\pL{2,}?)(?:ies|ied|y)|(\pL{3,}?)(?:ings?|ed|es|e)|(\pL+[^s])s)");
    for (const std::string& forms : text::word_list("irregular_forms")) {
        if (forms.ends_with(word) && forms.ends_with(" " + word)) {
            return stem(forms.substr(0, forms.find(' ')));
        }
    }
    std::string before_y;
    std::string bare;
    std::string singular;
    if (!full_match(word, ending, &before_y, &bare, &singular)) {
        bare = word;
    }
    if (singular.size() > 2) {
        return stem(singular);
    }
    std::string root = !before_y.empty() ? before_y + "i" : bare.empty() ? word : bare;
    if (root.size() > 3 && root.back() == root[root.size() - 2] && !parse_number(root)) {
        root.pop_back();
    }
    return root.size() > 3 && root.back() == 'y' && root != word ? stem(root) : root;
}

}  // namespace

std::string stem(const std::string& word) {
    thread_local std::map<std::string, std::string> known;
    const auto found = known.find(word);
    return found != known.end() ? found->second : known[word] = root_of(word);
}

Strings telling_words(const std::string& text) {
    Strings words = words_and_numbers(text);
    std::erase_if(words, [](const std::string& word) {
        return word == "*" || parse_number(word) || text::is_listed(word, "idle_words");
    });
    return words;
}

Terms terms_of(const std::string& text) {
    Terms terms;
    for (const std::string& word : words_and_numbers(text)) {
        if (word != "*" && !text::is_listed(word, "idle_words")) {
            terms.insert(stem(word));
        }
    }
    return terms;
}

Terms terms_of(double number) {
    const double size = std::abs(number);
    Terms terms{format_number(size)};
    if (size > 0 && size < 1) {
        terms.insert(format_number(100 * size));
    }
    if (size > 0.5 && size < 1.5 && size != 1) {
        terms.insert(format_number(100 * std::abs(1 - size)));
    }
    return terms;
}

Strings kin_of(const std::string& word) {
    Strings kin;
    const std::string own = stem(word);
    const std::string list = "kin_words";
    const std::vector<Strings>& groups = phrases_of(list);
    for (std::size_t index = 0; index < groups.size(); ++index) {
        for (const std::string& other :
             is_among(own, groups[index]) ? split(text::word_list(list)[index], ' ') : Strings{}) {
            if (stem(other) != own && !is_among(other, kin)) {
                kin.push_back(other);
            }
        }
    }
    return kin;
}

Title::Title(const std::string& text, const std::string& section)
    : text_(text), stems_(stems_of(text)), section_(stems_of(section)), terms_(terms_of(text)) {
    // "After every round" says when, and names no value.
    for (const auto& [begin, end] : places_of(stems_, "about_when")) {
        for (std::size_t at = begin; at < end; ++at) {
            if (std::ranges::count(stems_, stems_[at]) == 1) {
                terms_.erase(stems_[at]);
            }
        }
    }
    terms_.merge(sides_in(stems_));
    for (const std::string& word : telling_words(text)) {
        for (const std::string& other : terms_.contains(stem(word)) ? kin_of(word) : Strings{}) {
            kin_.insert(stem(other));
        }
    }
    for (const std::string& word : stems_) {
        if (const auto number = number_named(word)) {
            numbers_.push_back(*number);
        }
    }
}

bool Title::is_about(const std::string& topic) const {
    return !places_of(stems_, "about_" + topic).empty();
}

bool Title::section_is_about(const std::string& topic) const {
    return !places_of(section_, "about_" + topic).empty();
}

bool Title::has_first(const std::string& topic, const std::string& other) const {
    const auto first = [&](const std::string& name) {
        const auto places = places_of(stems_, "about_" + name);
        return places.empty() ? stems_.size() : std::ranges::min(places).first;
    };
    return first(topic) < first(other);
}

double Title::fit(const std::string& term) const {
    return terms_.contains(term) ? 1 : kin_.contains(term) ? 0.5 : 0;
}

double Title::fit(const Terms& terms) const {
    double sum = 0;
    for (const std::string& term : terms) {
        sum += fit(term);
    }
    return sum;
}

double Title::share_of(const std::string& name) const {
    const Terms terms = terms_of(name);
    return terms.empty() ? 0 : fit(terms) / static_cast<double>(terms.size());
}

double Title::section_share_of(const std::string& name) const {
    const Terms terms = terms_of(name);
    const auto held =
        std::ranges::count_if(terms, [&](const auto& term) { return is_among(term, section_); });
    return terms.empty() ? 0 : static_cast<double>(held) / static_cast<double>(terms.size());
}

long Title::times(const std::string& name) const {
    long most = 0;
    for (const std::string& term : terms_of(name)) {
        most = std::max(most, std::ranges::count(stems_, term));
    }
    return most;
}

bool Title::quotes(const std::string& words) const {
    const Strings phrase = stems_of(words);
    return !phrase.empty() &&
           std::search(stems_.begin(), stems_.end(), phrase.begin(), phrase.end()) != stems_.end();
}

std::size_t Title::place_of(const std::string& word) const {
    return static_cast<std::size_t>(std::ranges::find(stems_, stem(word)) - stems_.begin());
}

std::optional<double> Title::count_of(const std::string& word) const {
    // "Two separate phones"
    const std::size_t place = place_of(word);
    for (std::size_t back = 1; place < stems_.size() && back <= std::min<std::size_t>(place, 2);
         ++back) {
        const std::string& before = stems_[place - back];
        if (number_named(before) || text::is_listed(before, "idle_words")) {
            return number_named(before);
        }
    }
    return std::nullopt;
}

std::optional<double> Title::number_before(const std::string& topic) const {
    for (const auto& place : places_of(stems_, "about_" + topic)) {
        // "Two meaningful comments"
        for (std::size_t back = 1; back <= std::min<std::size_t>(place.first, 3); ++back) {
            if (const auto number = number_named(stems_[place.first - back])) {
                return number;
            }
        }
    }
    return std::nullopt;
}

}  // namespace grader::authoring::proposing
