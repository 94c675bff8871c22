#include "grader/kinds/game/rules/stored_model.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"

namespace grader::check::game {
namespace {

using Packed = languages::Value;

Packed packed_state(const State& state) {
    Packed list{Packed::Kind::list};
    for (const long number : state) {
        list.items.push_back({Packed::Kind::integer, std::to_string(number)});
    }
    return list;
}

const std::vector<Packed>& items_of(const Packed& value, std::size_t fewest, std::size_t most) {
    if (value.items.size() < fewest || value.items.size() > most) {
        throw GraderFault("the rubric's `reference_answers` are damaged; get a fresh copy of it");
    }
    return value.items;
}

State unpacked_state(const Packed& list, const Rules& rules) {
    State state;
    for (const Packed& number : items_of(list, rules.variables.size(), rules.variables.size())) {
        state.push_back(std::stol(number.text));
    }
    return state;
}

}  // namespace

std::string model_question(const Rules& rules) {
    return "game-" + fingerprint(join(rules.variables, " ") + "\n" + join(rules.choices, "\n"));
}

languages::Value packed(const Model& model) {
    using Kind = Packed::Kind;
    Packed moves{Kind::list};
    for (const Move& move : model.moves) {
        Packed path{Kind::list};
        for (const std::string& choice : move.path) {
            path.items.push_back({Kind::string, choice});
        }
        moves.items.push_back({Kind::tuple,
                               "",
                               {packed_state(move.from),
                                {Kind::string, move.choice},
                                packed_state(move.to),
                                {Kind::boolean, move.ends ? "1" : "0"},
                                {Kind::string, move.text},
                                path}});
    }
    return {Kind::tuple, "", {packed_state(model.start), moves}};
}

Model unpacked(const languages::Value& value, const Rules& rules) {
    const std::vector<Packed>& whole = items_of(value, 2, 3);  // Older copies also list arrivals.
    Model model{unpacked_state(whole[0], rules)};
    for (const Packed& item : whole[1].items) {
        const std::vector<Packed>& parts = items_of(item, 6, 6);
        Move move{unpacked_state(parts[0], rules), parts[1].text, unpacked_state(parts[2], rules),
                  parts[3].text == "1", parts[4].text};
        std::ranges::transform(parts[5].items, std::back_inserter(move.path), &Packed::text);
        model.add(std::move(move));
    }
    return model;
}

}  // namespace grader::check::game
