#pragma once

#include "grader/web/library/shelves.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

/// The library of rubrics, and what a class can tell about one. A request whose path starts
/// `rubrics/KEY` has a shelf.
namespace grader::web {

// listing.cpp
Response library_page(const Visit& visit);
Response shelf_page(const Visit& visit);
/// A rubric that is not in the library, such as a bundled one, is a shelf of one version.
Shelf visited_shelf(const Visit& visit);
/// The names of the classes that are marked by a rubric with this id.
Strings classes_marked_by(Classes& classes, const std::string& id);

// lending.cpp
Response add_rubric(const Visit& visit);
Response duplicate_rubric(const Visit& visit);
Response bring_back_version(const Visit& visit);
Response remove_rubric(const Visit& visit);
Response export_rubric(const Visit& visit);
Response hand_out_rubric(const Visit& visit);

// trial.cpp
/// What is tried: the name of a draft, or else a rubric's file.
struct Tried {
    std::string draft;
    std::string rubric;
};
/// A card in which the teacher chooses one of `class_names`, and sees who would gain and lose.
std::string draw_trial(const Tried& tried, const Strings& class_names, const std::string& chosen);
Response try_on_class(const Visit& visit);

// misgivings.cpp
/// The class's doubts about its rubric, and word of a newer version.
std::string draw_misgivings(Classes& classes, Classroom& room);
Response words_page(const Visit& visit);
/// The fields and the button that keep these words, for a form. Empty if there are none.
std::string draw_unknowns(const Classroom& room, const std::vector<Unknown>& unknowns);

// teaching.cpp
Response learn_unknowns(const Visit& visit);
/// After decisions on one criterion were recorded, as `batch`. `saved` tells of that.
Response keep_decisions(const Visit& visit, const std::vector<store::Ruling>& rulings,
                        std::int64_t batch, const std::string& saved);
Response unlearn(const Visit& visit);

}  // namespace grader::web
