#include "grader/kinds/game/screens.hpp"

#include <algorithm>

namespace grader::check::game {
namespace {

/// A screen may be shown before a move and after it. Many more would be a way to show them all.
constexpr std::size_t most_readings = 6;

/// A list whose label is known, and what the reference shows of it in each state.
struct Gauge {
    const Fact* fact;
    Strings label;
    std::map<State, text::Items> by_state;
};

std::optional<Gauge> gauge_for(const Fact& fact, const std::vector<Turn*>& turns,
                               const Facts& facts, const Model& model) {
    Gauge gauge{&fact};
    for (const Move& arrival : model.arrivals) {
        if (const auto items = shown_by_reference(arrival.text, fact, facts)) {
            gauge.by_state[arrival.to] = *items;
        }
    }
    std::vector<Screen> screens;
    for (const Turn* turn : turns) {
        if (turn->path.size() <= 2 && gauge.by_state.contains(turn->move->to)) {
            screens.push_back(
                {turn, groups_in(turn->text, fact, facts), gauge.by_state[turn->move->to]});
        }
    }
    const auto label = best_label(screens, fact, facts);
    std::set<text::Items> seen_right;
    for (const Screen& screen : screens) {
        if (label && !screen.wanted.empty() && shows(screen.groups, *label, screen.wanted)) {
            seen_right.insert(screen.wanted);
        }
    }
    gauge.label = label.value_or(Strings{});
    return seen_right.size() >= 2 ? std::optional(gauge) : std::nullopt;
}

}  // namespace

text::Groups groups_in(const std::string& text, const Fact& fact, const Facts& facts) {
    Strings lines = lines_of(text);
    for (std::string& line : lines) {
        // A message names things too, but it ends a list as a question does.
        if (fact.kind == Fact::Kind::list && facts.says_any_message(line) &&
            !facts.has_a_label(line)) {
            line = "?";
        }
    }
    return facts.groups(fact, lines);
}

std::optional<text::Items> shown_by_reference(const std::string& text, const Fact& fact,
                                              const Facts& facts) {
    for (const auto& [label, readings] : groups_in(text, fact, facts)) {
        if (facts.labels(fact, label)) {
            return *std::ranges::max_element(readings, {}, &text::Items::size);
        }
    }
    return std::nullopt;
}

bool shows(const text::Groups& groups, const Strings& label, const text::Items& items) {
    const auto found = groups.find(label);
    if (found == groups.end()) {
        return items.empty();
    }
    return found->second.size() <= most_readings && found->second.contains(items);
}

std::optional<Strings> best_label(const std::vector<Screen>& screens, const Fact& fact,
                                  const Facts& facts) {
    std::set<Strings> labels;
    for (const Screen& screen : screens) {
        for (const auto& [label, readings] : screen.groups) {
            const bool anothers =
                !facts.labels(fact, label) &&
                std::ranges::any_of(facts.all, [&, &words = label](const Fact& other) {
                    return other.kind != Fact::Kind::message && facts.labels(other, words);
                });
            if (!anothers && !readings.rbegin()->empty()) {
                labels.insert(label);
            }
        }
    }
    const auto merit = [&](const Strings& label) {
        const auto right = std::ranges::count_if(screens, [&](const Screen& screen) {
            return shows(screen.groups, label, screen.wanted);
        });
        const auto present = std::ranges::count_if(
            screens, [&](const Screen& screen) { return screen.groups.contains(label); });
        const bool always_right = static_cast<std::size_t>(right) == screens.size();
        return std::tuple(always_right, facts.labels(fact, label), right, present);
    };
    return labels.empty() ? std::nullopt
                          : std::optional(*std::ranges::max_element(labels, {}, merit));
}

void read_states_from_screens(const std::vector<Turn*>& turns, const Facts& facts,
                              const Model& model) {
    std::vector<Gauge> gauges;
    for (const Fact& fact : facts.all) {
        if (auto gauge = fact.kind == Fact::Kind::message ? std::nullopt
                                                          : gauge_for(fact, turns, facts, model)) {
            gauges.push_back(std::move(*gauge));
        }
    }
    for (Turn* turn : gauges.empty() ? std::vector<Turn*>{} : turns) {
        std::vector<text::Groups> screens;
        bool is_shown = false;
        for (const Gauge& gauge : gauges) {
            screens.push_back(groups_in(turn->text, *gauge.fact, facts));
            is_shown = is_shown || screens.back().contains(gauge.label);
        }
        const auto fits = [&](const State& state) {
            for (std::size_t index = 0; index < gauges.size(); ++index) {
                const Gauge& gauge = gauges[index];
                if (!gauge.by_state.contains(state) ||
                    !shows(screens[index], gauge.label, gauge.by_state.at(state))) {
                    return false;
                }
            }
            return true;
        };
        const Move& move = *turn->move;
        const auto other = std::ranges::find_if(model.arrivals, fits, &Move::to);
        // A refused move may show nothing at all.
        if (is_shown ? fits(move.to) : move.to == move.from) {
            turn->after = move.to;
        } else if (is_shown && other != model.arrivals.end()) {
            turn->after = other->to;
        } else if (!is_shown && !move.ends && turn->ending == Ending::asks) {
            turn->after = move.from;
        }
    }
}

}  // namespace grader::check::game
