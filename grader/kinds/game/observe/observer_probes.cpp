#include <algorithm>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/kinds/game/observe/observer.hpp"

namespace grader::check::game {

using Mode = probe::Order::Mode;

namespace {

/// Whether some word is printed only in the job's states, so that other code must do the job.
bool says_more_when_due(const Observations& seen, const Job& job) {
    std::set<std::string> due;
    std::set<std::string> otherwise;
    for (const Move& arrival : seen.model.arrivals) {
        if (const GameTurn* turn = seen.turn_in(arrival.to)) {
            const Strings words = text::words_of(turn->text);
            (job.is_due(arrival.to) ? due : otherwise).insert(words.begin(), words.end());
        }
    }
    return !std::ranges::includes(otherwise, due);
}

}  // namespace

Values Observer::values_for(const State& state) const {
    return map_ ? map_->values_for(state) : Values{};
}

/// A program that reads in several places may have code for its first move alone. To get past
/// that: a move from here that it makes rightly. Null for other programs.
const Move* Observer::move_into_the_loop(const State& from) const {
    if (parts_.has_members() ||
        parts_.file->outline.places(syntax::Effect::reads_input).size() < 2) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(seen_.model.moves, [&](const Move& one) {
        return one.from == from && one.changes() && is_right(one);
    });
    return found == seen_.model.moves.end() ? nullptr : &*found;
}

void Observer::make(const Move& move) {
    const Values values = values_for(move.from);
    if (seen_.moves.contains(&move) || values.empty() || !seen_.asks) {
        return;
    }
    const State& start = seen_.model.start;
    const Move* opener = move.from != start ? move_into_the_loop(start) : nullptr;
    Playthrough game(driver_,
                     opener != nullptr ? probe::Order{} : probe::Order{Mode::hold, values});
    if (opener != nullptr && game.can_choose()) {
        game.choose(driver_.way_for(opener->choice, false), {Mode::hold_after, values});
    }
    if (game.can_choose()) {
        seen_.moves[&move] = make_move(game, move, GameTurn::How::set, {Mode::watch, values});
    } else if (Playthrough late(driver_, {}); late.can_choose()) {
        // It takes that state for an ending, so the variables are set only once it has asked.
        seen_.moves[&move] = make_move(late, move, GameTurn::How::set, {Mode::set, values});
    }
}

void Observer::hold(const State& state) {
    const Model& model = seen_.model;
    const Values values = values_for(state);
    if (values.empty() || !seen_.asks) {
        return;
    }
    // A name cannot be held in one collection while the program takes it out of another.
    if (parts_.has_members()) {
        for (const Move& move : model.moves) {
            if (move.to == state && move.changes() && seen_.turn_in(state) == nullptr) {
                make(move);
                if (const GameTurn* turn = find_in(seen_.moves, &move);
                    turn != nullptr && turn->after == state) {
                    seen_.held[state] = *turn;
                }
            }
        }
        return;
    }
    // A first move that the program accepts carries it past its own tests of the choice. The
    // best is one that leaves the game going, since it says nothing of its own.
    const auto usefulness = [&](const std::string& choice) {
        const bool changes = first_.turns.at(choice).readings.size() > 1;
        return (changes ? 2 : 0) + (model.find(model.start, choice)->ends ? 0 : 1);
    };
    const Move* opener = move_into_the_loop(model.start);
    const Move* second = opener != nullptr ? move_into_the_loop(opener->to) : nullptr;
    const std::string& choice =
        second != nullptr ? second->choice
                          : *std::ranges::max_element(seen_.rules.choices, {}, usefulness);
    Playthrough game(driver_, {});
    if (second != nullptr && game.can_choose()) {
        game.choose(driver_.way_for(opener->choice, false));
    }
    if (!game.can_choose()) {
        return;
    }
    const bool will_change = second != nullptr || usefulness(choice) >= 2;
    GameTurn turn = interpret(
        game.choose(driver_.way_for(choice, second != nullptr && model.is_homeward(second->from)),
                    {will_change ? Mode::hold_after : Mode::hold, values},
                    model.find(state, choice) == nullptr),
        GameTurn::How::held, nullptr);
    if (turn.after == state) {
        seen_.held[state] = std::move(turn);
    }
}

void Observer::open_in(const State& state) {
    if (const Values values = values_for(state); !values.empty()) {
        GameTurn turn = interpret(Playthrough(driver_, {Mode::hold, values}).opening(),
                                  GameTurn::How::opening, nullptr);
        if (turn.after == state) {
            seen_.openings[state] = std::move(turn);
        }
    }
}

void Observer::call_in_every_state(const std::string& subprogram) {
    std::optional<Playthrough> game;  // One run makes every call, unless a call ends it.
    for (const Move& arrival : seen_.model.arrivals) {
        const probe::Order order{Mode::call, values_for(arrival.to), subprogram};
        if (order.values.empty() ||
            ((!game || !game->can_choose()) && !game.emplace(driver_, order).can_choose())) {
            return;
        }
        GameTurn turn = interpret(game->call(order), GameTurn::How::called, nullptr);
        if (!turn.calls.empty() && !turn.trace.empty()) {
            turn.after = arrival.to;
            // Out of its place, it may lack something that the program would have given it.
            turn.driven = turn.mishap ? Driven::by_guess : Driven::as_meant;
            seen_.called[subprogram].emplace(arrival.to, std::move(turn));
        }
    }
}

/// Under a name that says nothing, a silent test is known by the states in which it is true.
void Observer::identify_tests() {
    for (const FoundSubprogram& test : parts_.other_tests) {
        const std::string& name = test.subprogram->name;
        const auto agrees_with = [&](const Job& job) {
            std::set<std::pair<bool, bool>> pairs;  // Whether the job is due, and the result.
            for (const Move& arrival : seen_.model.arrivals) {
                const GameTurn* turn = seen_.called.contains(name)
                                           ? find_in(seen_.called[name], arrival.to)
                                           : seen_.turn_in(arrival.to);
                const GameTurn::Call* call = turn != nullptr ? turn->call_after(name) : nullptr;
                if (call != nullptr && (is_true(call->result) || is_false(call->result))) {
                    pairs.emplace(job.is_due(arrival.to), is_true(call->result));
                }
            }
            return pairs == decltype(pairs){{false, false}, {true, true}} ||
                   pairs == decltype(pairs){{false, true}, {true, false}};
        };
        if (is_among(name, callable_)) {
            call_in_every_state(name);
        }
        for (const Job& job : seen_.rules.jobs) {
            if (job.when && seen_.subprogram_for(&job) == nullptr && agrees_with(job) &&
                (read(test).is_called || read(test).was_mended ||
                 !says_more_when_due(seen_, job))) {
                seen_.code.subprograms[&job] = read(test);
            }
        }
    }
}

/// Whether the source has words for the job, which no turn after a move has shown.
bool Observer::is_never_shown(const Job& job) const {
    const auto is_shown = [&](const Fact* fact) {
        return std::ranges::any_of(seen_.model.arrivals, [&](const Move& arrival) {
            const GameTurn* turn = seen_.turn_in(arrival.to);
            const Strings lines = turn != nullptr ? lines_of(turn->text) : Strings{};
            return fact->kind == Fact::Kind::message
                       ? seen_.facts.says(*fact, lines) != text::Likeness::no
                       : seen_.facts.readings(*fact, lines).has_value();
        });
    };
    const auto is_written = [&](const Fact* fact) { return !seen_.strings_for(*fact).empty(); };
    return std::ranges::none_of(job.facts, is_shown) && std::ranges::any_of(job.facts, is_written);
}

const Observations& Observer::visit_states() {
    if (std::exchange(visited_, true)) {
        return seen_;
    }
    const std::vector<Move>& arrivals = seen_.model.arrivals;
    // Own words are told from remarks on the choice by making the same choice in every state.
    const bool says_all = std::ranges::all_of(arrivals, [&](const Move& arrival) {
        const GameTurn* turn = seen_.turn_in(arrival.to);
        return turn != nullptr && std::ranges::all_of(seen_.facts.all, [&](const Fact& fact) {
                   return fact.kind != Fact::Kind::message ||
                          seen_.facts.says(fact, lines_of(arrival.text)) != text::Likeness::yes ||
                          seen_.facts.says(fact, lines_of(turn->text)) == text::Likeness::yes;
               });
    });
    if (!says_all) {
        std::ranges::for_each(
            arrivals, [&](const State& state) { hold(state); }, &Move::to);
    }
    identify_tests();
    for (const auto& entry : seen_.code.subprograms) {
        const std::string& name = entry.second.name;
        const auto was_called = [&](const Move& arrival) {
            const GameTurn* turn = seen_.turn_in(arrival.to);
            return turn != nullptr && turn->move != nullptr && turn->call_after(name) != nullptr;
        };
        if (is_among(name, callable_) && !seen_.called.contains(name) &&
            !std::ranges::all_of(arrivals, was_called)) {
            call_in_every_state(name);
        }
    }
    if (std::ranges::any_of(seen_.rules.jobs, [&](const Job& job) {
            return is_never_shown(job) &&
                   (seen_.subprogram_for(&job) == nullptr ||
                    !seen_.called.contains(seen_.subprogram_for(&job)->name));
        })) {
        std::ranges::for_each(
            arrivals, [&](const State& state) { open_in(state); }, &Move::to);
    }
    return seen_;
}

}  // namespace grader::check::game
