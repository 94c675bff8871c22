#include "grader/text/phrases.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/base/memo.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

/// "Minimum" and "maximum", "correct" and "incorrect": two changes at the start make another word.
bool differ_in_prefix(const std::string& one, const std::string& other) {
    const auto [own, others] =
        std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend());
    return one.rend() - own <= 3 && other.rend() - others <= 3 && edit_distance(one, other) >= 2;
}

bool sound_alike(const std::string& one, const std::string& other) {
    static const auto alike = [] {
        std::map<std::string, Strings> all;
        for (const std::string& entry : word_list("homophones")) {
            const Strings words = split(entry, ' ');
            for (const std::string& word : words) {
                append(all[word], words);
            }
        }
        return all;
    }();
    const auto found = alike.find(one);
    return found != alike.end() && is_among(other, found->second);
}

bool is_plural_of(const std::string& written, const std::string& word) {
    return written.size() == word.size() + 1 && written.back() == 's' && written.starts_with(word);
}

Likeness likeness_of_spelling(const std::string& written, const std::string& wanted) {
    if (is_plural_of(written, wanted)) {
        return Likeness::yes;
    }
    const std::size_t allowed = wanted.size() >= 7 ? 2 : 1;
    if (wanted.size() < 3 || written.size() > wanted.size() + allowed ||
        written.size() + allowed < wanted.size() || edit_distance(written, wanted) > allowed ||
        parse_number(wanted) || differ_in_prefix(written, wanted)) {
        return Likeness::no;
    }
    // A short word is one letter away from many real ones, unless its letters are only swapped.
    const bool plain_typo = wanted.size() > 3 || std::ranges::is_permutation(written, wanted);
    return plain_typo && written[0] == wanted[0] ? Likeness::yes : Likeness::near;
}

bool is_form_of(const std::string& longer, const std::string& stem) {
    if (stem.size() < 3 || longer.size() <= stem.size()) {
        return false;
    }
    const std::string_view root(stem.data(), stem.size() - (stem.ends_with('e') ? 1 : 0));
    return (longer.starts_with(stem) && is_listed(longer.substr(stem.size()), "word_endings")) ||
           (longer.starts_with(root) && longer.substr(root.size()) == "ing");
}

int likeness_of(const std::string& written, const std::string& wanted,
                const Vocabulary& vocabulary) {
    if (std::ranges::any_of(vocabulary.forms_of(wanted), [&](const std::string& form) {
            return written == form || is_form_of(written, form) || is_form_of(form, written);
        })) {
        return 2;
    }
    // A short word is one letter from too many others: "quit" and "quiz".
    return wanted.size() > 4 && vocabulary.like(written, wanted) == Likeness::yes ? 1 : 0;
}

/// Its words, or its symbols if it has none.
Strings terms_of(const std::string& text, bool with_symbols) {
    Strings terms = with_symbols ? Strings{} : words_of(text);
    for (const Token& token : with_symbols ? reduce(text) : Tokens{}) {
        terms.push_back(token.text);
    }
    return terms;
}

Words words_and_denials(std::string_view text) {
    Words words;
    const Tokens tokens = reduce(text);
    const auto follows_a_stop = [&](std::size_t at) {
        return at == 0 || at == tokens.size() || tokens[at - 1].kind == Token::Kind::symbol ||
               text.find_first_of(".,;:!?\n", tokens[at - 1].end) < tokens[at].begin;
    };
    bool starts_clause = true;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string& word = tokens[at].text;
        starts_clause = starts_clause || follows_a_stop(at);
        if (tokens[at].kind == Token::Kind::symbol || is_listed(word, "articles")) {
            continue;
        }
        // "No drink" denies a drink; "No, a drink" and "Oh no" do not.
        const bool none_of = word == "no" && !follows_a_stop(at + 1) &&
                             !is_listed(tokens[at + 1].text, "articles") &&
                             (at == 0 || !is_listed(tokens[at - 1].text, "exclamations"));
        starts_clause = starts_clause || is_listed(word, "clause_starts");
        words.push_back(
            {word, none_of || is_listed(word, "denials"), std::exchange(starts_clause, false)});
    }
    return words;
}

}  // namespace

Words read_words(std::string_view text) {
    thread_local Memo<Words> memo;
    return memo.of(text, [&] { return words_and_denials(text); });
}

