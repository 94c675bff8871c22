#pragma once

#include "grader/kinds/logic/session.hpp"
#include "grader/syntax/names.hpp"

namespace grader::check::logic {

using languages::Example;
using languages::Remark;
using syntax::words_of_name;

/// What a student wrote for people to read.
struct Remarks {
    Remarks(const Answer& subject, const languages::IsPathLine& is_path_line);

    const Answer& answer;
    std::vector<Remark> lines;
    std::vector<Example> examples;
    std::vector<Remark> prose;  ///< The lines that are neither examples, code nor a title page.
    Strings documents;          ///< Pictures and other files that only a person can read.

    /// For review with the text beside it, or lost if there is none. Comments count only in
    /// `programs`; a line that has no words but those in `headings` explains nothing.
    Finding explanation(const Strings& programs, Strings headings) const;

    /// The verdict on the examples with these indices.
    Finding example(const std::vector<std::size_t>& indices, const std::string& of_what) const;
};

}  // namespace grader::check::logic
