#pragma once

#include "grader/check/context.hpp"
#include "grader/text/groups.hpp"
#include "grader/text/phrases.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// Something that a program's output can state, in whatever words.
struct Fact {
    enum class Kind { message, list, number };
    Kind kind = Kind::message;
    std::string name;
    std::string example;            ///< The first wording as it was written, for feedback.
    std::vector<Strings> wordings;  ///< Of the message, or of the list's or the number's label.
    std::vector<Strings> doubtful;  ///< Wordings that only a teacher can judge.
    Strings items;                  ///< What a list may hold.
};

/// The rubric's `synonyms` and `facts`.
struct Facts {
    text::Vocabulary vocabulary;
    std::vector<Fact> all;

    /// Whether one line states a message.
    text::Likeness says(const Fact& message, const std::string& line) const;
    /// The best of any of these lines.
    text::Likeness says(const Fact& message, const Strings& lines) const;
    /// The line of a text that comes nearest to stating it; empty if none is near.
    std::string nearest_line(const Fact& message, const std::string& text) const;
    bool says_any_message(const std::string& line) const;

    /// The labels in these lines, each with the list's items or the numbers that go with it.
    text::Groups groups(const Fact& fact, const Strings& lines) const;
    /// The list's item, or the number, that a word stands for.
    text::ItemOf items_of(const Fact& fact) const;
    /// Whether the rubric gives this label to this fact.
    bool labels(const Fact& fact, const Strings& label) const;
    /// Whether it ends in a heading and then only items, as "Left: tea, jam" does. That is no
    /// message.
    bool is_a_list(const std::string& line) const;
    /// Whether the line holds the label of any list or number.
    bool has_a_label(const std::string& line) const;
    /// The items under one of the fact's own labels; nothing if there is no such label.
    std::optional<std::set<text::Items>> readings(const Fact& fact, const Strings& lines) const;
};

void read_synonyms(const yaml::Value& value, Context& context);
void read_facts(const yaml::Value& value, Context& context);

/// The rubric's, or else none.
const Facts& facts_of(const Context& context);

/// The fact that `name` names, which must be a message, or must not. Null after a fault.
const Fact* read_fact_name(const std::string& name, const yaml::Value& where,
                           const Context& context, std::optional<bool> is_message);

/// "a, b and c", or "nothing".
std::string items_in_words(const text::Items& items);

}  // namespace grader::check
