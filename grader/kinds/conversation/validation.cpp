#include "grader/kinds/conversation/validation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/conversation/reaction.hpp"
#include "grader/text/prompts.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::conversation {
namespace {

/// The step in which an input is tried: the last that gives it, or else the last of all.
std::size_t step_for(const Plan& plan, const std::string& input) {
    const auto last = std::find_if(plan.steps.rbegin(), plan.steps.rend(),
                                   [&](const Step& step) { return step.contains(input); });
    return last == plan.steps.rend() ? plan.steps.size() - 1
                                     : static_cast<std::size_t>(plan.steps.rend() - last - 1);
}

Strings values_in(const Step& step, const Input& input) {
    if (step.contains(input.name)) {
        return step.at(input.name);
    }
    return input.usually.empty() && input.is_menu ? Strings{input.choices.front().name}
                                                  : input.usually;
}

std::string as_typed(const std::string& value) {
    return value.empty() ? "an empty line" : "`" + value + "`";
}

bool complains_plainly(const Reaction& reaction, const std::vector<Reaction>& good) {
    return std::ranges::any_of(reaction.messages_unlike(good), text::is_plain_refusal);
}

/// It is told to try again, as the same word in other capitals was not.
bool minds_its_capitals(const Reaction& reaction, const std::vector<Reaction>& good) {
    return reaction.asks_at_once && std::ranges::any_of(good, [&](const Reaction& twin) {
               return twin.value != reaction.value && lower(twin.value) == lower(reaction.value) &&
                      reaction.messages_unlike({twin}).size() == reaction.messages.size() &&
                      strength_of("invalid", reaction.said) != Strength::none &&
                      strength_of("invalid", twin.said) == Strength::none;
           });
}

struct Rule {
    Strings accepts;
    Strings refuses;
    bool again = true;
    bool complains = false;
};

/// One input's validation. Each value gets a run of its own, so that none hides another's fault.
class Validation : public Check {
public:
    Validation(const Input& input, const Inputs& inputs, const Plan& plan, Rule rule)
        : input_(input), rule_(std::move(rule)), plan_(plan), step_(step_for(plan, input.name)) {
        plan_.steps.resize(step_ + 1);
        plan_.tries_the_range = true;
        Step& step = plan_.steps.back();
        const Strings own = values_in(step, input);
        const bool has_own = step.contains(input.name) || !input.usually.empty();
        usual_ = own.empty() || (!has_own && !rule_.accepts.empty()) ? rule_.accepts.front()
                                                                     : own.front();
        for (const std::string& value : own) {
            if (has_own && !is_among(value, rule_.accepts) && value != usual_ &&
                !is_among(value, ordinary_)) {
                ordinary_.push_back(value);
            }
        }
        // A program may check the whole form at its end, and then ask for all of it again.
        for (const Input& other : inputs) {
            const Strings values = values_in(step, other);
            if (&other != &input && !other.is_menu && !other.is_optional && values.size() == 1) {
                refills_[other.name] = Strings(tries + 1, values.front());
            }
        }
    }

    Finding judge(Answer& answer) const override {
        const Played& base = run(answer, {usual_});
        const Reaction usual = reaction_at(base, 0);
        if (!usual.was_typed) {
            return base.no({"your program had not asked for the " + in_prose(input_.name) + "."},
                           Fault::absent("input " + input_.name));
        }
        std::vector<Reaction> good{usual};
        for (const std::string& value : ordinary_) {
            good.push_back(reaction_at(run(answer, {value}), 0));
        }
        for (const std::string& value : rule_.accepts) {
            const Played& played = run(answer, {value});
            if (Finding finding = judge_good(played, 0, base, good); !finding.is_yes()) {
                return finding;
            }
            if (input_.is_menu && is_answered_as_refused(answer, reaction_at(played, 0))) {
                return refused(played, reaction_at(played, 0));
            }
            good.push_back(reaction_at(played, 0));
        }
        // A value that is never refused is told of before one that gets through at a later try.
        Finding whole = base.yes();
        for (const std::size_t depth : {std::size_t{1}, tries}) {
            for (std::size_t first = 0; first < rule_.refuses.size() && !whole.is_no(); ++first) {
                whole.add(judge_refusals(answer, first, depth, base, good));
            }
        }
        return whole;
    }

private:
    /// Enough bad values in a row to show that it asks until one is right.
    static constexpr std::size_t tries = 3;

