// What a Study learns by choices alone.

#include <algorithm>
#include <deque>
#include <span>

#include "grader/kinds/game/study/displays.hpp"
#include "grader/kinds/game/study/study.hpp"

namespace grader::check::game {
namespace {

/// More turns than a `for` loop that stands in for "until it is over" is given.
constexpr std::size_t length_of_long_game = 120;

}  // namespace

void Study::explore() {
    if (codec_ && codec_->decode(starting_values()) != table_.start) {
        return;  // It starts in the wrong state, so every move is made from one that is set.
    }
    for (const auto& [choice, step] : first_.steps) {
        const Move* first = table_.find(table_.start, choice);
        moves_[first] = sighting_of(step, Sighting::How::played, first);
        moves_[first]->path = {choice};
    }
    if (!codec_) {
        play_shortest_games();
        return;
    }
    while (asks() && route_to_untried(table_.start)) {
        walk();
    }
}

bool Study::is_right(const Move& move) const {
    const auto found = moves_.find(&move);
    return found != moves_.end() && found->second && found->second->after == move.to &&
           !move.ends && found->second->step.ending == Ending::asks;
}

/// The choices that lead, by moves known to be right, to the nearest move not yet tried. From one
/// state, those that would end the game are left until last, so that one run tries many.
std::optional<Strings> Study::route_to_untried(const State& from) const {
    std::deque<std::pair<State, Strings>> queue{{from, {}}};
    std::set<State> queued{from};
    for (; !queue.empty(); queue.pop_front()) {
        const auto& [state, route] = queue.front();
        const Move* untried = nullptr;
        for (const std::string& choice : rules().choices) {
            const Move& move = *table_.find(state, choice);
            if (!moves_.contains(&move) && (untried == nullptr || untried->ends)) {
                untried = &move;
            } else if (is_right(move) && queued.insert(move.to).second) {
                queue.emplace_back(move.to, route).second.push_back(choice);
            }
        }
        if (untried != nullptr) {
            Strings whole = route;
            whole.push_back(untried->choice);
            return whole;
        }
    }
    return std::nullopt;
}

/// One run, which goes on until the game ends or goes wrong. It settles at least one move.
void Study::walk() {
    Player player(venue_, {});
    State state = table_.start;
    Strings path;
    while (const auto route = route_to_untried(state)) {
        State planned = state;
        for (std::size_t index = 0; index + 1 < route->size(); ++index) {
            planned = table_.find(planned, (*route)[index])->to;
        }
        const Move* target = table_.find(planned, route->back());
        const bool first_route = path.empty();
        for (const std::string& choice : *route) {
            const Move& move = *table_.find(state, choice);
            if (!player.can_choose()) {
                break;
            }
            Sighting sighting = make_move(player, move, Sighting::How::played);
            path.push_back(choice);
            sighting.path = path;
            const bool went_right = sighting.after == move.to;
            moves_.try_emplace(&move, std::move(sighting));
            state = move.to;
            if (!went_right) {
                break;
            }
        }
        if (first_route) {
            moves_.try_emplace(target);  // If it was not reached, play cannot reach it.
        }
        if (!moves_.contains(target) || !is_right(*target) || !player.can_choose()) {
            return;
        }
    }
}

std::optional<Sighting> Study::play(const Strings& path) {
    Player player(venue_, {});
    std::optional<Sighting> last;
    for (const std::string& choice : path) {
        if (!player.can_choose()) {
            return std::nullopt;
        }
        last = make_move(player, *table_.find(last ? last->move->to : table_.start, choice),
                         Sighting::How::played);
    }
    last->path = path;
    return last;
}

/// With no variables to read, each move gets a game of its own, and what the program displays
/// says afterwards which of them went as planned.
void Study::play_shortest_games() {
    std::vector<Sighting*> all;
    std::map<Strings, const Sighting*> by_path;
    for (const Move& move : asks() ? std::span(table_.moves) : std::span<const Move>()) {
        const Strings before(move.path.begin(), move.path.end() - 1);
        if (!before.empty() && by_path.contains(before) &&
            by_path[before]->step.ending == Ending::asks) {
            moves_[&move] = play(move.path);
        }
        if (moves_[&move]) {
            all.push_back(&*moves_[&move]);
            by_path[move.path] = all.back();
        }
    }
    read_states_from_displays(all, facts(), table_);
    std::set<Strings> astray;
    for (const Move& move : table_.moves) {
        std::optional<Sighting>& sighting = moves_[&move];
        if (sighting && astray.contains({move.path.begin(), move.path.end() - 1})) {
            sighting.reset();
        }
        if (!sighting || sighting->after.value_or(move.to) != move.to) {
            astray.insert(move.path);
        }
    }
}

std::vector<const Sighting*> Study::played() const {
    std::vector<const Sighting*> all;
    for (const auto& [move, sighting] : moves_) {
        if (sighting && sighting->how == Sighting::How::played) {
            all.push_back(&*sighting);
        }
    }
    return all;
}

Sighting Study::shortest(const Sighting& sighting) {
    if (sighting.how != Sighting::How::played ||
        sighting.path.size() <= sighting.move->path.size()) {
        return sighting;
    }
    std::optional<Sighting> again = play(sighting.move->path);
    const bool same =
        again && again->trace == sighting.trace && again->step.ending == sighting.step.ending;
    return same ? *again : sighting;
}

std::optional<Sighting> Study::long_game() {
    Player player(venue_, {});
    State state = table_.start;
    Strings path;
    const auto harmless = [&](const Move& move) {
        const Sighting* seen =
            moves_.contains(&move) && moves_.at(&move) ? &*moves_.at(&move) : nullptr;
        return move.from == state && seen != nullptr && !move.ends &&
               seen->step.ending == Ending::asks &&
               table_.find(seen->after.value_or(move.to), move.choice) != nullptr;
    };
    while (path.size() < length_of_long_game && player.can_choose()) {
        const auto move = std::ranges::find_if(table_.moves, harmless);
        if (move == table_.moves.end()) {
            break;
        }
        Sighting sighting = make_move(player, *move, Sighting::How::played);
        path.push_back(move->choice);
        if (sighting.step.ending == Ending::stops) {
            sighting.path = path;
            return sighting;
        }
        state = sighting.after.value_or(move->to);
    }
    return std::nullopt;
}

}  // namespace grader::check::game
