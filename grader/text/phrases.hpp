#pragma once

#include <map>
#include <set>

#include "grader/base/text.hpp"

namespace grader::text {

/// `near` is a miss that could change the meaning, such as "at" for "ate".
enum class Likeness { no, near, yes };

/// The folded words and numbers of a text, without articles.
Strings words_of(std::string_view text);

/// One of those, with what the text around it does to its meaning.
struct Word {
    std::string text;
    bool denies = false;  ///< The next two words of its clause.
    bool starts_clause = false;
};
using Words = std::vector<Word>;

Words read_words(std::string_view text);

/// Finds a rubric's words in a student's own: under other names, and with small typos.
class Vocabulary {
public:
    void add_synonyms(const std::string& word, const Strings& others);
    /// Notes words that the rubric uses, so that none is taken for a typo of another.
    void add_known(const Strings& words);

    /// The word, and then its synonyms.
    Strings forms_of(const std::string& word) const;

    Likeness like(const std::string& written, const std::string& wanted) const;

    /// Whether the words of `phrase` stand in order in `written`, with at most `gap` others
    /// between neighbours, and no "not" about them.
    Likeness holds(const Words& written, const Strings& phrase, std::size_t gap) const;
    Likeness holds(const Strings& written, const Strings& phrase, std::size_t gap) const;

private:
    Likeness holds_from(const Words& written, std::size_t at, const Strings& phrase,
                        std::size_t index, std::size_t gap, bool may_be_near) const;

    std::map<std::string, Strings> synonyms_;
    std::set<std::string> known_;
};

/// How surely the text holds the phrase: 0 for not at all, 1 with a typo, 2 as it is or with
/// another ending, such as a plural's.
int mentions(const std::string& text, const std::string& phrase, const Vocabulary& vocabulary);

}  // namespace grader::text
