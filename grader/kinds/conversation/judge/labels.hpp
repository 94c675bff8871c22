#pragma once

#include "grader/kinds/conversation/judge/shown.hpp"
#include "grader/text/phrases.hpp"

namespace grader::check::conversation {

/// The words by which a program may name a value.
class Label {
public:
    Label() = default;
    /// With no `wordings`, the name is the only one.
    Label(const std::string& name, const Strings& wordings, const text::Vocabulary& vocabulary);

    /// Gives up the kin that are another value's own words.
    void yield_to(const Label& other);

    const std::string& name() const { return name_; }
    /// "the highest score", for messages.
    std::string described() const;
    /// The words, among these, of its longest wording; none if it is not there.
    std::set<std::string> found_in(const Strings& words) const;
    /// Whether it is a percentage, for which a `%` is label enough.
    bool is_a_share() const;
    /// Labels that it must not be taken for, as "lowest" is to "highest".
    std::vector<Label> opposites() const;

private:
    using Forms = Strings;  ///< Of one word.
    std::string name_;
    std::vector<std::vector<Forms>> wordings_;
    Strings own_words_;  ///< As the rubric gives them.
};

using Labels = std::vector<Label>;

/// Whom a figure belongs to, as one label sees it.
enum class Owner {
    nobody,
    rival,
    shared,  ///< The label is on its line, but so is another, or it stands with another number.
    own,
};

/// One for each of the figures shown. `rivals` may hold the label itself.
std::vector<Owner> owners_of(const Shown& shown, const Label& label, const Labels& rivals);

/// The same word, but for an ending or, in a long one, a typo.
bool is_same_word(const std::string& written, const std::string& wanted);

}  // namespace grader::check::conversation
