#include "grader/store/names.hpp"

#include <algorithm>
#include <map>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/name_words.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::store {
namespace {

constexpr std::string_view stand_in = "Anonymous";
constexpr std::size_t longest_name_part = 32;

struct Letter {
    enum class Sort { other, small, capital, digit, accent };

    Sort sort = Sort::other;
    std::string folded;
};

Letter letter_of(std::string_view bytes) {
    using Sort = Letter::Sort;
    if (const char byte = bytes.front(); bytes.size() == 1) {
        return {byte >= 'a' && byte <= 'z'   ? Sort::small
                : byte >= 'A' && byte <= 'Z' ? Sort::capital
                : byte >= '0' && byte <= '9' ? Sort::digit
                                             : Sort::other,
                lower(bytes)};
    }
    static const RE2 kinds(R"((\p{Lu})|(\pL)|(\pM))");
    thread_local std::map<std::string, Letter, std::less<>> known;
    if (const auto found = known.find(bytes); found != known.end()) {
        return found->second;
    }
    const std::string text(bytes);
    std::string capital;
    std::string small;
    Letter letter;
    if (full_match(text, kinds, &capital, &small)) {
        letter = {!capital.empty() ? Sort::capital
                  : !small.empty() ? Sort::small
                                   : Sort::accent,
                  join(intake::name_words(text), "")};
    }
    return known[text] = letter;
}

std::size_t letter_size(std::string_view text, std::size_t at) {
    std::size_t size = 1;
    while (size < 4 && at + size < text.size() && static_cast<unsigned char>(text[at]) >= 0xC0U &&
           (static_cast<unsigned char>(text[at + size]) & 0xC0U) == 0x80U) {
        ++size;
    }
    return size;
}

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace

/// A run of letters or of digits. `zoeAsh2` is three.
struct Names::Word {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string folded;                ///< Without letter case or accents.
    std::vector<std::size_t> origins;  ///< Where each byte of `folded` came from.
    bool capitalised = false;          ///< "Max", but not "max" or "MAX".
};

std::vector<Names::Word> Names::words_in(std::string_view text) {
    using Sort = Letter::Sort;
    std::vector<Word> words;
    Sort last = Sort::other;
    for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
        size = letter_size(text, at);
        const Letter letter = letter_of(text.substr(at, size));
        // The `n` of an escape such as `\n` is no part of the next word.
        const bool escape = at > 0 && text[at - 1] == '\\' && contains("nrt", text.substr(at, 1));
        if (letter.sort == Sort::other || (letter.sort == Sort::accent && last == Sort::other)) {
            last = Sort::other;
            continue;
        }
        const Sort sort = letter.sort == Sort::accent ? last : letter.sort;
        if (sort != last && (last != Sort::capital || sort != Sort::small)) {
            words.push_back({.begin = at, .capitalised = sort == Sort::capital});
        } else if (letter.sort == Sort::capital) {
            words.back().capitalised = false;
        }
        Word& word = words.back();
        word.end = at + size;
        word.folded += letter.folded;
        word.origins.resize(word.folded.size(), at);
        last = escape ? Sort::other : sort;
    }
    return words;
}

Names::Names(const Strings& names, const Scheme& scheme) {
    Strings titles{scheme.title};
    for (const Scheme::Section& section : scheme.sections) {
        titles.push_back(section.title);
        for (const Scheme::Criterion& criterion : section.criteria) {
            titles.push_back(criterion.title);
        }
    }
    for (const Word& word : words_in(join(titles, " "))) {
        task_words_.insert(word.folded);
    }
    ordinary_ = task_words_;
    const Strings& listed = text::word_list("program_words");
    ordinary_.insert(listed.begin(), listed.end());
    for (const std::string& name : names) {
        add(name.substr(0, name.find('@')));
    }
}

void Names::add(const std::string& name) {
    Strings words;
    for (const Word& word : words_in(name)) {
        words.push_back(word.folded);
    }
    const bool numbered = has_digit(name);
    const auto is_usual = [&](const std::string& word) { return is_ordinary(word); };
    // An id such as `my_game` is the name of a file, and of nobody.
    const bool personal = numbered || contains(name, " ") || !std::ranges::all_of(words, is_usual);
    if (personal && join(words, "").size() >= 5 && (words.size() > 1 || numbered)) {
        Strings turned = words;
        for (std::size_t turn = 0; turn < (numbered ? 1 : words.size()); ++turn) {
            wholes_.insert(join(turned, ""));
            std::rotate(turned.begin(), turned.begin() + 1, turned.end());
        }
    }
    if (!numbered && words.size() > 1 && words.back().size() >= 3) {
        if (const std::string login = words.front().substr(0, 1) + words.back();
            !is_ordinary(login)) {
            wholes_.insert(login);
        }
    }
    // "McDonald" and "O'Brien" are also written as one word.
    for (const std::string& word : numbered ? Strings{} : intake::name_words(name)) {
        words.push_back(word);
    }
    for (const std::string& word : words) {
        const bool doubtful = word.size() < 3 || is_ordinary(word);
        if (personal && word.size() >= (numbered ? 3 : 2) && !has_digit(word) &&
            !task_words_.contains(word) && !(numbered && doubtful)) {
            (doubtful ? doubtful_ : plain_).insert(word);
        }
    }
}

