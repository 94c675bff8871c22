#pragma once

#include <vector>

#include "grader/base/file.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

/// One line of a document, whatever it was written with.
struct Paragraph {
    enum class Kind { blank, prose, heading, item, row, code };

    Kind kind = Kind::blank;
    std::string text;      ///< Without its bullet or its emphasis. Code keeps its backticks.
    int depth = 0;         ///< A heading's level, from 1; for an item, more if it is further in.
    Strings cells;         ///< Of a row. A merged cell's text is in the first of its places.
    std::string label;     ///< An item's own number or letter, without brackets or stop.
    std::string as_typed;  ///< The whole line, for one that turns out to be a program's output.
};

using Paragraphs = std::vector<Paragraph>;

/// Reads plain text, Markdown, HTML, Word, OpenDocument, a workbook or CSV. A file's name matters
/// only for CSV. Throws Refusal, with the cure, for anything else.
Paragraphs read_paragraphs(const File& document);

/// The rows of a text, read as CSV whatever its name. Throws Refusal.
Paragraphs paragraphs_of_csv(const File& document);

/// Plain text or Markdown, with any HTML tables in it.
Paragraphs paragraphs_of_text(const std::string& text);

/// One line of plain text, which may start with a bullet.
Paragraph paragraph_of_line(const std::string& line);

/// HTML, or the XML that holds the body of a Word or OpenDocument file; empty if it is damaged.
Paragraphs paragraphs_of_markup(const std::string& markup, bool is_html);

}  // namespace grader::intake
