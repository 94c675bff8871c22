#pragma once

#include <optional>
#include <span>
#include <vector>

#include "grader/intake/documents/paragraphs.hpp"

// The steps between a document's paragraphs and its mark scheme.
namespace grader::authoring::scheme {

/// A heading, an item or a row, with all that stands under it.
struct Entry {
    enum class Kind { heading, item, row };

    Kind kind = Kind::item;
    std::string title;
    std::optional<double> marks;
    std::string id;
    Strings details;
    std::vector<Entry> children;
    bool is_each = false;   ///< Its marks are for each of its children.
    bool is_level = false;  ///< Its marks are a range, as those of a level are.
};

struct Contents {
    Entry root{Entry::Kind::heading};
    std::vector<double> totals;  ///< Every figure that the document gives as a total.
    Strings notes;
};

Contents contents_of(const intake::Paragraphs& paragraphs);

/// Adds a table's rows under `parent`, if it is a table of marks. `is_expected` where the document
/// has said that marks follow, so that the columns need no headings.
bool add_table(std::span<const intake::Paragraph> rows, bool is_expected, Entry& parent,
               Contents& contents);

/// Takes the example runs out of a document, so that their lines pass for nothing else.
Strings take_examples(intake::Paragraphs& paragraphs);

/// An entry with the marks that its text gives, as in "Loops (3 marks)", and the rest as its
/// title. Where marks are expected, "Loops - 3" and "Loops (30%)" count too.
Entry entry_of(const std::string& text, bool is_expected);

/// The marks in a cell that holds nothing else: "3", "3 pts", "/3", "2-3", "30%".
std::optional<double> marks_in_cell(const std::string& cell);

/// The figure in "Total: 15 marks", "Maximum mark: 25" or "14 marks in total".
std::optional<double> total_in(const std::string& text);

/// "Total", "Subtotal", "Section A total": no line of the scheme.
bool names_a_total(const std::string& title);

/// Whether a text holds an entry of a word list, on whole words.
bool mentions(const std::string& text, const std::string& list);

}  // namespace grader::authoring::scheme