    const Played& run(Answer& answer, const Strings& values, bool refills = false) const {
        Plan plan = plan_;
        for (const auto& [other, again] : refills ? refills_ : Step{}) {
            plan.steps.back()[other] = again;
        }
        plan.steps.back()[input_.name] = values;
        return play(answer, plan);
    }

    Reaction reaction_at(const Played& played, std::size_t earlier) const {
        return reaction_to(played, input_.name, step_, earlier);
    }

    /// Whether it asks again as it does not after a good value. A game or a menu comes round
    /// whatever is typed.
    static bool is_asked_for_anew(const Reaction& reaction, const Played& base,
                                  const std::vector<Reaction>& good) {
        const bool comes_round = std::ranges::any_of(good, &Reaction::asks_again) ||
                                 base.ending == Played::Ending::asking;
        return !reaction.was_invited &&
               ((reaction.asks_at_once && std::ranges::none_of(good, &Reaction::asks_at_once)) ||
                (reaction.asks_again && !comes_round));
    }

    Finding wrong(const Played& played, const std::string& message,
                  const std::string& fault) const {
        return played.no({message}, Fault::wrong(fault));
    }

    Finding judge_good(const Played& played, std::size_t at, const Played& base,
                       const std::vector<Reaction>& good) const {
        const Reaction reaction = reaction_at(played, at);
        // A crash that good input brings anyway is no fault of the validation.
        if (played.mishap && reaction.is_last &&
            !(base.mishap && have_one_cause(*base.mishap, *played.mishap))) {
            return played.no({});
        }
        // A total that is not yet reached also brings the question again. A refused value's message
        // may hold numbers too, but is then the same for the bad values, which shows it up.
        const bool is_refused = (is_asked_for_anew(reaction, base, good) && !reaction.counts_on) ||
                                (complains_plainly(reaction, good) && at == 0) ||
                                minds_its_capitals(reaction, good);
        // A menu comes back whatever is chosen.
        return is_refused && !input_.is_menu ? refused(played, reaction) : played.yes();
    }

    bool is_answered_as_refused(Answer& answer, const Reaction& choice) const {
        if (rule_.refuses.empty()) {
            return std::ranges::any_of(choice.messages, text::is_plain_refusal);
        }
        return !choice.messages.empty() &&
               choice.messages == reaction_at(run(answer, {rule_.refuses.front()}), 0).messages;
    }

    Finding refused(const Played& played, const Reaction& reaction) const {
        return wrong(up_to(played, reaction),
                     fmt::format("your program refused {} for the {}, which it should accept.",
                                 as_typed(reaction.value), in_prose(input_.name)),
                     "refuses " + reaction.value);
    }

    Finding judge_refusals(Answer& answer, std::size_t first, std::size_t depth, const Played& base,
                           const std::vector<Reaction>& good) const {
        Strings values;
        for (std::size_t at = 0; at < tries; ++at) {
            values.push_back(rule_.refuses[(first + at / 2) % rule_.refuses.size()]);
        }
        values.push_back(usual_);
        const Played& played = run(answer, values, true);
        for (std::size_t at = 0; at < std::min(depth, values.size() - 1); ++at) {
            if (Finding finding = judge_bad(played, at, base, good); !finding.is_yes()) {
                return finding;
            }
            // It need not ask again, but if it does it must check again.
            if (!rule_.again && !reaction_at(played, at).asks_at_once) {
                break;
            }
        }
        // The other inputs had values to spare, so only asking again at once is a refusal here.
        const Reaction last = reaction_at(played, values.size() - 1);
        return depth == tries && rule_.again && last.was_typed &&
                       (last.asks_at_once || last.is_last)
                   ? judge_good(played, values.size() - 1, base, good)
                   : played.yes();
    }

