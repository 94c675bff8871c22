#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/result/unknown.hpp"

namespace grader {

/// One piece of a conversation: a line that was typed (without its end), or what was printed.
struct Utterance {
    bool typed = false;
    std::string text;

    bool operator==(const Utterance&) const = default;
};

struct SourceLine {
    std::string file;
    int number = 0;  ///< From 1.
    std::string text;

    bool operator==(const SourceLine&) const = default;
};

/// A small change to a line that makes a failing check pass.
struct Repair {
    SourceLine line;
    std::string hint;    ///< What kind of thing is wrong there, without the cure.
    std::string before;  ///< The lines that it changes, and what they become.
    std::string after;
    bool is_for_student = false;  ///< Otherwise only the teacher sees `before` and `after`.

    bool operator==(const Repair&) const = default;
};

/// Why the grader cannot tell, where that changes what is done next.
enum class Unsure {
    unclear,
    lack,      ///< This machine lacks something that the program uses, so marking again tries anew.
    question,  ///< The rubric asks the teacher. The message is then not for the student.
    second_look,  ///< The answer's other findings put this one in doubt.
    decided,      ///< It could not, but the rubric holds the teacher's decision on such an answer.
};

/// Why a verdict was given. Any part may be empty. All of it is valid UTF-8 of modest size, and
/// all of it may hold a student's text.
struct Evidence {
    std::string message;                  ///< To the student. `Backticks` surround code.
    std::vector<Utterance> conversation;  ///< Up to and including the turn that was judged.
    std::string expected;
    std::string seen;
    std::optional<SourceLine> source;
    std::string report;  ///< The compiler's or the runtime's own words, shortened.
    Unsure doubt = Unsure::unclear;
    bool tells_expected = false;    ///< The message says what `expected` does.
    std::vector<Repair> repairs;    ///< Together they earn the criterion.
    std::string working;            ///< How a part mark was reached.
    std::vector<Unknown> unknowns;  ///< Of a doubt: what the rubric could learn to settle it.

    bool operator==(const Evidence&) const = default;
};

}  // namespace grader
