#include <fmt/core.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/judge/views.hpp"
#include "grader/kinds/game/screens.hpp"

namespace grader::check::game {
namespace {

/// How a program shows one list or number, over many states.
class ListJudge {
public:
    template <typename View>
    ListJudge(const Observations& seen, const Fact& fact, const Condition& when, View view_in)
        : seen_(seen), fact_(fact) {
        const Facts& facts = seen.facts;
        for (const Move& arrival : seen.model.arrivals) {
            const auto wanted = shown_by_reference(arrival.text, fact, facts);
            if (const Turn* view = wanted && when(arrival.to) ? view_in(arrival.to) : nullptr) {
                screens_.push_back({view, groups_in(view->text, fact, facts), *wanted});
            }
        }
        label_ = best_label(screens_, fact, facts);
        // A game may end before it shows anything more.
        std::erase_if(screens_, [&](const Screen& screen) {
            return screen.turn->ending == Ending::stops &&
                   std::ranges::none_of(screen.groups, [&](const auto& group) {
                       return group.first == label_ || facts.has_a_label(join(group.first, " "));
                   });
        });
        label_ = best_label(screens_, fact, facts);
        std::ranges::copy_if(screens_, std::back_inserter(wrong_), [&](const Screen& screen) {
            return label_ && !shows(screen.groups, *label_, screen.wanted);
        });
    }

    /// Whether what stands under the label differs from one state to another. A remark such as
    /// "you take the apple" differs too, but only with the choice, so in few ways.
    bool follows_state() const {
        std::set<std::set<text::Items>> readings;
        for (const Screen& screen : screens_) {
            if (label_ && screen.groups.contains(*label_)) {
                readings.insert(screen.groups.at(*label_));
            }
        }
        return readings.size() >= 2 &&
               (wrong_.empty() || readings.size() > (is_known() ? 2 : seen_.rules.choices.size()));
    }

    Finding finding() const {
        const std::string heading = in_quotes(fact_.example);
        if (wrong_.empty()) {
            return label_ != Strings{}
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
        const bool mostly_right = wrong_.size() * 2 < screens_.size();
        if (!seen_.reads_variables || (!is_known() && !mostly_right && mistaken.size() != 1)) {
            return unsure(first, is_known() ? what
                                            : "It is not clear which part of this stands for " +
                                                  heading + ".");
        }
        // One item that is wrong in two lists is one fault; two lists that are wholly wrong are
        // two.
        Finding finding = wrong_turn(
            seen_, *first.turn, what,
            mistaken.size() > 1 ? Fault{} : Fault::wrong("lists " + items_in_words(mistaken)));
        finding.evidence.expected = wanted;
        finding.evidence.seen = shown;
        return finding;
    }

private:
    bool is_known() const { return label_ && seen_.facts.labels(fact_, *label_); }

    text::Items shown_on(const Screen& screen) const {
        const auto* readings = label_ ? find_in(screen.groups, *label_) : nullptr;
        return readings != nullptr ? *std::ranges::max_element(*readings, {}, &text::Items::size)
                                   : text::Items{};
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
    std::vector<Screen> wrong_;
    std::optional<Strings> label_;
};

}  // namespace

Listing shows_listing(const Observations& seen, const Fact& fact, const Condition& when) {
    const std::string absent =
        fmt::format("Your program does not show {} from its variables.", in_quotes(fact.example));
    const Job* job = seen.rules.job_showing(fact);
    if (seen.model.arrivals.empty() || (!seen.code.has_logic && !seen.reads_variables)) {
        return {by_reading(seen, seen.may_show(fact), absent)};
    }
    const ListJudge after(seen, fact, when,
                          [&](const State& state) { return view_of(seen, job, state); });
    if (after.follows_state()) {
        return {after.finding(), true};
    }
    const ListJudge before(seen, fact, when,
                           [&](const State& state) { return find_in(seen.openings, state); });
    if (before.follows_state()) {
        return {before.finding(), true, true};
    }
    const Turn* example = view_of(seen, job, seen.model.arrivals.front().to);
    if (example == nullptr || (!seen.reads_variables && seen.may_show(fact))) {
        return {by_reading(seen, seen.may_show(fact), absent)};
    }
    return {blame_if_absent(seen, job, wrong_turn(seen, *example, absent))};
}

}  // namespace grader::check::game
