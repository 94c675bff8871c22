#pragma once

#include <functional>

#include "grader/check/logic/session.hpp"

namespace grader::check::logic {

/// One line of a comment, or of a text file that came with the program.
struct Remark {
    std::string file;
    int line = 0;
    std::string text;
    bool in_program = true;
};

/// A query that the student quotes, and what follows it.
struct Example {
    enum class Output { none, unclear, shown };

    Remark place;
    std::string query;      ///< Empty for a listing of output that no query introduces.
    bool prompted = false;  ///< It follows `?-`; else it only looks like a goal.
    bool loads = false;     ///< It loads the program, which then runs by itself.
    Output output = Output::none;
    Strings following;
};

/// What a student wrote for people to read.
struct Remarks {
    /// Whether a line reads as one step of the program's output.
    using IsStep = std::function<bool(const std::string&)>;

    Remarks(const language::Sources& sources, const IsStep& is_step);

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
