#include "grader/text/phrases.hpp"

#include <algorithm>

#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::text {
namespace {

bool denies(const std::string& word) {
    return is_listed(word, "denials");
}

Likeness likeness_of_spelling(const std::string& written, const std::string& wanted) {
    if (written == wanted + "s") {
        return Likeness::yes;
    }
    const std::size_t allowed = wanted.size() >= 7 ? 2 : 1;
    if (wanted.size() < 3 || parse_number(wanted) || written.size() > wanted.size() + allowed ||
        written.size() + allowed < wanted.size() || edit_distance(written, wanted) > allowed) {
        return Likeness::no;
    }
    // A short word is one slip away from many real ones, unless its letters are only swapped.
    const bool plain_typo = wanted.size() > 3 || std::ranges::is_permutation(written, wanted);
    return plain_typo && written[0] == wanted[0] ? Likeness::yes : Likeness::near;
}

}  // namespace

Strings words_of(std::string_view text) {
    Strings words;
    for (Token& token : reduce(text)) {
        if (token.kind != Token::Kind::symbol && !is_listed(token.text, "articles")) {
            words.push_back(std::move(token.text));
        }
    }
    return words;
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
    const Strings forms = forms_of(wanted);
    if (std::ranges::find(forms, written) != forms.end()) {
        return Likeness::yes;
    }
    if (known_.contains(written)) {
        return Likeness::no;
    }
    // A typo of a synonym is two steps from the word, so only a long one counts.
    Likeness best = likeness_of_spelling(written, wanted);
    for (const std::string& form : forms) {
        if (written == form + "s" ||
            (form.size() > 5 && likeness_of_spelling(written, form) == Likeness::yes)) {
            best = Likeness::yes;
        }
    }
    return best;
}

Likeness Vocabulary::holds_from(const Strings& written, std::size_t at, const Strings& phrase,
                                std::size_t index, std::size_t gap, bool may_be_near) const {
    const Likeness here = like(written[at], phrase[index]);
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
        if (rest == Likeness::yes || denies(written[next])) {
            break;
        }
    }
    return std::min(here, rest);
}

Likeness Vocabulary::holds(const Strings& written, const Strings& phrase, std::size_t gap) const {
    Likeness best = Likeness::no;
    for (std::size_t at = 0; at < written.size() && !phrase.empty() && best != Likeness::yes;
         ++at) {
        const bool denied =
            (at > 0 && denies(written[at - 1])) || (at > 1 && denies(written[at - 2]));
        if (!denied) {
            best = std::max(best, holds_from(written, at, phrase, 0, gap, phrase.size() > 2));
        }
    }
    return best;
}

}  // namespace grader::text
