#pragma once

#include "grader/base/file.hpp"
#include "grader/base/text.hpp"
#include "grader/program/repair/flaw.hpp"

namespace grader::repair {

/// Code that is often written in place of other code. The pattern is RE2's, and sees a subprogram
/// or a file.
struct Confusion {
    std::string pattern;
    std::string replacement;
    Flaw flaw;
};

/// How a program is made to act as any one of many edited copies.
struct SwitchCode {
    std::string opening;  ///< Goes before the file's text.
    std::string closing;  ///< Goes after it.
    Files helpers;
    Strings flags;
    /// Whole-number variables that a harness can set, and their class or module. The first starts
    /// as GRADER_EDIT says, or else `../grader/edit.txt` if `reads_file`.
    std::string owner;
    std::string chosen = "chosen";
    std::string steps = "steps";
    bool reads_file = false;
    std::string step = "step";  ///< A function that uses up a step, and is true or does not return.
    std::string each;  ///< One that does so for each item, if a loop can add to what it goes over.
    long steps_in_call = 200'000;
};

/// What a search for a repair must be told of a language. As it stands, it is for one with braces.
struct Idioms {
    std::string ending = ";";
    std::string guard = "if (TEST) ";  ///< Before a statement, on its line.
    std::string negation = "!(TEST)";
    std::string otherwise = "else ";  ///< Joins an `if` to the one before it.
    std::string both = "&&";
    std::string own_field = "this.";  ///< Before a field's name, where a parameter hides it.
    std::string unknown_name;  ///< A pattern that takes it from the report of a script's crash.
    /// By a pattern for a type, the test that NAME holds nothing.
    std::vector<std::pair<std::string, std::string>> emptiness;
    Strings plain_results{"0", "1"};  ///< What a function often gives for its smallest input.
    Strings long_quotes;       ///< Those whose text may span lines, where indentation counts.
    bool checks_flow = false;  ///< Its compiler refuses unreachable code, or a missing `return`.
    std::vector<Confusion> confusions;
    SwitchCode switching;

    // What things count for, in tries. One try is about a millisecond's work.
    double tries = 5000;  ///< That one answer gets.
    double build_cost = 700;
    double run_cost = 60;
    double call_cost = 0.02;
    double edit_cost = 0.5;  ///< Of building one more edit into a shared build.
    std::string slow_start;  ///< A pattern for code that makes each run cost `slow_run_cost`.
    double slow_run_cost = 0;
    std::string runaway;  ///< A pattern for the report of a call that used up its steps or depth.
    double runaway_cost = 0;
};

/// Two names that are each written for the other.
std::vector<Confusion> confused_names(
    const std::vector<std::pair<std::string, std::string>>& pairs);
/// Those of the languages with `int`, `double` and casts. `wide` is a larger whole-number type.
std::vector<Confusion> typed_confusions(const std::string& wide);

}  // namespace grader::repair
