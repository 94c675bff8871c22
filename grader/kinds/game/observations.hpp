#pragma once

#include "grader/check/finding.hpp"
#include "grader/kinds/game/rules/rules.hpp"
#include "grader/languages/call/value.hpp"

/// What was seen of one answer as a game, as plain data. `observe/` fills it by reading and
/// running the answer, and `judge/` turns it into findings.
namespace grader::check::game {

using languages::Value;
using Values = std::vector<Value>;

bool is_true(const std::optional<Value>& value);
bool is_false(const std::optional<Value>& value);
/// As source code has it: `3`, `true`, `"left"`; or "nothing".
std::string spelled(const std::optional<Value>& value);

enum class Ending { asks, stops, crashes, runs_on };

/// All that a program does between one choice and the next.
struct GameTurn {
    enum class How {
        played,   ///< By choices alone, from the start.
        set,      ///< The variables were set to the move's `from`, and then its choice was made.
        held,     ///< After a move, the variables were held at `after`.
        opening,  ///< They were held at `after` from the start, and nothing was chosen.
        called,   ///< They were held at `after`, and a subprogram was called.
    };
    struct Call {
        std::string subprogram;
        std::optional<Value> result;  ///< Nothing if no `return` was seen.
        std::size_t readings = 0;     ///< How many of the turn's `readings` came before it.
    };

    How how = How::played;
    const Move* move = nullptr;  ///< For the first two.
    Strings path;                ///< The choices that were made.
    Strings typed;               ///< For the last of them; nothing if its menu did not offer it.
    Driven driven = Driven::as_meant;

    std::string text;
    Ending ending = Ending::stops;
    bool offers_another_game = false;
    std::optional<Finding> mishap;  ///< If it crashes or runs on.
    std::vector<Utterance> conversation;

    std::vector<Values> readings;  ///< Its variables before the choice, and after each change.
    std::vector<Call> calls;
    std::vector<State> trace;    ///< The readings in the game's terms, if they can be put so.
    std::optional<State> after;  ///< Nothing if it cannot be told.

    bool moved() const { return move != nullptr && after && *after != move->from; }
    bool passed_through(const State& state) const;
    /// The last call of this subprogram that was made in the state `after`; null if none was.
    const Call* call_after(const std::string& subprogram) const;
};

/// What the source alone says of a game. For a ready executable, anything may be there.
struct Code {
    struct Variable {
        std::string name;  ///< As the student writes it.
        std::optional<SourceLine> line;
        std::optional<Value> start;
        std::map<long, std::string>
            spellings;  ///< Of the game's values, where the student's differ.
    };
    struct String {
        std::string text;
        bool beside_signal = false;  ///< Its branch also sets a flag, breaks, returns or exits.
    };
    struct Subprogram {
        std::string name;
        std::optional<SourceLine> line;
        long parameters = 0;
        bool is_called = true;
        bool only_outside_loop = false;  ///< No call of it is in the loop that reads the input.
        bool result_is_used = false;
        bool prints = true;
        bool has_return = false;
        bool returns_true_and_false = false;
        long calls = 0;                        ///< The places that call it.
        std::optional<SourceLine> named_only;  ///< Where it is named without brackets.
        bool was_mended = false;               ///< They were added, in the copy that was played.
    };

    bool is_readable = false;
    Proof absence = Proof::search({}, {});  ///< Of whatever was not found in it.
    bool has_logic = true;  ///< Without variables and selection, output is only text.
    bool stores_input = true;
    bool is_on_topic = true;      ///< It names some of the game's variables or choices.
    bool lacks_integers = false;  ///< Wherever it keeps the state, it is not in integers.
    bool may_repeat = true;       ///< It reads in a loop, or in a subprogram that calls itself.
    std::string garbled;          ///< The text of any file too broken to be sure of.
    std::vector<String> strings;
    std::vector<Variable> variables;  ///< One for each of the game's, or none.
    Strings absent_variables;
    std::map<const Job*, Subprogram> subprograms;
    std::set<const Move*> unwritten_moves;  ///< No statement could give their values.
    std::set<const Move*> idle_moves;  ///< A statement names their variables, and does nothing.
};

struct Observations {
    const Rules& rules;
    const Facts& facts;
    const Model& model;
    Code code;

    /// Why the program cannot be run at all. If so, there is nothing below.
    std::optional<Finding> obstacle;
    GameTurn opening;
    bool asks = false;
    bool reads_variables = false;  ///< If not, only its output tells its state.
    bool reports_calls = false;
    Driven driven = Driven::as_meant;  ///< By guess if the way to make a move was never found.

    std::map<const Move*, GameTurn> moves;  ///< Played, or else set; those of shorter games first.
    std::map<State, GameTurn> held;
    std::map<State, GameTurn> openings;
    std::map<std::string, std::map<State, GameTurn>> called;  ///< By subprogram.
    std::optional<GameTurn> cut_short;  ///< Where it ended a long game of harmless moves.

    std::vector<const GameTurn*> played() const;
    /// The program just after a move that leaves it in this state: played if it can be, else held.
    const GameTurn* turn_in(const State& state) const;

    /// Null if the main program does the job, or nothing does.
    const Code::Subprogram* subprogram_for(const Job* job) const;
    /// The source's strings that state a message, or that label a list or a number.
    std::vector<Code::String> strings_for(const Fact& fact) const;
    /// Whether the source may have code for it.
    bool may_show(const Fact& fact) const;
    bool may_do(const Job& job) const;
};

/// Null if the map has no such key.
template <typename Map>
const typename Map::mapped_type* find_in(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

}  // namespace grader::check::game
