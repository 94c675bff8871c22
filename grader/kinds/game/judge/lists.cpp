#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"
#include "grader/kinds/game/screens.hpp"

namespace grader::check::game {
namespace {

template <typename View>
std::vector<Screen> screens_of(const Observations& seen, const Fact& fact, const Condition& when,
                               View view_in) {
    std::vector<Screen> screens;
    for (const Move& arrival : seen.model.arrivals) {
        const auto wanted = shown_by_reference(arrival.text, fact, seen.facts);
        if (const GameTurn* view = wanted && when(arrival.to) ? view_in(arrival.to) : nullptr) {
            screens.emplace_back(*view, fact, seen.facts, *wanted);
        }
    }
    return screens;
}

/// How a program shows one list or number, over many states.
class ListJudge {
public:
    ListJudge(const Observations& seen, const Fact& fact, std::vector<Screen> screens)
        : seen_(seen),
          fact_(fact),
          screens_(std::move(screens)),
          layout_(screens_, fact, seen.facts) {
        std::ranges::copy_if(screens_, std::back_inserter(wrong_),
                             [&](const Screen& screen) { return !layout_.is_right(screen); });
    }

    /// Whether what stands under the label differs from one state to another. A remark such as
    /// "you take the apple" differs too, but only with the choice, so in few ways.
    bool follows_state() const {
        std::set<std::set<text::Items>> readings;
        for (const Screen& screen : screens_) {
            if (layout_.is_on(screen)) {
                readings.insert(layout_.readings(screen));
            }
        }
        return readings.size() >= 2 &&
               (wrong_.empty() || readings.size() > (is_known() ? 2 : seen_.rules.choices.size()));
    }

    bool only_before_choices() const {
        const Screen opening(seen_.opening, fact_, seen_.facts);
        return layout_.is_on(opening) && std::ranges::none_of(screens_, [](auto& one) {
                   return one.turn->ending == Ending::stops;
               });
    }

    Finding finding() const {
        const std::string heading = in_quotes(fact_.example);
        if (wrong_.empty()) {
            return layout_.label() != Strings{} || layout_.has_places()
                       ? Finding::yes()
                       : unsure(screens_.front(),
                                "The right things are shown, but with no heading such as " +
                                    heading + ".");
        }
        const Screen& first = wrong_.front();
        const std::string wanted = items_in_words(first.wanted);
        const std::string shown = items_in_words(shown_on(first));
        const std::string what = fmt::format(
            "Under {} there should be {}, but your program shows {}.", heading, wanted, shown);
        const text::Items mistaken = mistaken_items();
        // Without the variables, a wrong list may be the true picture of a wrong move.
        const bool state_is_known =
            seen_.reads_variables ||
            std::ranges::all_of(wrong_, [](auto& one) { return one.turn->after.has_value(); });
        const bool mostly_right = wrong_.size() * 2 < screens_.size();
        if (!state_is_known || (!is_known() && !mostly_right && mistaken.size() != 1)) {
            return unsure(first, is_known() ? what
                                            : "It is not clear which part of this stands for " +
                                                  heading + ".");
        }
        // One item that is wrong in two lists is one fault; two lists that are wholly wrong are
        // two.
        Finding finding = wrong_turn(seen_, *first.turn, what,
                                     mistaken.size() > 1 && !is_reversed() && !only_omits()
                                         ? Fault{}
                                         : Fault::wrong("lists " + items_in_words(mistaken)));
        finding.evidence.expected = wanted;
        finding.evidence.tells_expected = true;
        finding.evidence.seen = shown;
        return finding;
    }

private:
    bool is_known() const { return seen_.facts.labels(fact_, layout_.label().value_or(Strings{})); }

    text::Items shown_on(const Screen& screen) const {
        const std::set<text::Items> readings = layout_.readings(screen);
        return readings.empty() ? text::Items{}
                                : *std::ranges::max_element(readings, {}, &text::Items::size);
    }

