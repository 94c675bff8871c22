#pragma once

#include "grader/kinds/conversation/judge/workings.hpp"
#include "grader/text/tokens.hpp"

// Pure judges of the values that a program shows.
namespace grader::check::conversation {

/// One number or piece of text that is looked for.
struct Cell {
    std::string text;  ///< As the rubric gives it.
    std::optional<Amount> amount;
    std::vector<text::Tokens> spellings;  ///< Of text: its own, and its synonyms.

    static Cell of(const std::string& text, std::optional<Tolerance> within = {},
                   const text::Vocabulary& vocabulary = {});
    /// The same, with any typo that the program's own wording makes in it.
    Cell as_spelt_in(const Shown& shown) const;
    /// Each place in a line at which it stands as text, in bytes.
    std::vector<std::size_t> places_in(const std::string& line) const;
};
using Cells = std::vector<Cell>;

/// `shows: X`, wherever it stands.
Finding shows_anywhere(const Shown& shown, const Cell& cell);

/// `exactly: TEXT`, with its capitals and punctuation.
Finding shows_exactly(const Shown& shown, const std::string& text);

/// `times: {X: N}`
Finding shows_times(const Shown& shown, const Cell& cell, long times);

/// `never_shows: X`
Finding never_shows(const Shown& shown, const Cell& cell);

/// `never_shows: {LABEL: X}`. With no cell, any number but 0.
Finding never_shows_labelled(const Shown& shown, const Label& label, const Labels& rivals,
                             const std::optional<Cell>& cell);

/// `works_out` for a value with bands: the one that is `due` is shown, and no other.
Finding shows_band(const Shown& shown, const Label& label, const Cells& bands,
                   std::optional<std::size_t> due);

/// `changes: {LABEL: N}`: the value in the last turn, less the one that was shown before it.
Finding changes_by(const std::vector<Shown>& turns, const Label& label, const Labels& rivals,
                   const Amount& change);

/// `shows: {LABEL: X}`. The cell is also taken from `known_line`, which has been found to be the
/// label's.
Finding shows_labelled(const Shown& shown, const Label& label, const Labels& rivals,
                       const Cell& cell, std::optional<std::size_t> known_line = {});

/// `shows: {LABEL: any}`, for a value with no formula.
Finding shows_some_number(const Shown& shown, const Label& label, const Labels& rivals);

/// The last number under the label, or else the words that follow it. Nothing if it is not there.
std::optional<std::string> value_under(const Shown& shown, const Label& label,
                                       const Labels& rivals);

/// `decimals: N`. Amounts are the numbers with a point or a currency, and those in `also`.
Finding amounts_have_decimals(const Shown& shown, int decimals,
                              const std::set<const Figure*>& also);

/// `decimals: {LABEL: N}`
Finding value_has_decimals(const Shown& shown, const Label& label, const Labels& rivals,
                           int decimals);

}  // namespace grader::check::conversation
