#include "grader/kinds/conversation/driver.hpp"

#include <algorithm>

#include "grader/kinds/conversation/drive/asides.hpp"
#include "grader/kinds/conversation/drive/guesser.hpp"

namespace grader::check::conversation {
namespace {

/// A word of an input that is over and done with may be there by chance: "2 adults booked" above a
/// bare prompt, or "Who wrote it?" after the player's name.
bool is_only_an_echo(const Named& named, const Typist& typist) {
    const Script& script = typist.script;
    const Input& input = *named.inputs.front();
    const Asked pending = script.pending();
    if (named.by_remark && script.used(input) > 0 && !typist.seems_refused()) {
        return std::ranges::any_of(pending, [&](auto* one) { return script.used(*one) == 0; });
    }
    return !named.by_memory && !named.by_choices && !input.is_menu && script.used(input) > 0 &&
           script.left(input) == 0 && &input != typist.last() && !script.has_next_step() &&
           !pending.empty();
}

void answer_question(Typist& typist, Asides& asides, Guesser& guesser) {
    const program::User& user = typist.user();
    const Named named = typist.named();
    const bool is_bare = typist.question().is_bare();
    if (user.prompt().is_pause()) {
        typist.pass("", user.prompt().begin);
    } else if (user.turn().state == sandbox::State::waiting_for_key &&
               !typist.question().is_spoken) {
        typist.pass("", user.screen().size());
    } else if (asides.answer(named)) {
        return;
    } else if (typist.owes_a_value() && (is_bare || named.by_memory)) {
        typist.give_owed();
    } else if (named.inputs.empty() || is_only_an_echo(named, typist)) {
        guesser.answer();
    } else if (!guesser.stop_at_silence()) {
        guesser.note_named(named.by_memory ? Asked{} : named.inputs);
        typist.give(named.inputs);
    }
}

/// One run of the program.
struct Attempt {
    Played played;
    std::vector<Fork> snags;

    bool is_snagged_at(const Fork& fork) const {
        return std::ranges::count(snags, fork.key, &Fork::key) > 0;
    }
    std::size_t troubles() const { return 2 * snags.size() + played.gaps.size(); }
};

Attempt attempt(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs,
                const Habits& habits) {
    Typist typist(answer, run, inputs, plan, habits);
    Asides asides(typist);
    Guesser guesser(typist);
    while (typist.is_asked()) {
        answer_question(typist, asides, guesser);
    }
    guesser.weigh();
    Played played = typist.finish();
    return {std::move(played), typist.readings.snags()};
}

}  // namespace

Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan) {
    return drive(answer, run, plan, inputs_of(answer.context()));
}

/// Where a reading goes badly, the program is run again with the others, and the one that goes
/// best is kept. If none goes well, the fault is the program's.
Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs) {
    int runs_left = 12;
    Habits habits;
    Attempt best = attempt(answer, run, plan, inputs, habits);
    while (runs_left > 0) {
        const auto open = std::ranges::find_if(
            best.snags, [&](const Fork& one) { return !habits.contains(one.key); });
        if (open == best.snags.end()) {
            break;
        }
        const Fork fork = *open;
        habits[fork.key] = 0;
        Habits other = habits;
        while (++other[fork.key] < fork.readings && best.troubles() > 0 && runs_left-- > 0) {
            Attempt trial = attempt(answer, run, plan, inputs, other);
            if (!trial.is_snagged_at(fork) &&
                (best.is_snagged_at(fork) || trial.troubles() < best.troubles())) {
                habits = other;
                best = std::move(trial);
            }
        }
    }
    return std::move(best.played);
}

}  // namespace grader::check::conversation
