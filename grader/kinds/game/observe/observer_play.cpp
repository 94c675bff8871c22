#include <algorithm>
#include <deque>

#include "grader/base/lists.hpp"
#include "grader/kinds/game/observe/observer.hpp"
#include "grader/kinds/game/screens.hpp"

namespace grader::check::game {
namespace {

/// More turns than a `for` loop that stands in for "until it is over" is given.
constexpr std::size_t length_of_long_game = 120;

Strings all_but_last(const Strings& path) {
    return {path.begin(), path.end() - 1};
}

}  // namespace

void Observer::explore() {
    const Model& model = seen_.model;
    if (map_ && map_->state_of(first_.starting_values()) != model.start) {
        return;  // It starts in the wrong state, so every move is made from one that is set.
    }
    for (const auto& [choice, turn] : first_.turns) {
        const Move* move = model.find(model.start, choice);
        seen_.moves[move] = interpret(turn, GameTurn::How::played, move);
        seen_.moves[move].path = {choice};
    }
    if (!map_) {
        play_shortest_games();
    }
    while (map_ && !route_to_untried(model.start).empty()) {
        walk();
    }
}

bool Observer::is_right(const Move& move) const {
    const GameTurn* turn = find_in(seen_.moves, &move);
    return turn != nullptr && turn->after == move.to && !move.ends && turn->ending == Ending::asks;
}

/// The way, by moves known to be right, to the nearest move not yet tried, and that move. From one
/// state, those that would end the game are left until last, so that one run tries many.
std::vector<const Move*> Observer::route_to_untried(const State& from) const {
    std::deque<std::pair<State, std::vector<const Move*>>> queue{{from, {}}};
    std::set<State> queued{from};
    for (; !queue.empty(); queue.pop_front()) {
        auto& [state, route] = queue.front();
        const Move* untried = nullptr;
        for (const std::string& choice : seen_.rules.choices) {
            const Move* move = seen_.model.find(state, choice);
            if (!seen_.moves.contains(move) && !out_of_reach_.contains(move) &&
                (untried == nullptr || untried->ends)) {
                untried = move;
            } else if (is_right(*move) && queued.insert(move->to).second) {
                queue.emplace_back(move->to, route).second.push_back(move);
            }
        }
        if (untried != nullptr) {
            route.push_back(untried);
            return route;
        }
    }
    return {};
}

/// One run, which goes on until the game ends or goes wrong. It settles at least one move.
void Observer::walk() {
    Playthrough game(driver_, {});
    Strings path;
    std::vector<const Move*> route = route_to_untried(seen_.model.start);
    out_of_reach_.insert(route.back());  // Unless it is now reached.
    for (; !route.empty(); route = route_to_untried(route.back()->to)) {
        for (const Move* move : route) {
            if (!game.can_choose()) {
                return;
            }
            GameTurn turn = make_move(game, *move, GameTurn::How::played);
            path.push_back(move->choice);
            turn.path = path;
            const bool went_right = turn.after == move->to;
            seen_.moves.try_emplace(move, std::move(turn));
            if (!went_right || move->ends) {
                return;
            }
        }
    }
}

std::optional<GameTurn> Observer::play(const Strings& path) {
    Playthrough game(driver_, {});
    GameTurn last;
    for (const std::string& choice : path) {
        if (!game.can_choose()) {
            return std::nullopt;
        }
        const State& state = last.move != nullptr ? last.move->to : seen_.model.start;
        last = make_move(game, *seen_.model.find(state, choice), GameTurn::How::played);
    }
    last.path = path;
    return last;
}

/// With no variables to read, each move gets a game of its own, and what the program displays
/// says afterwards which of them went as planned.
void Observer::play_shortest_games() {
    std::set<Strings> going_on;
    for (const Move& move : seen_.model.moves) {
        if (auto turn =
                going_on.contains(all_but_last(move.path)) ? play(move.path) : std::nullopt) {
            seen_.moves[&move] = std::move(*turn);
        }
        if (const GameTurn* turn = find_in(seen_.moves, &move);
            turn != nullptr && turn->ending == Ending::asks && !turn->typed.empty()) {
            going_on.insert(move.path);
        }
    }
    if (!read_states_from_screens(seen_)) {
        confirm_by_endings();
    }
    std::set<Strings> astray;
    for (const Move& move : seen_.model.moves) {
        if (astray.contains(all_but_last(move.path))) {
            seen_.moves.erase(&move);
        }
        const GameTurn* turn = find_in(seen_.moves, &move);
        if (turn == nullptr || turn->after.value_or(move.to) != move.to) {
            astray.insert(move.path);
        }
    }
}

/// With nothing to read at all, a move was right if the game can then be played to its furthest
/// ending, and ends just there.
void Observer::confirm_by_endings() {
    const Model& model = seen_.model;
    const auto last =
        std::find_if(model.moves.rbegin(), model.moves.rend(), [](auto& one) { return one.ends; });
    // A quiz on the one right sequence can be played to the end too, but stops on none of
    // the first moves that end the game, or on a harmless second one.
    const bool ends_early = std::ranges::any_of(seen_.moves, [&](const auto& entry) {
        return entry.first->ends && entry.first->path.size() == 1 &&
               (entry.second.ending == Ending::stops ||
                says_as_reference(entry.second, *entry.first, seen_.facts, seen_.opening.text));
    });
    const bool ends_too_often = std::ranges::any_of(seen_.moves, [&](const auto& entry) {
        return !entry.first->ends && entry.first->changes() && entry.first->path.size() == 2 &&
               entry.second.ending == Ending::stops;
    });
    const bool could_end_early = std::ranges::any_of(
        model.moves, [](const Move& one) { return one.ends && one.path.size() == 1; });
    if (last == model.moves.rend() || seen_.driven == Driven::by_guess ||
        (could_end_early && !ends_early) || ends_too_often) {
        return;
    }
    std::map<State, Strings> way_on{{last->from, {last->choice}}};
    for (std::size_t round = 0; round < model.arrivals.size(); ++round) {
        for (const Move& move : model.moves) {
            if (!move.ends && way_on.contains(move.to) && !way_on.contains(move.from)) {
                append(way_on[move.from] = {move.choice}, way_on[move.to]);
            }
        }
    }
    std::set<Strings> confirmed;
    for (auto& [move, turn] : seen_.moves) {
        if (!move->ends && way_on.contains(move->to)) {
            Strings path = move->path;
            append(path, way_on[move->to]);
            if (const auto end = play(path);
                turn.typed.empty() ? !move->changes() : end && end->ending == Ending::stops) {
                turn.after = move->to;
                confirmed.insert({move->path, all_but_last(move->path)});
            }
        }
    }
    for (auto& [move, turn] : seen_.moves) {
        if (move->ends && confirmed.contains(all_but_last(move->path)) &&
            (turn.ending == Ending::stops ||
             says_as_reference(turn, *move, seen_.facts, seen_.opening.text))) {
            turn.after = move->to;
        }
    }
}

bool Observer::shorten(const std::vector<Utterance>& conversation) {
    for (auto& [move, turn] : seen_.moves) {
        if (turn.how == GameTurn::How::played && turn.path.size() > move->path.size() &&
            turn.conversation == conversation) {
            std::optional<GameTurn> again = play(move->path);
            if (again && again->trace == turn.trace && again->ending == turn.ending) {
                turn = std::move(*again);
                return true;
            }
        }
    }
    return false;
}

void Observer::play_long_game() {
    State state = seen_.model.start;
    const auto is_harmless = [&](const auto& entry) {
        const auto& [move, turn] = entry;
        return move->from == state && !move->ends && turn.ending == Ending::asks &&
               seen_.model.find(turn.after.value_or(move->to), move->choice) != nullptr;
    };
    std::optional<Playthrough> game;
    for (Strings path; path.size() < length_of_long_game && !seen_.cut_short;) {
        const auto harmless = std::ranges::find_if(seen_.moves, is_harmless);
        if (harmless == seen_.moves.end() ||
            !(game ? *game : game.emplace(driver_, probe::Order{})).can_choose()) {
            return;
        }
        GameTurn turn = make_move(*game, *harmless->first, GameTurn::How::played);
        path.push_back(turn.move->choice);
        state = turn.after.value_or(turn.move->to);
        if (turn.ending == Ending::stops) {
            turn.path = path;
            seen_.cut_short = std::move(turn);
        }
    }
}

}  // namespace grader::check::game
