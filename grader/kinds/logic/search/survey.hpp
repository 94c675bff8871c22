#pragma once

#include "grader/kinds/logic/remarks.hpp"
#include "grader/kinds/logic/search/state_space.hpp"
#include "grader/kinds/logic/session.hpp"

namespace grader::check::logic {

/// One goal that starts a search, asked for all its answers.
struct Run {
    /// `example`, `directive` or `outer` for the student's own way in; `inner` if another entry
    /// calls it; `guessed` or `probe` if we chose its arguments.
    std::string origin;
    std::string goal;
    bool reads_input = false;
    std::string ending;  ///< `ended`, `halted`, `limit` or `error`.
    std::string error;
    int answers = 0;
    int expansions = 0;
    int results = 0;  ///< The goal's variables.
    std::string printed;
    /// Paths, a step to a string, by where they were seen: `answer`, `printed` or `trail`.
    /// An answer that is a list of something else is `unread`.
    std::multimap<std::string, Strings> paths;
    Strings steps;  ///< States that were handed to a printer one or two at a time.
};

/// What the move relation offers, and what the search does with it.
struct Moves {
    Strings relations;
    std::set<Move> offered;
    std::set<Move> taken;
    std::set<Move> refused;
    std::set<State> accepted;  ///< The states that the search goes on from, when it is given them.
};

/// One search in a student's program. States are in the student's own order of parts.
struct Attempt {
    std::size_t program = 0;   ///< In `Survey::programs`.
    std::string claim;         ///< The search that its name says it is, if any.
    std::vector<Place> cores;  ///< Its recursive predicates.
    std::vector<Place> tops;   ///< The predicates that lead to them.
    std::vector<Place> broken;
    bool core_is_broken = false;
    Strings undefined;
    bool moves_print = false;
    bool holds_route = false;           ///< A whole path is written out in it.
    bool compares = false;              ///< It has the tests that a search cannot do without.
    std::vector<std::size_t> examples;  ///< In `Remarks::examples`.
    std::vector<Run> runs;
    Moves moves;
    Strings tree;   ///< The nodes of the tree that it was given to search.
    Strings order;  ///< Those that it expanded.
    /// Where there is no goal, it `ends`, `loops`, or revisits states and is only `bounded`.
    std::string cycles;
};

/// One file, loaded with all that it needs.
struct Program {
    std::string file;
    Session session;
    std::multimap<std::string, Place> facts;  ///< By kind: `start`, `data`, or `perhaps_` either.
    bool has_recursion = false;
};

struct Survey {
    Remarks remarks;
    std::vector<Program> programs;
    std::vector<Attempt> attempts;
};

/// Runs the harness on each of the answer's programs.
Survey survey_of(Answer& answer, const StateSpace& space, const Setup& setup);

}  // namespace grader::check::logic
