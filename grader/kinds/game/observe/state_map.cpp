#include "grader/kinds/game/observe/state_map.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace grader::check::game {
namespace {

constexpr long meaningless = std::numeric_limits<long>::min();

std::optional<Value> commonest(const Values& values) {
    const auto found = std::ranges::max_element(
        values, {}, [&](const Value& value) { return std::ranges::count(values, value); });
    return found == values.end() ? std::nullopt : std::optional(*found);
}

/// `not` may turn 0 into true, which is still 1.
bool same_value(const Value& first, const Value& second) {
    return first.text == second.text &&
           (first.kind == Value::Kind::string) == (second.kind == Value::Kind::string);
}

/// For a program whose moves change nothing: the value that they were meant to give.
std::optional<Value> likely_other(const Value& usual, long other, const Parts& parts) {
    if (usual.kind == Value::Kind::boolean) {
        return Value{usual.kind, is_true(usual) ? "0" : "1"};
    }
    if (parse_number(usual.text)) {
        const Value guess{usual.kind, std::to_string(other)};
        return guess == usual ? std::nullopt : std::optional(guess);
    }
    Values beside;
    for (const syntax::StringLiteral& literal :
         string_literals(parts.file->outline.tree().root())) {
        if (literal.text != usual.text &&
            literal.node.parent().text().starts_with(parts.slots.all.front().variable)) {
            beside.push_back({Value::Kind::string, literal.text});
        }
    }
    return commonest(beside);
}

}  // namespace

std::optional<StateMap> StateMap::learn(const FirstMoves& first, const Parts& parts,
                                        const Model& model) {
    if (parts.slots.all.empty() || first.starting_values().size() != model.start.size()) {
        return std::nullopt;
    }
    StateMap map;
    map.order_.resize(model.start.size());
    map.own_.resize(model.start.size());
    std::iota(map.order_.begin(), map.order_.end(), 0);
    map.learn_values(first, parts, model);
    if (parts.slots.in_order) {
        return map;
    }
    StateMap best = map;
    while (std::ranges::next_permutation(map.order_).found) {
        if (map.agreement(first, model) > best.agreement(first, model)) {
            best = map;
        }
    }
    return best.agreement(first, model) > 0 ? std::optional(best) : std::nullopt;
}

void StateMap::learn_values(const FirstMoves& first, const Parts& parts, const Model& model) {
    std::set<long> others;
    for (const Move& move : model.moves) {
        others.insert(move.to.begin(), move.to.end());
    }
    const long at_start = model.start.front();
    others.erase(at_start);
    if (others.size() != 1 ||
        std::ranges::count(model.start, at_start) != std::ssize(model.start)) {
        return;
    }
    // Slots of one sort share their values, so that one which starts or moves wrongly stands out.
    const Values starts = first.starting_values();
    const auto sort_of = [&](std::size_t slot) {
        return std::pair(parts.slots.all[slot].kind == probe::Slot::Kind::member,
                         starts[slot].kind == Value::Kind::string);
    };
    for (std::size_t slot = 0; slot < starts.size(); ++slot) {
        Values usual;
        Values changed;
        for (std::size_t peer = 0; peer < starts.size(); ++peer) {
            if (sort_of(peer) != sort_of(slot)) {
                continue;
            }
            usual.push_back(starts[peer]);
            for (const auto& [choice, turn] : first.turns) {
                const auto moved = std::ranges::find_if(turn.readings, [&](const Values& values) {
                    return values.size() == starts.size() &&
                           !same_value(values[peer], starts[peer]);
                });
                if (moved != turn.readings.end()) {
                    changed.push_back((*moved)[peer]);
                }
            }
        }
        const Value start = commonest(usual).value_or(Value{});
        std::erase(changed, start);
        own_[slot][at_start] = start;
        if (const auto other = changed.empty() ? likely_other(start, *others.begin(), parts)
                                               : commonest(changed)) {
            own_[slot][*others.begin()] = *other;
        }
    }
}

long StateMap::agreement(const FirstMoves& first, const Model& model) const {
    return std::ranges::count_if(first.turns, [&](const auto& entry) {
        const Move& move = *model.find(model.start, entry.first);
        return move.changes() &&
               std::ranges::any_of(entry.second.readings, [&](const Values& values) {
                   return state_of(values) == move.to;
               });
    });
}

std::optional<State> StateMap::state_of(const Values& values) const {
    if (values.size() != order_.size()) {
        return std::nullopt;
    }
    State state;
    for (const std::size_t slot : order_) {
        const auto own = std::ranges::find_if(
            own_[slot], [&](auto& one) { return same_value(one.second, values[slot]); });
        const auto number = parse_number(values[slot].text);
        state.push_back(own != own_[slot].end()              ? own->first
                        : number && std::abs(*number) < 1e15 ? static_cast<long>(*number)
                                                             : meaningless);
    }
    return state;
}

Values StateMap::values_for(const State& state) const {
    Values values(state.size());
    for (std::size_t variable = 0; variable < state.size(); ++variable) {
        const Value* own = find_in(own_[order_[variable]], state[variable]);
        if (own == nullptr && !own_[order_[variable]].empty()) {
            return {};
        }
        values[order_[variable]] =
            own != nullptr ? *own : Value{Value::Kind::integer, std::to_string(state[variable])};
    }
    return values;
}

std::map<long, std::string> StateMap::spellings(std::size_t variable) const {
    std::map<long, std::string> all{{meaningless, "something else"}};
    for (const auto& [value, own] : own_[order_[variable]]) {
        all[value] = spelled(own);
    }
    return all;
}

}  // namespace grader::check::game
