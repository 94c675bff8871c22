#pragma once

#include <string>
#include <vector>

#include "grader/program/variant.hpp"

namespace grader::mend {

constexpr std::size_t largest_mended_file = 64'000;

/// One line that was put right, in a copy.
struct Mend {
    std::string kind;  ///< One of `slip_kinds`; repeats of one slip share it.
    std::string file;
    int line = 0;
    std::string before;
    std::string after;        ///< Empty if the mend is not a change to this line alone.
    std::string explanation;  ///< For a beginner. `Backticks` surround code.
    bool syntax = false;      ///< The program did not build with it.
    bool header = false;      ///< It is of syntax, in a subprogram's header.
    bool branch = false;      ///< It is of meaning, in the test of an `if`.
};

struct Mended {
    program::Variant copy;         ///< Every line keeps its number.
    program::Variant first_built;  ///< With only the slips of syntax mended.
    Strings watched_names;
    /// In the order of the text. With none, `copy` is the answer as it was: sound, or past mending.
    std::vector<Mend> mends;

    /// Each kind once, in the order of the text.
    Strings kinds() const;
    /// How many lines kept the program from building.
    int faulty_lines() const;
    /// Tells the student of one kind of slip.
    std::string told(const std::string& kind) const;

    /// `copy` without the good of one kind of mend. A slip that compiled is put back, and a line
    /// that did not is knocked out. A strict compiler may, rarely, refuse the result.
    program::Variant without(const std::string& kind) const;

    /// Copies that show which mark one kind of slip bears on, in the order to try: `without`, and
    /// after a slip of syntax, `copy` with one nearby statement knocked out instead.
    std::vector<program::Variant> knock_outs(const std::string& kind) const;

    /// `copy` with a slip's line doing its job wrongly: it stores a wrong number, or its `if`
    /// always holds. Any other line is unchanged.
    program::Variant spoiled(const Mend& slip) const;
};

/// Mends slips of syntax, each confirmed by the language's own compiler, and then slips that
/// compile but plainly miss their meaning. `watched_names` are the variables, as the student spells
/// them, that must not be changed on local copies. A language with no `repairs()` is not mended.
Mended mend(const program::Variant& answer, const Strings& watched_names);

/// Mends the line at which the compiler stops, again and again. False if the copy never builds.
bool mend_syntax(Mended& mended);

}  // namespace grader::mend
