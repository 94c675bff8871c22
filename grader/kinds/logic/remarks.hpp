#pragma once

#include "grader/check/finding.hpp"
#include "grader/kinds/logic/examples.hpp"
#include "grader/languages/language.hpp"

namespace grader::check::logic {

/// What a student wrote for people to read.
struct Remarks {
    Remarks(const languages::Sources& sources, const IsStep& is_step);

    std::vector<Remark> lines;
    std::vector<Example> examples;
    std::vector<Remark> prose;  ///< The lines that are neither examples, code nor a title page.
    Strings documents;          ///< Pictures and other files that only a person can read.

    /// For review with the text beside it, or lost if there is none. Comments count only in
    /// `programs`; a line that has no words but those in `headings` explains nothing.
    Finding explanation(const Strings& programs, const Strings& headings) const;

    /// The verdict on the examples with these indices.
    Finding example(const std::vector<std::size_t>& indices, const std::string& of_what) const;
};

/// The words and numbers of a name or a line, in lower case: `solveDFS_2` is solve, dfs and 2.
Strings words_in(std::string_view text);

}  // namespace grader::check::logic