    Finding judge_bad(const Played& whole, std::size_t at, const Played& base,
                      const std::vector<Reaction>& good) const {
        const Reaction bad = reaction_at(whole, at);
        const Played played = up_to(whole, bad);
        const Reaction& usual = good.front();
        if (!bad.was_typed || (played.mishap && bad.is_last)) {
            return played.no(
                {"your program did not ask for the " + in_prose(input_.name) + " again."});
        }
        const Strings own = bad.messages_unlike(good);
        const bool sounds_so = std::ranges::any_of(own, [&](const auto& words) {
            return text::sounds_like_refusal(words, bad.asks_again) ||
                   strength_of("invalid", words) == Strength::sure;
        });
        // Good values are all answered alike, and this one is not. A band's own remark would show
        // at one end of the range, and text has no band.
        const bool is_text = !parse_number(bad.value) && parse_number(usual.value);
        const bool stands_out = (rule_.accepts.size() > 1 || is_text || usual.messages.empty()) &&
                                !rule_.again && std::ranges::all_of(good, [&](const Reaction& one) {
                                    return one.messages == usual.messages;
                                });
        const bool insists = is_asked_for_anew(bad, base, good);
        const bool keeps_silent =
            bad.asks_at_once && !bad.was_invited && trim(bad.said).empty() &&
            std::ranges::none_of(good, [](auto& one) { return trim(one.said).empty(); });
        // As when "Added" does not come, or the rest of the form is not asked for.
        const bool breaks_off =
            std::ranges::any_of(usual.messages,
                                [&](const std::string& message) {
                                    return !bad.messages.contains(message) &&
                                           std::ranges::all_of(good, [&](auto& one) {
                                               return one.messages.contains(message);
                                           });
                                }) ||
            (bad.is_last && !usual.is_last);
        const bool complains =
            !own.empty() && ((bad.asks_at_once && !bad.was_invited) || insists || sounds_so ||
                             stands_out || (breaks_off && good.size() > 1));
        const std::string what = as_typed(bad.value) + " for the " + in_prose(input_.name);
        // In a quiz the same bad value, typed again, may be marked as an answer.
        const bool is_marked = at == 1 && strength_of("wrong", bad.said) == Strength::sure &&
                               strength_of("invalid", bad.said) != Strength::sure &&
                               strength_of("wrong", reaction_at(whole, 0).said) == Strength::none &&
                               !insists;
        if (is_marked || (!insists && !keeps_silent && !complains)) {
            if (!is_marked && !own.empty() && (!rule_.again || bad.asks_again)) {
                return played.cannot_tell({"your program should refuse " + what +
                                           ". Your teacher will look at whether it does."});
            }
            return at > 0 ? wrong(played,
                                  "your program accepted " + what +
                                      ". It should keep asking until the value is right.",
                                  "asks again only once")
                          : accepted(played, bad, good);
        }
        // That bad values use up a game's tries is for `ignores` to judge.
        if (rule_.again && !bad.asks_again && !(at + 1 == tries && usual.asks_at_once)) {
            return wrong(played, "your program refused " + what + ", but did not ask for it again.",
                         "does not ask again");
        }
        return rule_.complains && trim(bad.said).empty()
                   ? wrong(played, "your program refused " + what + ", but did not say so.",
                           "no complaint")
                   : played.yes();
    }

    /// In a program that always asks again, either of two values that are treated alike may be the
    /// one at fault.
    Finding accepted(const Played& played, const Reaction& bad,
                     const std::vector<Reaction>& good) const {
        const auto twin = std::ranges::find(good, bad.messages, &Reaction::messages);
        const std::string what = as_typed(bad.value) + " for the " + in_prose(input_.name);
        if (bad.asks_at_once && twin != good.end()) {
            return played.no(
                {fmt::format("your program answered {} just as it answers {}. It should refuse the "
                             "first, and accept the second.",
                             what, as_typed(twin->value))});
        }
        return played.no({"your program accepted " + what + ", which it should refuse."});
    }

