#include "grader/kinds/game/criteria/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/telling.hpp"
#include "grader/kinds/game/criteria/views.hpp"
#include "grader/kinds/game/study/displays.hpp"

namespace grader::check::game {
namespace {

class Screens {
public:
    template <typename View>
    Screens(Study& study, const Fact& fact, const Condition& when, View view_in)
        : study_(study), fact_(fact) {
        for (const Move& arrival : study.table().arrivals) {
            const auto wanted = shown_by_reference(arrival.text, fact, study.facts());
            const Sighting* view = wanted && when(arrival.to) ? view_in(arrival.to) : nullptr;
            if (view == nullptr) {
                continue;
            }
            views_.push_back(view);
            displays_.push_back({groups_in(view->step.text, fact, study.facts()), *wanted});
        }
        label_ = best_label(displays_, fact, study.facts());
        drop_silent_endings();
        label_ = best_label(displays_, fact, study.facts());
    }

    /// Whether what stands under the label differs from one state to another. A remark such as
    /// "you take the apple" differs too, but only with the choice, so in few ways.
    bool follows_state() const {
        std::set<std::set<text::Items>> seen;
        for (const Display& display : displays_) {
            if (label_ && display.groups.contains(*label_)) {
                seen.insert(display.groups.at(*label_));
            }
        }
        if (seen.size() < 2 || wrong() == 0) {
            return seen.size() >= 2;
        }
        return seen.size() >
               (study_.facts().labels(fact_, *label_) ? 2 : study_.rules().choices.size());
    }

    Finding judge() const {
        const std::string heading = in_quotes(fact_.example);
        const bool known = study_.facts().labels(fact_, *label_);
        if (wrong() == 0) {
            return label_->empty()
                       ? unsure(0, "The right things are shown, but with no heading such as " +
                                       heading + ".")
                       : Finding::yes();
        }
        const auto at = static_cast<std::size_t>(
            std::ranges::find_if(displays_, [&](const Display& one) { return is_wrong(one); }) -
            displays_.begin());
        const std::string what = fmt::format(
            "Under {} there should be {}, but your program shows {}.", heading,
            items_in_words(displays_[at].wanted), items_in_words(seen_in(displays_[at])));
        // Without the variables, a wrong list may be the true picture of a wrong move.
        const bool mostly_right = wrong() * 2 < displays_.size();
        if (!study_.codec() || (!known && !mostly_right && mistaken_items().size() != 1)) {
            return unsure(
                at,
                known ? what : "It is not clear which part of this stands for " + heading + ".");
        }
        Evidence evidence = tell(study_, *views_[at], what);
        evidence.expected = items_in_words(displays_[at].wanted);
        evidence.seen = items_in_words(seen_in(displays_[at]));
        // One item that is wrong in two lists is one slip; two lists that are wholly wrong are two.
        const text::Items mistaken = mistaken_items();
        return slip(std::move(evidence), mistaken.size() > 1 ? Finding::unforgivable
                                                             : "lists " + items_in_words(mistaken));
    }

private:
    bool is_any_heading(const Strings& label) const {
        return std::ranges::any_of(study_.facts().all, [&](const Fact& other) {
            return other.kind != Fact::Kind::message && study_.facts().labels(other, label);
        });
    }

    /// A game may end before it shows anything more.
    void drop_silent_endings() {
        for (std::size_t at = displays_.size(); at-- > 0;) {
            const bool shows_any =
                std::ranges::any_of(displays_[at].groups, [&](const auto& group) {
                    return group.first == label_ || is_any_heading(group.first);
                });
            if (!shows_any && views_[at]->step.ending == Ending::stops) {
                displays_.erase(displays_.begin() + static_cast<long>(at));
                views_.erase(views_.begin() + static_cast<long>(at));
            }
        }
    }

    bool is_wrong(const Display& display) const {
        return !shows(display.groups, *label_, display.wanted);
    }

    std::size_t wrong() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(displays_, [&](const Display& one) { return is_wrong(one); }));
    }

    text::Items seen_in(const Display& display) const {
        return display.groups.contains(*label_)
                   ? *std::ranges::max_element(display.groups.at(*label_), {}, &text::Items::size)
                   : text::Items{};
    }

    /// The items that are ever missing, or ever there when they should not be.
    text::Items mistaken_items() const {
        text::Items items;
        for (const Display& display : displays_) {
            if (is_wrong(display)) {
                std::ranges::set_symmetric_difference(seen_in(display), display.wanted,
                                                      std::inserter(items, items.end()));
            }
        }
        return items;
    }

    Finding unsure(std::size_t at, const std::string& what) const {
        return Finding::cannot_tell(tell(study_, *views_[at], what));
    }

    Study& study_;
    const Fact& fact_;
    std::vector<const Sighting*> views_;
    std::vector<Display> displays_;
    std::optional<Strings> label_;
};

}  // namespace

Listing judge_listing(Study& study, const Fact& fact, const Condition& when) {
    const std::string absent =
        fmt::format("Your program does not show {} from its variables.", in_quotes(fact.example));
    if (study.obstacle() || !has_logic(study.anatomy())) {
        if (study.obstacle() || !study.codec()) {
            return {by_reading(study, may_show(study, fact), absent)};
        }
    }
    const Job* job = job_showing(study, fact);
    const Screens after(study, fact, when,
                        [&](const State& state) { return view_of(study, job, state); });
    if (after.follows_state()) {
        return {after.judge(), true};
    }
    if (!strings_for(study, fact).empty()) {
        const Screens before(study, fact, when,
                             [&](const State& state) { return study.opening_in(state); });
        if (before.follows_state()) {
            return {before.judge(), true, true};
        }
    }
    const Sighting* example = study.table().arrivals.empty()
                                  ? nullptr
                                  : view_of(study, job, study.table().arrivals.front().to);
    if (example == nullptr || (!study.codec() && may_show(study, fact))) {
        return {by_reading(study, may_show(study, fact), absent)};
    }
    Finding finding = fault_of_its_own(tell(study, *example, absent));
    finding.fault = job != nullptr && !may_do(study, *job) ? absence_of(*job) : "";
    return {finding};
}

}  // namespace grader::check::game
