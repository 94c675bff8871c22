#pragma once

#include <vector>

#include "grader/base/file.hpp"
#include "grader/base/text.hpp"

namespace grader::authoring {

constexpr std::size_t largest_scheme = std::size_t{32} << 20U;

/// What a teacher's document says is worth marks.
struct MarkScheme {
    struct Line {
        std::string id;  ///< The document's own, or one that is made up; unique.
        std::string title;
        double marks = 0;
        std::string details;  ///< What else the document says of it.
    };
    struct Section {
        std::string id;
        std::string title;
        std::vector<Line> lines;
    };

    std::string title;  ///< Empty if the document has none.
    std::vector<Section> sections;
    Strings examples;  ///< Runs of the program, as the document shows them.
    Strings notes;     ///< What was assumed or left out, for the teacher to check.

    double total() const;
    std::size_t line_count() const;
    /// "25 marks, on 9 lines in 3 sections"
    std::string summary() const;
};

/// A title's first words, as an id for its rubric.
std::string id_from(const std::string& title);

/// Reads a table or a worksheet, from a file or from pasted text. Throws intake::Refusal, with the
/// cure, if it holds no marks.
MarkScheme read_mark_scheme(const File& document);

}  // namespace grader::authoring
