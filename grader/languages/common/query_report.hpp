#pragma once

#include <map>
#include <set>

#include "grader/base/text.hpp"

// What was seen of a logic program. Nothing here is a judgement.
namespace grader::languages {

/// One character for each part: the digit of its value, or `no_value`.
using State = std::string;
constexpr char no_value = '?';
using Transition = std::pair<State, State>;

/// Where a clause starts.
struct Place {
    std::string file;
    int line = 0;
    std::string error;  ///< If the system left the clause out: why, with advice.

    bool operator==(const Place&) const = default;
};

/// A goal that was asked for all its answers.
struct GoalRun {
    enum class Origin {
        example,    ///< The student quotes it.
        directive,  ///< It runs on loading.
        outer,      ///< Nothing else calls it.
        inner,      ///< Another entry point calls it.
        guessed,    ///< We chose its arguments.
        probe,      ///< The same, behind an entry point that does not work.
    };
    enum class Ending { ended, limit, error, undefined_predicate, halted };
    enum class Source {
        answer,
        printed,
        trail,   ///< The states that the search went through on its way to an answer.
        unread,  ///< An answer that is a list of something else.
    };

    Origin origin = Origin::outer;
    std::string goal;
    bool reads_input = false;
    Ending ending = Ending::halted;
    std::string error;  ///< With advice.
    int answers = 0;
    int expansions = 0;
    int variables = 0;
    std::string printed;
    std::multimap<Source, Strings> paths;  ///< Each item as text.
    Strings printed_states;                ///< Those handed to a printer one or two at a time.
};

/// What the move relation offers, and what the search does with it.
struct Transitions {
    Strings relations;
    std::set<Transition> offered;
    std::set<Transition> taken;
    std::set<Transition> refused;
    std::set<State> accepted;  ///< The states that the search goes on from, when it is given them.
};

/// One search in a student's program. States are in the student's own order of parts.
struct FoundSearch {
    /// What it does among states that have cycles and no goal. `bounded` ends, but revisits states.
    enum class Cycles { ends, loops, bounded, untried };

    std::string claim;         ///< The search that its name says it is, if any.
    std::vector<Place> cores;  ///< Its recursive predicates.
    std::vector<Place> tops;   ///< The predicates that lead to them.
    std::vector<Place> broken;
    bool core_is_broken = false;
    bool calls_undefined = false;
    bool moves_print = false;
    bool holds_route = false;           ///< A whole path is written out in it.
    bool compares = false;              ///< It has the tests that a search cannot do without.
    std::vector<std::size_t> examples;  ///< Indices of those that run it.
    std::vector<GoalRun> runs;
    Transitions moves;
    Strings tree;   ///< The nodes of a tree that it was given to search.
    Strings order;  ///< Those that it expanded.
    Cycles cycles = Cycles::untried;
};

struct Predicate {
    std::string indicator;  ///< "parent/2"
    Place place;
    int facts = 0;
    int rules = 0;
    bool recursive = false;
    Strings callees;  ///< Directly or not.
};

/// What a fact tells of the state space.
enum class Datum { start, other, perhaps_start, perhaps_other };

struct QueryReport {
    Strings loaded;  ///< Empty if the system never got as far as loading.
    std::vector<Place> faulty;
    bool finished = false;

    bool query_is_readable = true;
    Strings answers;
    GoalRun query;

    std::vector<Predicate> predicates;

    std::multimap<Datum, Place> facts;
    std::vector<Strings> spellings;  ///< Words for the values that are the student's own.
    bool has_recursion = false;
    bool has_unexplained_recursion = false;  ///< It may be a search that was not understood.
    std::vector<Place> titles;               ///< Stray words that took a sound clause with them.
    std::vector<FoundSearch> searches;
};

}  // namespace grader::languages
