#include "grader/kinds/game/screens.hpp"

#include <algorithm>

namespace grader::check::game {
namespace {

/// A screen may be shown before a move and after it. Many more would be a way to show them all.
constexpr std::size_t most_readings = 6;

/// A message names things too, but it ends a list as a question does.
Strings lines_for(const std::string& text, const Fact& fact, const Facts& facts) {
    Strings lines = lines_of(text);
    for (std::string& line : lines) {
        if (fact.kind == Fact::Kind::list && facts.says_any_message(line) &&
            !facts.has_a_label(line) && !facts.is_a_list(line)) {
            line = "?";
        }
    }
    return lines;
}

bool is_anothers(const Strings& label, const Fact& fact, const Facts& facts) {
    return !facts.labels(fact, label) && facts.has_a_label(join(label, " "));
}

bool stands_at(const Screen& screen, const std::string& item, const Strings& place) {
    const auto* places = find_in(screen.places, item);
    return places != nullptr && places->contains(place);
}

/// A layout that has been seen to follow the game, and what it should show in each state.
struct Gauge {
    const Fact* fact;
    Layout layout;
    std::map<State, text::Items> by_state;  ///< Without the items that it never shows.
};

/// Learnt from the games of at most `depth` moves, which are taken to have gone as planned.
std::optional<Gauge> gauge_for(const Observations& seen, const Fact& fact, std::size_t depth,
                               bool must_be_right) {
    std::map<State, text::Items> by_state;
    for (const Move& arrival : seen.model.arrivals) {
        if (const auto items = shown_by_reference(arrival.text, fact, seen.facts)) {
            by_state[arrival.to] = *items;
        }
    }
    std::vector<Screen> screens;
    for (const auto& [move, turn] : seen.moves) {
        if (move->changes() && move->path.size() <= depth && by_state.contains(move->to)) {
            screens.emplace_back(turn, fact, seen.facts, by_state[move->to]);
        }
    }
    const Layout layout(screens, fact, seen.facts);
    text::Items unshown(fact.items.begin(), fact.items.end());
    for (const auto& [move, turn] : seen.moves) {
        for (const text::Items& reading : layout.readings({turn, fact, seen.facts})) {
            std::erase_if(unshown, [&](const std::string& item) { return reading.contains(item); });
        }
    }
    // One thing may go unshown. But if it is never even named, it may not be in this game at all.
    if (unshown.size() == 1 && seen.code.is_readable && seen.code.variables.empty() &&
        std::ranges::none_of(seen.code.strings, [&](const Code::String& string) {
            return contains(lower(string.text), *unshown.begin());
        })) {
        return std::nullopt;
    }
    for (auto& [state, items] : by_state) {
        std::erase_if(items,
                      [&](auto& item) { return unshown.size() == 1 && unshown.contains(item); });
    }
    std::set<text::Items> seen_right;
    for (const Screen& screen : screens) {
        const text::Items& wanted = by_state[screen.turn->move->to];
        if (!layout.readings(screen).contains(wanted) && must_be_right) {
            return std::nullopt;
        }
        if (layout.readings(screen).contains(wanted) && !wanted.empty()) {
            seen_right.insert(wanted);
        }
    }
    return seen_right.size() >= 2 ? std::optional(Gauge{&fact, layout, by_state}) : std::nullopt;
}

std::optional<State> state_shown(const Observations& seen, const GameTurn& turn,
                                 const std::vector<Gauge>& gauges) {
    const Move& move = *turn.move;
    std::vector<std::set<text::Items>> readings;
    bool is_shown = false;
    for (const Gauge& gauge : gauges) {
        const Screen screen(turn, *gauge.fact, seen.facts);
        readings.push_back(gauge.layout.readings(screen));
        is_shown = is_shown || gauge.layout.is_on(screen);
    }
    const auto fits = [&](const State& state) {
        return std::ranges::equal(gauges, readings, [&](const Gauge& gauge, const auto& shown) {
            return gauge.by_state.contains(state) && shown.contains(gauge.by_state.at(state));
        });
    };
    // A move that is refused, or that ends the game, may show nothing at all.
    if (!is_shown) {
        if (!move.changes() && !move.ends && turn.ending != Ending::asks) {
            return std::nullopt;
        }
        if (!move.changes() ||
            (move.ends && (turn.ending == Ending::stops ||
                           says_as_reference(turn, move, seen.facts, seen.opening.text)))) {
            return move.to;
        }
        return turn.ending == Ending::asks ? std::optional(move.from) : std::nullopt;
    }
    // After an ending, the screen may be that of a new game, or of the move taken back.
    if (fits(move.to) || (move.ends && (fits(seen.model.start) || fits(move.from)) &&
                          says_as_reference(turn, move, seen.facts, seen.opening.text))) {
        return move.to;
    }
    if (fits(move.from)) {
        return move.from;
    }
    const auto other = std::ranges::find_if(seen.model.arrivals, fits, &Move::to);
    return other == seen.model.arrivals.end() ? std::nullopt : std::optional(other->to);
}

}  // namespace

std::optional<text::Items> shown_by_reference(const std::string& text, const Fact& fact,
                                              const Facts& facts) {
    for (const auto& [label, readings] : facts.groups(fact, lines_for(text, fact, facts))) {
        if (facts.labels(fact, label)) {
            return *std::ranges::max_element(readings, {}, &text::Items::size);
        }
    }
    return std::nullopt;
}

Screen::Screen(const GameTurn& shown, const Fact& fact, const Facts& facts, text::Items due)
    : turn(&shown), wanted(std::move(due)) {
    const Strings lines = lines_for(shown.text, fact, facts);
    groups = facts.groups(fact, lines);
    if (fact.kind == Fact::Kind::list) {
        places = text::read_places(lines, facts.items_of(fact));
        for (const auto& [label, readings] : groups) {
            for (const std::string& item :
                 *std::ranges::max_element(readings, {}, &text::Items::size)) {
                places[item].insert(label);
            }
        }
    }
}

Layout::Layout(std::vector<Screen>& screens, const Fact& fact, const Facts& facts) {
    choose_label(screens, fact, facts);
    std::erase_if(screens, [&](const Screen& screen) {
        const bool names_most = 4 * screen.places.size() > 3 * fact.items.size();
        return screen.turn->ending == Ending::stops && !names_most &&
               std::ranges::none_of(screen.groups, [&](const auto& group) {
                   return group.first == label_ || facts.has_a_label(join(group.first, " "));
               });
    });
    choose_label(screens, fact, facts);
    if (!std::ranges::all_of(screens, [&](const Screen& one) { return is_right(one); }) ||
        label_ == Strings{}) {
        find_places(screens, fact, facts);
    }
}

void Layout::choose_label(const std::vector<Screen>& screens, const Fact& fact,
                          const Facts& facts) {
    std::set<Strings> labels;
    for (const Screen& screen : screens) {
        for (const auto& [label, readings] : screen.groups) {
            if (!readings.rbegin()->empty()) {
                labels.insert(label);
            }
        }
    }
    std::erase_if(labels, [&](const Strings& label) { return is_anothers(label, fact, facts); });
    const auto merit = [&](const Strings& label) {
        label_ = label;
        const auto right = std::ranges::count_if(screens, [&](auto& one) { return is_right(one); });
        const auto present = std::ranges::count_if(screens, [&](auto& one) { return is_on(one); });
        return std::tuple(right == std::ssize(screens), facts.labels(fact, label), right, present);
    };
    label_ =
        labels.empty() ? std::nullopt : std::optional(*std::ranges::max_element(labels, {}, merit));
}

/// An item's place is one where it stands on just the screens that should list it.
void Layout::find_places(const std::vector<Screen>& screens, const Fact& fact, const Facts& facts) {
    for (const std::string& item : fact.items) {
        const auto wants = [&](const Screen& screen) { return screen.wanted.contains(item); };
        const auto example = std::ranges::find_if(screens, wants);
        if (example == screens.end() || std::ranges::all_of(screens, wants) ||
            !example->places.contains(item)) {
            continue;
        }
        const bool is_named_elsewhere = std::ranges::any_of(screens, [&](const Screen& screen) {
            return !wants(screen) && screen.places.contains(item);
        });
        for (const Strings& place : example->places.at(item)) {
            if (!place.empty() && !is_anothers(place, fact, facts) &&
                (is_named_elsewhere || facts.labels(fact, place)) &&
                std::ranges::all_of(screens, [&](const Screen& screen) {
                    return stands_at(screen, item, place) == wants(screen);
                })) {
                places_[item] = place;
                break;
            }
        }
    }
    if (places_.size() == fact.items.size() && !places_.empty()) {
        label_.reset();
    } else if (!std::ranges::all_of(screens, [&](const Screen& one) { return is_right(one); })) {
        places_.clear();
    }
}

bool Layout::is_on(const Screen& screen) const {
    return (label_ && screen.groups.contains(*label_)) ||
           std::ranges::any_of(places_, [&](const auto& place) {
               return !label_ && stands_at(screen, place.first, place.second);
           });
}

std::set<text::Items> Layout::readings(const Screen& screen) const {
    const auto* listed = label_ ? find_in(screen.groups, *label_) : nullptr;
    std::set<text::Items> all;
    for (text::Items items : listed != nullptr ? *listed : std::set<text::Items>{text::Items{}}) {
        for (const auto& [item, place] : places_) {
            items.erase(item);
            if (stands_at(screen, item, place)) {
                items.insert(item);
            }
        }
        all.insert(std::move(items));
    }
    return all.size() <= most_readings ? all : std::set<text::Items>{};
}

bool says_as_reference(const GameTurn& turn, const Move& move, const Facts& facts,
                       const std::string& opening) {
    const auto is_message = [&](const std::string& line) {
        return facts.says_any_message(line) && !facts.is_a_list(line) && !facts.has_a_label(line);
    };
    const auto is_news = [&](const std::string& line) {
        return !contains(opening, line) && is_message(line);
    };
    return std::ranges::any_of(lines_of(move.text), is_message) &&
           std::ranges::any_of(lines_of(turn.text), is_news);
}

bool lists_as_reference(const GameTurn& turn, const Move& move, const Facts& facts) {
    bool any = false;
    for (const Fact& fact : facts.all) {
        const auto wanted = fact.kind == Fact::Kind::message
                                ? std::nullopt
                                : shown_by_reference(move.text, fact, facts);
        if (wanted && !wanted->empty()) {
            any = true;
            if (std::ranges::none_of(Screen(turn, fact, facts).groups, [&](const auto& group) {
                    return group.second.contains(*wanted);
                })) {
                return false;
            }
        }
    }
    return any;
}

bool read_states_from_screens(Observations& seen) {
    std::vector<Gauge> gauges;
    for (const Fact& fact : seen.facts.all) {
        // Longer games show more of the layout, but are likelier to have gone wrong.
        for (const auto& [depth, must_be_right] :
             {std::pair{4U, true}, {3U, true}, {2U, true}, {1U, true}, {3U, false}}) {
            if (auto gauge = fact.kind == Fact::Kind::message
                                 ? std::nullopt
                                 : gauge_for(seen, fact, depth, must_be_right)) {
                gauges.push_back(std::move(*gauge));
                break;
            }
        }
    }
    for (auto& [move, turn] : seen.moves) {
        turn.after = gauges.empty() ? std::nullopt : state_shown(seen, turn, gauges);
    }
    return !gauges.empty();
}

}  // namespace grader::check::game