Strings words_of(std::string_view text) {
    // One prompt is searched for many phrases, at every turn of every run.
    thread_local Memo<Strings> memo;
    return memo.of(text, [&] {
        Strings words;
        for (Token& token : reduce(text)) {
            if (token.kind != Token::Kind::symbol && !is_listed(token.text, "articles")) {
                words.push_back(std::move(token.text));
            }
        }
        return words;
    });
}

void Vocabulary::add_synonyms(const std::string& word, const Strings& others) {
    Strings& list = synonyms_[word];
    list.insert(list.end(), others.begin(), others.end());
    add_known(forms_of(word));
}

void Vocabulary::add_known(const Strings& words) {
    known_.insert(words.begin(), words.end());
}

Strings Vocabulary::forms_of(const std::string& word) const {
    Strings forms{word};
    if (const auto found = synonyms_.find(word); found != synonyms_.end()) {
        forms.insert(forms.end(), found->second.begin(), found->second.end());
    }
    return forms;
}

Likeness Vocabulary::like(const std::string& written, const std::string& wanted) const {
    static const Strings none;
    const auto found = synonyms_.find(wanted);
    const Strings& synonyms = found == synonyms_.end() ? none : found->second;
    if (written == wanted || is_among(written, synonyms) ||
        (std::abs(std::ssize(written) - std::ssize(wanted)) <= 2 && written[0] == wanted[0] &&
         sound_alike(written, wanted))) {
        return Likeness::yes;
    }
    if (known_.contains(written)) {
        return Likeness::no;
    }
    // A typo of a synonym is two steps from the word, so only a long one counts.
    Likeness best = likeness_of_spelling(written, wanted);
    for (const std::string& form : synonyms) {
        if (is_plural_of(written, form) ||
            (form.size() > 5 && likeness_of_spelling(written, form) == Likeness::yes)) {
            best = Likeness::yes;
        }
    }
    return best;
}

Likeness Vocabulary::holds_from(const Words& written, std::size_t at, const Strings& phrase,
                                std::size_t index, std::size_t gap, bool may_be_near) const {
    const Likeness here = like(written[at].text, phrase[index]);
    if (here == Likeness::no || (here == Likeness::near && !may_be_near)) {
        return Likeness::no;
    }
    if (index + 1 == phrase.size()) {
        return here;
    }
    Likeness rest = Likeness::no;
    for (std::size_t next = at + 1; next < std::min(written.size(), at + gap + 2); ++next) {
        rest = std::max(rest, holds_from(written, next, phrase, index + 1, gap,
                                         may_be_near && here == Likeness::yes));
        if (rest == Likeness::yes || written[next].denies) {
            break;
        }
    }
    return std::min(here, rest);
}

Likeness Vocabulary::holds(const Strings& written, const Strings& phrase, std::size_t gap) const {
    Words words;
    for (const std::string& word : written) {
        words.push_back({word, is_listed(word, "denials")});
    }
    return holds(words, phrase, gap);
}

Likeness Vocabulary::holds(const Words& written, const Strings& phrase, std::size_t gap) const {
    Likeness best = Likeness::no;
    for (std::size_t at = 0; at < written.size() && !phrase.empty() && best != Likeness::yes;
         ++at) {
        const bool denied = at > 0 && !written[at].starts_clause &&
                            (written[at - 1].denies ||
                             (at > 1 && !written[at - 1].starts_clause && written[at - 2].denies));
        if (!denied) {
            best = std::max(best, holds_from(written, at, phrase, 0, gap, phrase.size() > 2));
        }
    }
    return best;
}

int mentions(const std::string& text, const std::string& phrase, const Vocabulary& vocabulary) {
    const bool with_symbols = words_of(phrase).empty();
    const Strings wanted = terms_of(phrase, with_symbols);
    const Strings written = terms_of(text, with_symbols);
    int best = 0;
    for (std::size_t at = 0; !wanted.empty() && at + wanted.size() <= written.size(); ++at) {
        int here = 2;
        for (std::size_t index = 0; index < wanted.size() && here > 0; ++index) {
            here = std::min(here, likeness_of(written[at + index], wanted[index], vocabulary));
        }
        best = std::max(best, here);
    }
    return best;
}

}  // namespace grader::text
