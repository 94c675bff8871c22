#pragma once

#include "grader/kinds/game/observations.hpp"

/// Lists and numbers on the screen, compared with those that the reference shows.
namespace grader::check::game {

/// What a text shows of a list or a number, under every label that it has.
text::Groups groups_in(const std::string& text, const Fact& fact, const Facts& facts);

/// What the reference shows of it in this text; nothing if it does not show it.
std::optional<text::Items> shown_by_reference(const std::string& text, const Fact& fact,
                                              const Facts& facts);

/// Whether this label goes with just these items. An empty list may be left out.
bool shows(const text::Groups& groups, const Strings& label, const text::Items& items);

/// One screen of a student's, with what it should show.
struct Screen {
    const Turn* turn = nullptr;
    text::Groups groups;
    text::Items wanted;
};

/// The label that is right on most screens. So a student's own heading is understood from what
/// stands under it. Nothing if no label ever has items, but those that the rubric gives to others.
std::optional<Strings> best_label(const std::vector<Screen>& screens, const Fact& fact,
                                  const Facts& facts);

/// For a program whose variables cannot be read: sets `after` wherever the screen tells it.
void read_states_from_screens(const std::vector<Turn*>& turns, const Facts& facts,
                              const Model& model);

}  // namespace grader::check::game
