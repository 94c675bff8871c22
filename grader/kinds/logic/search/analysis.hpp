#pragma once

#include "grader/kinds/logic/search/attempt.hpp"

namespace grader::check::logic {

/// A student's answer to one of the searches that the rubric asks for.
struct Part {
    std::string search;
    Finding attempted;
    const Attempt* attempt = nullptr;  ///< Null if none was found.
    Readings outer;                    ///< The runs by which the student would start it.
    Readings inner;                    ///< Runs of the predicates that those call.
    std::vector<std::size_t> examples;
};

/// The searches in one answer, and which part each answers. It points into itself.
struct Analysis {
    Analysis(Answer& subject, const StateSpace& described, const Setup& setup);
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;
    ~Analysis() = default;

    const Answer& answer;
    const StateSpace& space;
    const Puzzle& puzzle;
    SpaceTerms words;  ///< The rubric's, with the student's own spellings.
    Remarks remarks;
    std::vector<Session> programs;  ///< Each file, loaded with all that it needs.
    std::vector<Attempt> attempts;
    std::map<std::string, Part> parts;

    /// The one search that a name or a line speaks of; empty if none or several.
    std::string search_named_in(std::string_view text) const;
    /// The search that the nearest comment above a line speaks of.
    std::string search_heading(const Place& place) const;
};

/// Makes a part for each search, and gives it the attempt that answers it, if one does.
void match_parts(Analysis& analysis);

// Each judges a part that has an attempt.

Finding start_fact(const Analysis& analysis, const Part& part);
Finding other_facts(const Analysis& analysis, const Part& part);
Finding explanation(const Analysis& analysis, const Part& part);
Finding example(const Analysis& analysis, const Part& part);

Finding sound_moves(const Analysis& analysis, const Part& part);
Finding complete_moves(const Analysis& analysis, const Part& part);
Finding strategy(const Analysis& analysis, const Part& part);

Finding a_solution(const Analysis& analysis, const Part& part);
Finding every_solution(const Analysis& analysis, const Part& part);
Finding cycle_detection(const Analysis& analysis, const Part& part);
Finding steps_shown(const Analysis& analysis, const Part& part);

/// The moves that the search can make, as far as is known; nothing if its relation was not found.
std::optional<std::set<Transition>> possible_moves(const Analysis& analysis, const Part& part);

}  // namespace grader::check::logic
