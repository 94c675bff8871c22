#include "grader/kinds/game/study/codec.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace grader::check::game {
namespace {

constexpr long meaningless = std::numeric_limits<long>::min();

std::optional<std::string> commonest(const Strings& values) {
    const auto found = std::ranges::max_element(
        values, {}, [&](const std::string& value) { return std::ranges::count(values, value); });
    return found == values.end() ? std::nullopt : std::optional(*found);
}

/// Python's `not` turns 0 into True, which is still 1.
bool same_value(const std::string& first, const std::string& second) {
    return first == second ||
           (!first.starts_with('s') && !second.starts_with('s') && !first.empty() &&
            !second.empty() && first.substr(1) == second.substr(1));
}

/// For a program whose moves change nothing: the value that they were meant to give.
std::optional<std::string> likely_other(const std::string& usual, long other,
                                        const Anatomy& anatomy) {
    if (usual.starts_with('b')) {
        return usual == "b0" ? "b1" : "b0";
    }
    if (usual.size() > 1 && parse_number(usual.substr(1))) {
        const std::string guess = usual[0] + std::to_string(other);
        return guess == usual ? std::nullopt : std::optional(guess);
    }
    Strings beside;
    for (const syntax::StringLiteral& literal : string_literals(anatomy.outline->tree().root())) {
        const std::string_view around = literal.node.parent().text();
        if ("s" + literal.text != usual && around.starts_with(anatomy.slots.all.front().variable)) {
            beside.push_back("s" + literal.text);
        }
    }
    return commonest(beside);
}

}  // namespace

std::string spelled_value(const std::string& value) {
    if (value.empty() || value == "n") {
        return "nothing";
    }
    if (value[0] == 'b') {
        return value == "b1" ? "true" : "false";
    }
    return value[0] == 's' ? "\"" + value.substr(1) + "\"" : value.substr(1);
}

std::optional<Codec> Codec::learn(const FirstMoves& first, const Anatomy& anatomy,
                                  const Table& table) {
    const auto saw_slots = [](const auto& entry) { return !entry.second.trace().empty(); };
    if (anatomy.slots.all.empty() ||
        (first.opening.trace().empty() && std::ranges::none_of(first.steps, saw_slots))) {
        return std::nullopt;
    }
    // Values that are first seen only once a move has changed them say nothing of the start.
    std::set<Strings> first_seen;
    for (const auto& [choice, step] : first.steps) {
        if (!step.trace().empty()) {
            first_seen.insert(step.trace().front());
        }
    }
    if (first.opening.trace().empty() && first_seen.size() > 1) {
        return std::nullopt;
    }
    Codec codec;
    codec.slots_.resize(table.start.size());
    std::iota(codec.slots_.begin(), codec.slots_.end(), 0);
    codec.learn_values(first, anatomy, table);
    if (anatomy.slots.in_order) {
        return codec;
    }
    Codec best = codec;
    while (std::ranges::next_permutation(codec.slots_).found) {
        if (codec.agreement(first, table) > best.agreement(first, table)) {
            best = codec;
        }
    }
    const bool a_list = anatomy.slots.all.front().kind == probe::Slot::Kind::element;
    const bool unchanged = std::ranges::all_of(
        first.steps, [](const auto& entry) { return entry.second.trace().size() <= 1; });
    return best.agreement(first, table) > 0 || (a_list && unchanged) ? std::optional(best)
                                                                     : std::nullopt;
}

void Codec::learn_values(const FirstMoves& first, const Anatomy& anatomy, const Table& table) {
    std::set<long> others;
    for (const Move& move : table.moves) {
        others.insert(move.to.begin(), move.to.end());
    }
    const long at_start = table.start.front();
    others.erase(at_start);
    if (others.size() != 1 ||
        std::ranges::count(table.start, at_start) != std::ssize(table.start)) {
        return;
    }
    Strings usual = first.opening.trace().empty() ? Strings{} : first.opening.trace().back();
    Strings changed;
    for (const auto& [choice, step] : first.steps) {
        const std::vector<Strings> trace = step.trace();
        usual = usual.empty() && !trace.empty() ? trace.front() : usual;
        for (std::size_t slot = 0;
             trace.size() > 1 && slot < std::min(trace[0].size(), trace[1].size()); ++slot) {
            if (!same_value(trace[0][slot], trace[1][slot])) {
                changed.push_back(trace[1][slot]);
            }
        }
    }
    const std::string start = commonest(usual).value_or("");
    std::erase(changed, start);
    words_[at_start] = start;
    if (const auto other =
            changed.empty() ? likely_other(start, *others.begin(), anatomy) : commonest(changed)) {
        words_[*others.begin()] = *other;
    }
}

long Codec::agreement(const FirstMoves& first, const Table& table) const {
    return std::ranges::count_if(first.steps, [&](const auto& entry) {
        const Move& move = *table.find(table.start, entry.first);
        return move.to != move.from &&
               std::ranges::any_of(entry.second.trace(), [&](const Strings& values) {
                   return decode(values) == move.to;
               });
    });
}

std::optional<State> Codec::decode(const Strings& values) const {
    if (values.size() != slots_.size()) {
        return std::nullopt;
    }
    State state;
    for (const std::size_t slot : slots_) {
        const std::string& value = values[slot];
        const auto word =
            std::ranges::find_if(words_, [&](auto& one) { return same_value(one.second, value); });
        const auto number = value.empty() ? std::nullopt : parse_number(value.substr(1));
        if (word != words_.end()) {
            state.push_back(word->first);
        } else {
            state.push_back(number && std::abs(*number) < 1e15 ? static_cast<long>(*number)
                                                               : meaningless);
        }
    }
    return state;
}

std::optional<Strings> Codec::encode(const State& state) const {
    Strings values(state.size());
    for (std::size_t variable = 0; variable < state.size(); ++variable) {
        if (!words_.empty() && !words_.contains(state[variable])) {
            return std::nullopt;
        }
        values[slots_[variable]] =
            words_.empty() ? "i" + std::to_string(state[variable]) : words_.at(state[variable]);
    }
    return values;
}

std::string Codec::spelled(long value) const {
    if (value == meaningless) {
        return "something else";
    }
    return words_.contains(value) ? spelled_value(words_.at(value)) : std::to_string(value);
}

}  // namespace grader::check::game
