// What a Study learns by setting the program's variables.

#include <algorithm>

#include "grader/kinds/game/study/study.hpp"

namespace grader::check::game {
namespace {

using Mode = probe::Order::Mode;

const Sighting* pointer_to(const std::optional<Sighting>& sighting) {
    return sighting ? &*sighting : nullptr;
}

}  // namespace

const Move* Study::move_into_the_loop(const State& from) const {
    if (anatomy_.outline->places(syntax::Effect::reads_input).size() < 2) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(table_.moves, [&](const Move& one) {
        return one.from == from && one.to != one.from && is_right(one);
    });
    return found == table_.moves.end() ? nullptr : &*found;
}

const Sighting* Study::move(const Move& move) {
    std::optional<Sighting>& known = moves_[&move];
    const auto values = codec_ ? codec_->encode(move.from) : std::nullopt;
    if (known || !values || !asks()) {
        return pointer_to(known);
    }
    const Move* opener = move_into_the_loop(table_.start);
    const bool after_opener = opener != nullptr && move.from != table_.start;
    Player player(venue_, after_opener ? probe::Order{} : probe::Order{Mode::hold, *values});
    if (after_opener && player.can_choose()) {
        player.choose(first_.spellings.at(opener->choice), {Mode::hold_after, *values});
    }
    if (player.can_choose()) {
        known = make_move(player, move, Sighting::How::set, {Mode::watch, *values});
        known->path = {move.choice};
    } else if (Player late(venue_, {}); late.can_choose()) {
        // It will not ask in that state, which it takes for an ending, so that is set afterwards.
        known = make_move(late, move, Sighting::How::set, {Mode::set, *values});
        known->path = {move.choice};
    }
    return pointer_to(known);
}

const Sighting* Study::held(const State& state) {
    const auto [known, fresh] = held_.try_emplace(state);
    const auto values = codec_ ? codec_->encode(state) : std::nullopt;
    if (!fresh || !values || !asks()) {
        return pointer_to(known->second);
    }
    // A first move that the program accepts carries it past its own tests of the choice. The
    // best is one that leaves the game going, since it says nothing of its own.
    const auto usefulness = [&](const std::string& choice) {
        const bool changes = first_.steps.at(choice).trace().size() > 1;
        return (changes ? 2 : 0) + (table_.find(table_.start, choice)->ends ? 0 : 1);
    };
    const Move* opener = move_into_the_loop(table_.start);
    const Move* second = opener != nullptr ? move_into_the_loop(opener->to) : nullptr;
    const std::string& choice = second != nullptr
                                    ? second->choice
                                    : *std::ranges::max_element(rules().choices, {}, usefulness);
    Player player(venue_, {});
    if (second != nullptr && player.can_choose()) {
        player.choose(first_.spellings.at(opener->choice));
    }
    if (!player.can_choose()) {
        return nullptr;
    }
    const std::string& line = first_.spellings.at(choice);
    const bool will_change = second != nullptr || usefulness(choice) >= 2;
    Step step = player.choose(line, {will_change ? Mode::hold_after : Mode::hold, *values});
    if (table_.find(state, choice) == nullptr) {
        player.allow_one_more(step, line);
    }
    if (Sighting seen = sighting_of(std::move(step), Sighting::How::held, nullptr);
        seen.after == state) {
        known->second = std::move(seen);
    }
    return pointer_to(known->second);
}

const Sighting* Study::opening_in(const State& state) {
    const auto [known, fresh] = openings_.try_emplace(state);
    if (const auto values = fresh && codec_ ? codec_->encode(state) : std::nullopt) {
        const Player player(venue_, {Mode::hold, *values});
        if (Sighting seen = sighting_of(player.opening(), Sighting::How::opening, nullptr);
            seen.after == state) {
            known->second = std::move(seen);
        }
    }
    return pointer_to(known->second);
}

const Sighting* Study::called(const syntax::Subprogram& subprogram, const State& state) {
    const auto [known, fresh] = called_.try_emplace(&subprogram);
    // One run makes the call in every state, unless a call ends it.
    std::optional<Player> player;
    for (const Move& arrival : table_.arrivals) {
        const auto values = codec_ ? codec_->encode(arrival.to) : std::nullopt;
        if (!fresh || !values || std::ranges::count(rig_.callable, subprogram.name) == 0) {
            continue;
        }
        const probe::Order order{Mode::call, *values, subprogram.name};
        if ((!player || !player->can_choose()) && !player.emplace(venue_, order).can_choose()) {
            break;
        }
        Sighting seen = sighting_of(player->call(order), Sighting::How::called, nullptr);
        if (!seen.calls.empty() && !seen.trace.empty()) {
            seen.after = arrival.to;
            known->second.emplace(arrival.to, std::move(seen));
        }
    }
    return known->second.contains(state) ? &known->second.at(state) : nullptr;
}

}  // namespace grader::check::game
