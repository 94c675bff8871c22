#pragma once

#include "grader/kinds/game/observations.hpp"

/// Lists and numbers on the screen, compared with those that the reference shows.
namespace grader::check::game {

/// What the reference shows of a list or a number in this text; nothing if it does not show it.
std::optional<text::Items> shown_by_reference(const std::string& text, const Fact& fact,
                                              const Facts& facts);

/// What one turn shows of a list or a number, and what it should.
struct Screen {
    Screen(const GameTurn& shown, const Fact& fact, const Facts& facts, text::Items due = {});

    const GameTurn* turn;
    text::Groups groups;
    text::Places places;
    text::Items wanted;
};

/// Where a program shows one list or number. A student's own heading, sentence or picture is
/// understood from what stands there, over many screens.
class Layout {
public:
    /// Takes out the screens on which the game ends before it shows anything more.
    Layout(std::vector<Screen>& screens, const Fact& fact, const Facts& facts);

    /// The heading that is right on most screens; nothing if none ever has items.
    const std::optional<Strings>& label() const { return label_; }
    /// Whether any item is known by a place of its own, and not by that heading.
    bool has_places() const { return !places_.empty(); }

    bool is_on(const Screen& screen) const;
    /// Each way to read the list on this screen. An empty list may be left out.
    std::set<text::Items> readings(const Screen& screen) const;
    bool is_right(const Screen& screen) const { return readings(screen).contains(screen.wanted); }

private:
    void choose_label(const std::vector<Screen>& screens, const Fact& fact, const Facts& facts);
    void find_places(const std::vector<Screen>& screens, const Fact& fact, const Facts& facts);

    std::optional<Strings> label_;
    std::map<std::string, Strings> places_;
};

/// Whether the reference gives a message after this move, and the turn gives one that `opening`
/// lacks.
bool says_as_reference(const GameTurn& turn, const Move& move, const Facts& facts,
                       const std::string& opening);

/// Whether the turn shows, under any headings, each list that the reference shows after this move.
bool lists_as_reference(const GameTurn& turn, const Move& move, const Facts& facts);

/// For a program whose variables cannot be read: sets `after` wherever the screen tells it. False
/// if its screens cannot be read.
bool read_states_from_screens(Observations& seen);

}  // namespace grader::check::game
