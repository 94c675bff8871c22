#include "grader/kinds/conversation/drive/attempt.hpp"

#include "grader/kinds/conversation/drive/asides.hpp"
#include "grader/kinds/conversation/drive/guesser.hpp"
#include "grader/kinds/conversation/drive/levels.hpp"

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

void answer_question(Typist& typist, Levels& levels, Asides& asides, Guesser& guesser) {
    const program::User& user = typist.user();
    const Named named = typist.named();
    const bool is_bare = typist.question().is_bare();
    const bool is_over = typist.is_game_over() && !typist.script.has_next_step();
    const bool offers_another =
        user.prompt().is_pause()
            ? user.prompt().restarts && typist.last() != nullptr &&
                  !typist.script.has_next_step() && contains(lower(typist.question().line), "play")
            : is_over && typist.is_back_at_the_start() && typist.given_here() != typist.last();
    if (typist.is_opening()) {
        typist.follow_opening(named);
    } else if (offers_another) {
        typist.decline("");
    } else if (typist.is_paused()) {
        typist.pass("", user.prompt().is_pause() ? user.prompt().begin : user.screen().size());
    } else if (levels.answer(named) || asides.answer(named)) {
        return;
    } else if (is_over && (typist.given_here() != typist.last() || !typist.question().is_spoken)) {
        typist.try_after_the_game();
    } else if (typist.owes_a_value() && (is_bare || named.by_memory)) {
        typist.give_owed();
    } else if (named.inputs.empty() ||
               (is_only_an_echo(named, typist) && !guesser.may_have_misplaced(named))) {
        guesser.answer();
    } else if (!guesser.stop_at_silence()) {
        guesser.note_named(named.by_memory ? Asked{} : named.inputs);
        typist.give(named.inputs);
    }
}

}  // namespace

Attempt attempt(Answer& answer, const sandbox::Run& run, const Plan& plan, const Inputs& inputs,
                const Habits& habits) {
    Typist typist(answer, run, inputs, plan, habits);
    Levels levels(typist);
    Asides asides(typist);
    Guesser guesser(typist);
    while (typist.is_asked()) {
        answer_question(typist, levels, asides, guesser);
    }
    guesser.weigh();
    Played played = typist.finish();
    return {std::move(played), typist.readings.snags(), typist.spellings, levels.forks(),
            levels.likeness()};
}

}  // namespace grader::check::conversation