    const Input& input_;
    Rule rule_;
    Plan plan_;
    std::size_t step_;
    std::string usual_;
    Strings ordinary_;  ///< Its other usual values, which show more of what accepting looks like.
    Step refills_;
};

/// The numbers and symbols of a text, which stay the same where wording is picked at random. A time
/// that was measured does not.
Strings figures_in(std::string said) {
    Strings figures;
    static const RE2 duration(R"((?i)[\d.:]+ ?(?:s|ms|secs?|seconds?)\b)");
    RE2::GlobalReplace(&said, duration, " ");
    for (const text::Token& token : text::reduce(said)) {
        if (token.kind != text::Token::Kind::word) {
            figures.push_back(token.text);
        }
    }
    return figures;
}

/// `played` has the bad value before the input's first good one, and is otherwise `base`.
Finding judge_ignored(const Played& base, const Played& played, const std::string& input,
                      std::size_t step) {
    std::vector<Reaction> good;
    while (reaction_to(base, input, step, good.size()).was_typed) {
        good.push_back(reaction_to(base, input, step, good.size()));
    }
    if (good.empty()) {
        return base.no({"your program had not asked for the " + in_prose(input) + "."},
                       Fault::absent("input " + input));
    }
    const Reaction bad = reaction_to(played, input, step, 0);
    const std::string what = as_typed(bad.value) + " for the " + in_prose(input);
    if (bad.is_last && played.mishap && played.mishap->faults.front().kind == Fault::Kind::limit) {
        return played.mishap->in_doubt("So your teacher will read whether that value is counted.");
    }
    // A hint may stand in the prompt, and is then no part of what was said.
    const bool is_answered =
        !trim(bad.said).empty() ||
        (bad.was_typed && way_of_hint(played.exchanges[bad.exchange].reply, bad.value) != 0);
    if (!bad.asks_again || (is_answered && bad.messages_unlike(good).empty())) {
        return up_to(played, bad).no({"your program did not refuse " + what + "."});
    }
    if (played.exchanges.size() == base.exchanges.size() + 1 && played.ending == base.ending &&
        figures_in(played.last_said()) == figures_in(base.last_said())) {
        return base.gaps.empty() ? played.yes()
                                 : played.cannot_tell({"all went as before. " + base.gaps.front()});
    }
    return played.no({.message = "your program went on differently than without " + what +
                                 ", which should change nothing.",
                      .expected = std::string(trim(base.last_said())),
                      .seen = std::string(trim(played.last_said()))},
                     Fault::wrong("counts a refused value"));
}

}  // namespace

CheckPointer read_validates(const yaml::Value& value, const Scope& scope, const Plan& plan) {
    Checks parts;
    for (const yaml::Value& item : value.items()) {
        yaml::Fields fields(item);
        const Rule rule{fields.optional("accepts").texts(), fields.optional("refuses").texts(),
                        fields.optional("asks_again").flag(true),
                        fields.optional("complains").flag()};
        if (rule.accepts.empty() && rule.refuses.empty()) {
            fields.missing({"accepts", "refuses"},
                           "give values under `accepts`, `refuses` or both");
        }
        for (const yaml::Value& name : fields.required("input").items()) {
            const Input* input = read_input_name(name.text(), name, scope.context);
            if (input == nullptr) {
                continue;
            }
            if (rule.accepts.empty() &&
                values_in(plan.steps[step_for(plan, input->name)], *input).empty()) {
                name.fault(
                    "a good value is needed too; add `accepts`, or give this input `usually`");
            } else {
                parts.push_back(
                    std::make_shared<Validation>(*input, inputs_of(scope.context), plan, rule));
            }
        }
    }
    if (value.items().empty()) {
        value.fault("`validates` is empty; give `input`, and `accepts` or `refuses`");
    }
    return all_of(std::move(parts));
}

CheckPointer read_ignores(const yaml::Value& value, const Scope& scope, const Plan& plan) {
    Checks parts;
    for (const yaml::Value& entry : value.entries()) {
        const Input* input = read_input_name(entry.name(), entry, scope.context);
        const std::size_t step = step_for(plan, entry.name());
        if (input != nullptr && values_in(plan.steps[step], *input).empty()) {
            entry.fault("good values are needed too; put them under `given`");
        }
        for (const std::string& bad : input != nullptr ? entry.texts() : Strings{}) {
            Plan longer = plan;
            Strings values = values_in(plan.steps[step], *input);
            values.insert(values.begin(), bad);
            longer.steps[step][input->name] = values;
            parts.push_back(check_from([plan, longer, name = input->name, step](Answer& answer) {
                const Played& base = play(answer, plan);
                return judge_ignored(base, play(answer, longer), name, step);
            }));
        }
    }
    if (parts.empty()) {
        value.fault("`ignores` needs an input and a bad value, as in `{guess: 0}`");
    }
    return all_of(std::move(parts));
}

}  // namespace grader::check::conversation
