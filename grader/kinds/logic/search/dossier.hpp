#pragma once

#include "grader/kinds/logic/search/study.hpp"

namespace grader::check::logic {

/// A student's answer to one of the searches that the rubric asks for.
struct Part {
    std::string search;
    Finding attempted;
    const Study* study = nullptr;  ///< Null if none was found.
    /// The runs by which the student would start it, and those that lie behind them.
    Outcomes outer;
    Outcomes inner;
    std::vector<std::size_t> examples;
};

/// All that is known of one answer. Parts point into it, so it stays where it was made.
struct Dossier {
    Dossier(Answer& subject, const StateSpace& described, const Setup& setup);
    Dossier(const Dossier&) = delete;
    Dossier& operator=(const Dossier&) = delete;
    ~Dossier() = default;

    const Answer& answer;
    const StateSpace& space;
    const Puzzle& puzzle;
    Survey survey;
    std::vector<Study> studies;
    std::map<std::string, Part> parts;

    /// The one search that a name or a line speaks of; empty if none or several.
    std::string search_named_in(std::string_view text) const;
    /// The search that the nearest comment above a line speaks of.
    std::string search_heading(const Place& place) const;
};

}  // namespace grader::check::logic
