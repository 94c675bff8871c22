#pragma once

#include "grader/authoring/propose/idea.hpp"
#include "grader/authoring/propose/talk/formulas.hpp"
#include "grader/text/prompts.hpp"

// What was learnt by talking to a model answer, as plain data.
namespace grader::authoring::proposing {

/// What the program printed up to a question, or to its end.
struct Stop {
    std::string text;
    Taken taken;
    std::optional<std::size_t> reading;
    std::size_t draws = 0;
    std::size_t first_draws = 0;  ///< Of those, the ones up to the first pause that follows any.
    text::Question question;
    text::Prompt prompt;
    std::string wording;  ///< Of the question.

    /// Its lines, without the question and its menu.
    Strings said() const;
};

struct Run {
    enum class Ending { waiting, ended, crashed };

    Strings chance;
    std::vector<Stop> stops;  ///< One more than there are typed lines.
    Strings typed;
    Ending ending = Ending::waiting;
    std::string mishap;
    std::string channel;

    bool is_over() const { return ending == Ending::ended; }
};

struct Input {
    enum class Kind { number, choice, text };
    struct Choice {
        std::string name;
        std::string typed;
    };

    std::string name;
    std::string variable;
    Strings asked;
    /// Each question by which it is asked for: its wording, and the reading that takes the answer.
    std::vector<std::pair<std::string, std::optional<std::size_t>>> questions;
    Strings route;  ///< What is typed to come to it.
    Kind kind = Kind::text;
    std::vector<Choice> choices;
    Strings usually;             ///< As typed, in turn.
    Strings good;                ///< Values that it takes; numbers are in order.
    std::vector<Strings> sorts;  ///< The same, by what the program then does.
    std::string ender;           ///< The one of them that ends a round of asking for it, if any.
    bool repeats = false;
    bool is_menu = false;
    bool is_optional = false;
    bool is_aside = false;  ///< "Again?", which a rubric answers by having another step.
    bool takes_fractions = false;
    bool ignores_case = false;

    Strings edges;         ///< Good values that a validation may wrongly refuse.
    Strings bad;           ///< Those just outside them.
    std::string bad_text;  ///< A word that it refuses in place of a number.
    bool refuses_blank = false;
    bool asks_again = true;
    bool complains = false;

    /// A typed line as a rubric gives it: "tea" for "1".
    std::string value_of(const std::string& typed) const;
    /// Whether it is a number that lies within the limits that were found.
    bool takes(double number) const;
    bool validates() const { return !bad.empty() || !bad_text.empty() || refuses_blank; }
};

/// What one place in the code can draw.
struct Pool {
    long low = 0;
    long high = 0;
    Strings items;  ///< In place of a range.
};

/// A number in the output.
struct Sight {
    std::string value;  ///< The name of what it is.
    std::string label;  ///< The one or two words that stand nearest.
    std::string text;
    double number = 0;
    int decimals = 0;
    std::size_t line = 0;
    std::size_t place = 0;
    Strings words;                 ///< All that go with it.
    std::set<std::size_t> echoes;  ///< The typed lines that it equals.
    bool is_draw = false;
};

/// A conversation up to some point, and what the program said last: all of its output if it asks
/// for each thing once, and otherwise its latest round.
struct Scene {
    Strings chance;
    std::vector<std::pair<std::size_t, std::string>> typed;  ///< By input.
    Strings spare;  ///< More values for the last input, if the program ended before them.
    Strings lines;
    std::vector<Sight> sights;
    Taken taken;
    Taken all_taken;
    bool is_over = false;
    std::optional<std::size_t> before;  ///< The scene of the round before.

    const Sight* sight_of(const std::string& value) const;
    bool says(const std::string& wording) const;
};

/// Something that the program works out and shows.
struct Value {
    std::string name;
    Terms terms;
    std::string variable;           ///< The one that is printed, if that is known.
    std::set<std::string> sources;  ///< The other variables that it is worked out from.
    Strings labels;                 ///< The words that it is shown with.
    bool is_result = false;         ///< It varies, and is not just what was typed or drawn.
    bool is_carried = false;        ///< Its variable is worked out from what it was before.
};

struct Talk {
    /// An entry of the rubric's `values`, with a formula.
    struct Sum {
        std::string name;
        std::string value;  ///< Empty if the model does not show it.
        Term::Pointer term;
    };

    std::vector<Pool> pools;
    Strings chance;  ///< The usual draws.
    std::vector<Input> inputs;
    std::vector<Scene> scenes;    ///< The first is with the usual values.
    std::vector<Scene> openings;  ///< All that it shows before the first line is typed, by draw.
    std::vector<Value> values;
    std::vector<Sum> sums;  ///< In the order in which they are worked out.

    /// Whether what is asked for at this place of a run starts a round.
    bool starts_round(const std::vector<std::size_t>& asked, std::size_t at) const;
    const Value* value_called(const std::string& name) const;
    /// A value's name in the rubric, where it cannot be an input's.
    std::string key_of(const std::string& value) const;
};

}  // namespace grader::authoring::proposing
