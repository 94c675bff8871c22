#include "grader/kinds/conversation/judge/meanings.hpp"

#include <algorithm>
#include <span>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

/// The name in `{name}`; empty for any other word.
std::string list_named(const std::string& word) {
    return word.starts_with('{') && !contains(word, " ") ? word.substr(1, word.size() - 2) : "";
}

bool fits(const text::Word& written, const std::string& wanted) {
    if (wanted == "not") {
        return written.denies;
    }
    if (wanted == "N") {
        return parse_number(written.text).has_value();
    }
    if (const std::string list = list_named(wanted); !list.empty()) {
        return text::is_listed(written.text, list);
    }
    // A short word is one letter from many others, and a new ending makes a new word.
    constexpr std::size_t shortest_misspelt = 7;
    return written.text == wanted ||
           (wanted.size() >= shortest_misspelt && written.text.front() == wanted.front() &&
            (written.text.back() == wanted.back() || wanted.size() > 10) &&
            edit_distance(written.text, wanted) <= (wanted.size() > 10 ? 2U : 1U));
}

bool starts_with(Said said, std::span<const std::string> phrase) {
    if (phrase.empty()) {
        return true;
    }
    if (phrase.front() != "*") {
        return !said.empty() && fits(said.front(), phrase.front()) &&
               starts_with(said.subspan(1), phrase.subspan(1));
    }
    for (std::size_t skipped = 0; skipped <= 3 && skipped < said.size(); ++skipped) {
        if (said[skipped].starts_clause) {
            break;
        }
        if (starts_with(said.subspan(skipped), phrase.subspan(1))) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool is_denied(Said said, std::size_t at) {
    for (std::size_t back = 0; back < 3 && back < at && !said[at - back].starts_clause; ++back) {
        if (said[at - back - 1].denies) {
            return true;
        }
    }
    return false;
}

bool has_phrase(Said said, const std::string& list) {
    return std::ranges::any_of(text::word_list(list), [&](const std::string& entry) {
        if (const std::string inner = list_named(entry); !inner.empty()) {
            return has_phrase(said, inner);
        }
        const Strings phrase = split(entry, ' ');
        for (std::size_t at = 0; at < said.size(); ++at) {
            if (starts_with(said.subspan(at), phrase) && !is_denied(said, at)) {
                return true;
            }
        }
        return false;
    });
}

Strings names_of_meanings() {
    Strings names = text::word_list("meanings");
    append(names, text::word_list("manners"));
    return names;
}

Strength strength_of(const std::string& meaning, const std::string& sentence,
                     const std::string& typed) {
    // "Winner: computer" is one clause.
    static const RE2 victor(text::with_word_lists(R"((?i)\b({victors})\s*[:=-]+)"));
    std::string joined = sentence;
    RE2::GlobalReplace(&joined, victor, "\\1 is ");
    static const RE2 tick("[✓✔✅]");
    static const RE2 cross("[✗✘✖❌]");
    RE2::GlobalReplace(&joined, tick, " good, ");
    RE2::GlobalReplace(&joined, cross, " oops, ");
    const text::Words said = text::read_words(joined);
    if (meaning == "too_low" || meaning == "too_high") {
        const Hint hint = hint_in(sentence, typed);
        return hint.way == (meaning == "too_low" ? 1 : -1) ? hint.strength : Strength::none;
    }
    if (meaning == "wrong" && hint_in(sentence, typed).way != 0) {
        return Strength::weak;
    }
    // "Well done, you got 3 right" keeps its first clause.
    text::Words kept;
    for (auto start = said.begin(); start != said.end();) {
        const auto end =
            std::find_if(start + 1, said.end(), [](auto& word) { return word.starts_clause; });
        if (!has_phrase({start, end}, "never_means_" + meaning)) {
            kept.insert(kept.end(), start, end);
        }
        start = end;
    }
    if (is_a_tally(sentence) && meaning != "invalid") {
        return Strength::none;
    }
    return has_phrase(kept, "means_" + meaning)      ? Strength::sure
           : has_phrase(kept, "may_mean_" + meaning) ? Strength::weak
                                                     : Strength::none;
}

Strings opposites_of(const std::string& meaning) {
    Strings others;
    for (const std::string& entry : text::word_list("opposite_meanings")) {
        if (const Strings pair = split(entry, ' '); is_among(meaning, pair)) {
            others.push_back(pair[pair.front() == meaning ? 1 : 0]);
        }
    }
    return others;
}

bool is_a_tally(const std::string& sentence) {
    static const RE2 tally(R"((?i)^\W*(?:\pL+ ?){1,2}[:=]\s*\d+\W*$)");
    return full_match(sentence, tally);
}

bool is_small_talk(const std::string& sentence) {
    // "No D is left (strike 1)" is a remark, with a count beside it.
    static const RE2 aside(R"((\pL.*\s)[(\[][^)\]]*[)\]])");
    std::string remark = sentence;
    full_match(sentence, aside, &remark);
    const text::Words words = text::read_words(remark);
    const auto says_more = [](const text::Word& word) {
        return word.text.size() > 1 && !parse_number(word.text) &&
               std::ranges::none_of(Strings{"plain_words", "attempts", "progress_fillers"},
                                    [&](auto& list) { return text::is_listed(word.text, list); });
    };
    return has_phrase(words, "small_talk") ||
           (has_phrase(words, "progress_talk") && std::ranges::count_if(words, says_more) < 2);
}

bool says_it_is_absent(const std::string& line) {
    return has_phrase(text::read_words(line), "says_absent");
}

Strings sentences_of(const std::string& text) {
    constexpr std::size_t longest_read = 20'000;
    static const RE2 stop(R"(([.!?]+)(\s|\p{Lu}))");
    std::string marked = text.substr(0, longest_read);
    RE2::GlobalReplace(&marked, stop, "\\1\n\\2");
    Strings sentences;
    for (const std::string& line : lines_of(marked)) {
        if (!trim(line).empty()) {
            sentences.emplace_back(trim(line));
        }
    }
    return sentences;
}

}  // namespace grader::check::conversation
