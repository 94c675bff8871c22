#include "grader/kinds/conversation/judge/hints.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

/// What the word of a hint describes. "Higher" is advice, and so describes the secret.
enum class Topic { unclear, guess, secret };

/// How far a word can be trusted; only those of the best rank in a sentence count.
enum class Rank { none, unclear, clear, excess };

struct Pointer {
    int way = 0;
    Rank rank = Rank::none;
};

bool is_in(Said said, std::size_t at, std::string_view list) {
    return at < said.size() && text::is_listed(said[at].text, list);
}

/// For scripts that have no spaces between words.
bool has_sign(const std::string& sentence, std::string_view list) {
    return std::ranges::any_of(text::word_list(list),
                               [&](const std::string& sign) { return contains(sentence, sign); });
}

/// "Try", "should be", or "guess" as a verb; not "nice try", or "I think you are".
bool advises(Said subject) {
    for (std::size_t at = subject.size(); at-- > 0 && !is_in(subject, at, "being");) {
        if (is_in(subject, at, "advising") && !is_in(subject, at - 1, "before_a_noun")) {
            return true;
        }
    }
    return false;
}

Topic topic_of(Said subject, Said rest, const std::string& typed) {
    if (advises(subject)) {
        return Topic::secret;
    }
    // In "Sorry your answer is", only the words from the last "your" count.
    std::size_t from = subject.size();
    while (from > 0 && !is_in(subject, from - 1, "the_players")) {
        --from;
    }
    const Said own = subject.subspan(from == 0 ? subject.size() : from - 1);
    if (!own.empty() && !has_phrase(own.subspan(std::min(2UL, own.size())), "names_the_secret") &&
        !has_phrase(own, "seeks_the_secret") && has_phrase(subject, "names_the_guess")) {
        return Topic::guess;
    }
    if (has_phrase(subject, "names_the_secret")) {
        return Topic::secret;
    }
    if (has_phrase(subject, "names_the_guess") ||
        std::ranges::count(subject, typed, &text::Word::text) > 0) {
        return Topic::guess;
    }
    if (has_phrase(rest, "compared_with_guess") ||
        std::ranges::count(rest, typed, &text::Word::text) > 0) {
        return Topic::secret;
    }
    return has_phrase(rest, "compared_with_secret") ? Topic::guess : Topic::unclear;
}

/// For the word at `at` of one clause.
Pointer pointer_at(Said clause, std::size_t at, const std::string& typed) {
    const auto way = [&](std::string_view up, std::string_view down) {
        return static_cast<int>(is_in(clause, at, up)) - static_cast<int>(is_in(clause, at, down));
    };
    const int size = way("large_words", "small_words");
    const int comparison = way("larger_words", "smaller_words");
    if (size == 0 && comparison == 0) {
        return {};
    }
    // The "no" of "the no is too low" is a number.
    const bool is_negated = is_denied(clause, at) && !has_phrase(clause, "no_for_number");
    if (is_in(clause, at + 1, "sufficient")) {
        return is_negated ? Pointer{size, Rank::excess} : Pointer{};
    }
    const Topic topic = topic_of(clause.first(at), clause.subspan(at), typed);
    const bool is_too = is_in(clause, at - 1, "excess");
    if (is_too && (size != 0 || clause[at - 1].text != "to")) {
        // "My number is too high" may mean too high for the guess to reach.
        const bool is_of_secret =
            has_phrase(clause.first(at), "names_the_secret") && topic == Topic::secret;
        return is_negated
                   ? Pointer{}
                   : Pointer{-size - comparison, is_of_secret ? Rank::unclear : Rank::excess};
    }
    if (size != 0) {
        const bool stands_alone = at + 1 == clause.size() || is_in(clause, at + 1, "after_a_size");
        if (is_negated || !stands_alone || !is_in(clause, at, "plain_sizes")) {
            return {};
        }
        return topic == Topic::secret
                   ? Pointer{size, advises(clause.first(at)) ? Rank::clear : Rank::unclear}
                   : Pointer{-size, topic == Topic::guess || at == 0 ? Rank::clear : Rank::unclear};
    }
    const bool is_clear = topic != Topic::unclear || (at == 0 && is_in(clause, at, "directions") &&
                                                      !has_phrase(clause, "guessing"));
    return {(is_negated == (topic == Topic::guess)) ? comparison : -comparison,
            is_clear ? Rank::clear : Rank::unclear};
}

}  // namespace

Hint hint_in(const std::string& sentence, const std::string& typed) {
    const text::Words words = text::read_words(sentence);
    Pointer best;
    for (auto start = words.begin(); start != words.end();) {
        const auto end =
            std::find_if(start + 1, words.end(), [](auto& word) { return word.starts_clause; });
        const Said clause(start, end);
        for (std::size_t at = 0; at < clause.size(); ++at) {
            const Pointer one = pointer_at(clause, at, typed);
            if (one.way != 0 && one.rank >= best.rank && !has_phrase(clause, "never_a_hint")) {
                best = {one.rank == best.rank && one.way != best.way ? 0 : one.way, one.rank};
            }
        }
        start = end;
    }
    if (best.rank == Rank::none) {
        best = {static_cast<int>(has_sign(sentence, "small_signs")) -
                    static_cast<int>(has_sign(sentence, "large_signs")),
                Rank::unclear};
    }
    if (best.way == 0 || has_phrase(words, "both_ways")) {
        return {};
    }
    return {best.way, best.rank == Rank::unclear ? Strength::weak : Strength::sure};
}

int way_of_hint(const std::string& reply, const std::string& typed) {
    for (const std::string& sentence : sentences_of(reply)) {
        if (const int way = hint_in(sentence, typed).way; way != 0) {
            return way;
        }
    }
    return 0;
}

int narrowing_in(const std::string& reply, const std::string& typed) {
    static const RE2 range(R"((\d{1,9}) ?(?:and|to|-|~|,|\.\.+) ?(\d{1,9}))");
    const double guess = parse_number(typed).value_or(-1);
    re2::StringPiece rest(reply);
    for (double low = 0, high = 0; RE2::FindAndConsume(&rest, range, &low, &high);) {
        if (low < high && (low == guess || low == guess + 1)) {
            return 1;
        }
        if (low < high && (high == guess || high == guess - 1)) {
            return -1;
        }
    }
    return 0;
}

}  // namespace grader::check::conversation