    /// Whether it always lists just the others, as when two headings have changed places.
    bool is_reversed() const {
        return std::ranges::all_of(screens_, [&](const Screen& screen) {
            const text::Items shown = shown_on(screen);
            return std::ranges::all_of(fact_.items, [&](const std::string& item) {
                return shown.contains(item) != screen.wanted.contains(item);
            });
        });
    }

    /// Whether what it lists is right as far as it goes, as when `elif` stops at the first item.
    bool only_omits() const {
        return std::ranges::all_of(wrong_, [&](const Screen& screen) {
            return std::ranges::includes(screen.wanted, shown_on(screen));
        });
    }

    /// The items that are ever missing, or ever there when they should not be.
    text::Items mistaken_items() const {
        text::Items items;
        for (const Screen& screen : wrong_) {
            std::ranges::set_symmetric_difference(shown_on(screen), screen.wanted,
                                                  std::inserter(items, items.end()));
        }
        return items;
    }

    Finding unsure(const Screen& screen, const std::string& what) const {
        return Finding::cannot_tell(evidence_of(seen_, *screen.turn, what));
    }

    const Observations& seen_;
    const Fact& fact_;
    std::vector<Screen> screens_;
    Layout layout_;
    std::vector<Screen> wrong_;
};

/// Whether the same choice is followed by other text in each state in which the game goes on. If no
/// list can be read in it, it is a picture or a code that only a person can read.
bool draws_the_state(const Observations& seen, const Job* job) {
    static const RE2 digits(R"(\d)");
    std::set<std::string> texts;
    std::set<State> states;
    for (const Move& arrival : seen.model.arrivals) {
        if (const GameTurn* view = arrival.ends ? nullptr : view_of(seen, job, arrival.to)) {
            std::string text = view->text;
            if (view->how == GameTurn::How::played) {
                RE2::GlobalReplace(&text, digits, "");  // It may count the moves.
            }
            texts.insert(text);
            states.insert(arrival.to);
        }
    }
    // Remarks on a choice and its direction differ too.
    return texts.size() == states.size() && texts.size() > 2 * seen.rules.choices.size();
}

}  // namespace

Listing shows_listing(const Observations& seen, const Fact& fact, const Condition& when) {
    const std::string absent =
        fmt::format("Your program does not show {} from its variables.", in_quotes(fact.example));
    const Job* job = seen.rules.job_showing(fact);
    if (seen.model.arrivals.empty() || (!seen.code.has_logic && !seen.reads_variables)) {
        return {by_reading(seen, seen.may_show(fact), absent)};
    }
    const auto after_move = [&](const State& state) { return view_of(seen, job, state); };
    const ListJudge after(seen, fact, screens_of(seen, fact, when, after_move));
    if (after.follows_state()) {
        return {after.finding(), true, false, after.only_before_choices()};
    }
    const ListJudge before(seen, fact, screens_of(seen, fact, when, [&](const State& state) {
                               return find_in(seen.openings, state);
                           }));
    if (before.follows_state()) {
        return {before.finding(), true, true};
    }
    const GameTurn* example = after_move(seen.model.arrivals.front().to);
    const auto is_read = [&](const Fact* other) {
        return other != &fact && other->kind != Fact::Kind::message &&
               ListJudge(seen, *other, screens_of(seen, *other, when, after_move)).follows_state();
    };
    const bool shows_another = job != nullptr && std::ranges::any_of(job->facts, is_read);
    if (example != nullptr && !shows_another && draws_the_state(seen, job)) {
        return {Finding::cannot_tell(evidence_of(seen, *example,
                                                 "It is not clear which part of this stands for " +
                                                     in_quotes(fact.example) + ".")),
                true};
    }
    if (example == nullptr || !example->after ||
        (!seen.reads_variables && !shows_another && seen.may_show(fact))) {
        return {by_reading(seen, seen.may_show(fact), absent)};
    }
    return {blame_if_absent(seen, job, wrong_turn(seen, *example, absent))};
}

}  // namespace grader::check::game
