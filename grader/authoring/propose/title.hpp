#pragma once

#include <set>

#include "grader/base/lists.hpp"

namespace grader::authoring::proposing {

/// What a text or some code is about: the stems of its words, its numbers, and sides of numbers
/// such as "<40".
using Terms = std::set<std::string>;

std::string stem(const std::string& word);

/// The words of a text or a name that say something, in lower case.
Strings telling_words(const std::string& text);

Terms terms_of(const std::string& text);

/// A number's terms, with the percentage that it may stand for.
Terms terms_of(double number);

/// Other words for this one.
Strings kin_of(const std::string& word);

/// A line of a mark scheme.
class Title {
public:
    explicit Title(const std::string& text, const std::string& section = "");

    const std::string& text() const { return text_; }
    /// Whether it holds a phrase of the word list `about_TOPIC`.
    bool is_about(const std::string& topic) const;
    bool section_is_about(const std::string& topic) const;
    /// Whether it is about one topic before it is about another, if it ever is.
    bool has_first(const std::string& topic, const std::string& other) const;
    bool is_beside(const Title& other) const { return section_ == other.section_; }

    /// 1 if it has the term, a half if it has one akin to it, and otherwise 0.
    double fit(const std::string& term) const;
    /// The sum over the terms.
    double fit(const Terms& terms) const;
    /// The share of a name's words that it has.
    double share_of(const std::string& name) const;
    double section_share_of(const std::string& name) const;
    /// How often it has the commonest of a name's words.
    long times(const std::string& name) const;
    /// Whether it has these very words, in any form, side by side.
    bool quotes(const std::string& words) const;

    /// In order, whether written in figures or in words.
    const std::vector<double>& numbers() const { return numbers_; }
    bool has(double number) const { return std::ranges::count(numbers_, number) > 0; }
    /// The number that stands just before a phrase of the topic.
    std::optional<double> number_before(const std::string& topic) const;
    /// The same for a word: "two cars".
    std::optional<double> count_of(const std::string& word) const;
    /// How many words come before this one; all of them if it is not there.
    std::size_t place_of(const std::string& word) const;

private:
    std::string text_;
    Strings stems_;
    Strings section_;
    Terms terms_;
    Terms kin_;
    std::vector<double> numbers_;
};

}  // namespace grader::authoring::proposing