bool Names::is_ordinary(std::string_view word) const {
    return ordinary_.contains(word);
}

/// How many words from `first` on are one name, or 0.
std::size_t Names::whole_name_at(std::string_view text, const std::vector<Word>& words,
                                 std::size_t first) const {
    std::string joined;
    std::size_t count = 0;
    bool tight = true;
    for (std::size_t at = first; at < std::min(words.size(), first + 6); ++at) {
        if (at > first) {
            const std::string_view gap =
                text.substr(words[at - 1].end, words[at].begin - words[at - 1].end);
            const bool apostrophe = gap == "'" || gap == "’";
            const bool decimal =
                gap != "-" && has_digit(words[at - 1].folded) && has_digit(words[at].folded);
            if (decimal ||
                (!apostrophe && (gap.size() > 2 || gap.find_first_not_of(" _,.-") != gap.npos))) {
                break;
            }
            tight = tight && (gap.empty() || apostrophe);
        }
        joined += words[at].folded;
        if (wholes_.contains(joined) || (tight && plain_.contains(joined))) {
            count = at - first + 1;
        }
    }
    return count;
}

/// The shorter a name, the more it takes to believe that it is no accident of spelling.
bool Names::is_name_within(std::string_view word, std::size_t start, std::size_t length) const {
    const std::string_view part = word.substr(start, length);
    const bool plain = plain_.contains(part);
    if (length >= 5) {
        return plain || wholes_.contains(part);
    }
    const std::string_view before = word.substr(0, start);
    const std::string_view after = word.substr(start + length);
    const auto fits = [&](std::string_view rest) {
        return rest.empty() || is_ordinary(rest) || plain_.contains(rest);
    };
    const bool at_edge = length == 4 && (before.empty() || after.empty());
    return plain &&
           (at_edge ||
            (fits(before) && (fits(after) || (after.starts_with('s') && fits(after.substr(1))))));
}

std::string Names::hidden_word(std::string_view text, const Word& word) const {
    const std::string_view folded = word.folded;
    const std::string_view real = text.substr(word.begin, word.end - word.begin);
    const bool owns = folded.size() > 3 && folded.ends_with('s') &&
                      doubtful_.contains(folded.substr(0, folded.size() - 1));
    if (owns || doubtful_.contains(folded)) {
        const bool called = text.substr(word.end).starts_with('(');
        return std::string(word.capitalised && !called ? stand_in : real);
    }
    for (const std::string_view ending : {"", "s", "d", "ed", "er", "ing"}) {
        if (folded.ends_with(ending) &&
            is_ordinary(folded.substr(0, folded.size() - ending.size()))) {
            return std::string(real);
        }
    }
    std::string shown;
    std::size_t done = word.begin;
    for (std::size_t start = 0; start + 3 <= folded.size() && !has_digit(folded.substr(0, 1));) {
        std::size_t length = std::min(folded.size() - start, longest_name_part);
        while (length >= 3 && !is_name_within(folded, start, length)) {
            --length;
        }
        if (length < 3) {
            ++start;
            continue;
        }
        shown.append(text.substr(done, word.origins[start] - done)).append(stand_in);
        start += length;
        done = start < folded.size() ? word.origins[start] : word.end;
    }
    return shown.append(text.substr(done, word.end - done));
}

std::string Names::hidden(std::string_view text) const {
    const std::vector<Word> words = words_in(text);
    std::string shown;
    std::size_t done = 0;
    for (std::size_t at = 0; at < words.size();) {
        const std::size_t count = whole_name_at(text, words, at);
        shown.append(text.substr(done, words[at].begin - done));
        shown.append(count > 0 ? std::string(stand_in) : hidden_word(text, words[at]));
        at += std::max<std::size_t>(count, 1);
        done = words[at - 1].end;
    }
    return shown.append(text.substr(done));
}

}  // namespace grader::store
