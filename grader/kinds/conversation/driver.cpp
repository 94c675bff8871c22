#include "grader/kinds/conversation/driver.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/conversation/drive/survey.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"
#include "grader/kinds/conversation/range.hpp"
#include "grader/kinds/conversation/way_in.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::conversation {
namespace {

/// Where a reading goes badly, the program is run again with the others, and the one that goes
/// best is kept. If none goes well, the fault is the program's.
class Driver {
public:
    Driver(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs)
        : answer_(answer), run_(run), plan_(plan), inputs_(inputs) {}

    Played drive(bool may_widen = true) {
        bool& has_levels = answer_.shared<bool>("has levels", [] { return false; });
        std::optional<Attempt> first;
        if (!has_levels || plan_.opening) {
            first = run_with(habits_);
            has_levels = has_levels || !first->levels.empty();
        }
        if (has_levels && !plan_.opening) {
            habits_ = survey_levels(answer_, plan_, inputs_).habits;
            first = run_with(habits_);
        }
        Played played = best_after(std::move(*first)).played;
        if (plan_.setup.chance.numbers.empty() || plan_.tries_the_range ||
            !refuses_a_number(played, may_widen)) {
            return played;
        }
        const Survey& survey = survey_levels(answer_, plan_, inputs_);
        if (!survey.is_out_of_reach) {
            return played;
        }
        if (Answer* wide = may_widen ? widened(answer_, plan_.setup.chance, survey.top) : nullptr) {
            sandbox::Run run = wide->run_of(wide->build().program, plan_.setup);
            run.collect = run_.collect;
            return Driver(*wide, run, plan_, inputs_).drive(false);
        }
        if (!played.mishap && refuses_a_number(played, false)) {
            played.gaps.emplace_back(
                "But the grader chose a secret that your program could not draw, so your teacher "
                "will look.");
        }
        return played;
    }

private:
    /// One that the sheet's game would take. In unknown words, a refusal may show by its bound.
    bool refuses_a_number(const Played& played, bool in_any_words) const {
        const auto top = static_cast<double>(round_top(plan_.setup.chance));
        return std::ranges::any_of(played.exchanges, [&](const Exchange& one) {
            const double number = parse_number(one.value).value_or(0);
            const bool is_last = &one == &played.exchanges.back();
            const bool names_a_bound =
                in_any_words && way_of_hint(one.said, one.value) == 0 &&
                std::ranges::any_of(text::numbers_in(one.said),
                                    [&](double bound) { return bound >= 5 && bound < number; });
            return number >= 1 && number <= top &&
                   (names_a_bound || text::is_plain_refusal(one.said) ||
                    text::holds_one_of(one.said, "bounding") || (is_last && played.mishap));
        });
    }

    /// Whether what followed a choice leaves room to think that it was refused.
    static bool may_be_refused(const Spelt& spelt, const Played& played) {
        const std::vector<Exchange>& all = played.exchanges;
        if (spelt.exchange + 1 < all.size()) {
            return all[spelt.exchange + 1].input == spelt.input;
        }
        return played.asking_for == spelt.input || played.ending == Played::Ending::unplaced ||
               !played.untyped.empty() || text::sounds_like_refusal(played.last_said(), false);
    }

    /// A spelling is refused if it gets the reply that nonsense gets.
    bool is_taken_for_nonsense(const Spelt& spelt, Habits habits) {
        Strings reply = answer_.shared<Strings>("reply to nonsense " + spelt.input, [&] {
            habits[spelt.fork.key] = Readings::nonsense;
            const Attempt trial = attempt(answer_, run_, plan_, inputs_, habits);
            return trial.spellings.empty() ? Strings{} : trial.spellings.back().reply;
        });
        const Strings echo = text::words_of(spelt.line);
        std::erase_if(reply, [&](const std::string& word) { return is_among(word, echo); });
        return reply == spelt.reply;
    }

    Attempt run_with(const Habits& habits) {
        Attempt made = attempt(answer_, run_, plan_, inputs_, habits);
        for (const Spelt& spelt : made.spellings) {
            if (!may_be_refused(spelt, made.played) || !is_taken_for_nonsense(spelt, habits)) {
                continue;
            }
            made.snags.push_back(spelt.fork);
            if (!spelt.is_shown) {
                made.played.gaps.push_back("But your program may want " + in_quotes(spelt.line) +
                                           " typed in another way, so your teacher will look.");
            }
        }
        return made;
    }

    Attempt best_after(Attempt best) {
        for (int runs_left = 12; runs_left > 0;) {
            const auto open = std::ranges::find_if(
                best.snags, [&](const Fork& one) { return !habits_.contains(one.key); });
            if (open == best.snags.end()) {
                break;
            }
            const Fork fork = *open;
            habits_[fork.key] = 0;
            Habits other = habits_;
            while (++other[fork.key] < fork.readings && best.troubles() > 0 && runs_left-- > 0) {
                Attempt trial = run_with(other);
                if (!trial.is_snagged_at(fork) &&
                    (best.is_snagged_at(fork) || trial.troubles() < best.troubles())) {
                    habits_ = other;
                    best = std::move(trial);
                }
            }
        }
        return best;
    }

    Answer& answer_;
    const sandbox::Run& run_;
    const Plan& plan_;
    const Inputs& inputs_;
    Habits habits_;
};

}  // namespace

Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan) {
    return drive(answer, run, plan, inputs_of(answer.context()));
}

Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs) {
    const Input* input = input_to_match(answer, plan, inputs);
    if (input == nullptr || answer.variant().is_try()) {
        return Driver(answer, run, plan, inputs).drive();
    }
    const WayIn& way = find_way_in(answer, plan.setup, *input, [&](const Plan& trial) {
        return Driver(answer, answer.run_of(answer.build().program, trial.setup), trial, inputs)
            .drive();
    });
    Plan led = plan;
    led.opening = way.opening;
    Played played = Driver(answer, run, led, inputs).drive();
    if (!way.is_found) {
        played.gaps.push_back("But the grader never saw it test the " + in_prose(input->name) +
                              " against its secret, so your teacher will look.");
    }
    return played;
}

}  // namespace grader::check::conversation
