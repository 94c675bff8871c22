#include "grader/kinds/game/rules/stored_model.hpp"

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"

namespace grader::check::game {
namespace {

using Packed = languages::Value;

Packed packed_text(std::string text) {
    return {Packed::Kind::string, std::move(text)};
}

Packed packed_state(const State& state) {
    Packed list{Packed::Kind::list};
    for (const long number : state) {
        list.items.push_back({Packed::Kind::integer, std::to_string(number)});
    }
    return list;
}

Packed packed_moves(const std::vector<Move>& moves) {
    Packed list{Packed::Kind::list};
    for (const Move& move : moves) {
        Packed path{Packed::Kind::list};
        for (const std::string& choice : move.path) {
            path.items.push_back(packed_text(choice));
        }
        list.items.push_back({Packed::Kind::tuple,
                              "",
                              {packed_state(move.from),
                               packed_text(move.choice),
                               packed_state(move.to),
                               {Packed::Kind::boolean, move.ends ? "1" : "0"},
                               packed_text(move.text),
                               path}});
    }
    return list;
}

const std::vector<Packed>& parts_of_size(const Packed& value, std::size_t size) {
    if (value.items.size() != size) {
        throw GraderFault("the rubric's `reference_answers` are damaged; get a fresh copy of it");
    }
    return value.items;
}

State unpacked_state(const Packed& list, const Rules& rules) {
    State state;
    for (const Packed& number : parts_of_size(list, rules.variables.size())) {
        state.push_back(std::stol(number.text));
    }
    return state;
}

std::vector<Move> unpacked_moves(const Packed& list, const Rules& rules) {
    std::vector<Move> moves;
    for (const Packed& item : list.items) {
        const std::vector<Packed>& parts = parts_of_size(item, 6);
        Move move{unpacked_state(parts[0], rules), parts[1].text, unpacked_state(parts[2], rules),
                  parts[3].text == "1", parts[4].text};
        for (const Packed& choice : parts[5].items) {
            move.path.push_back(choice.text);
        }
        moves.push_back(std::move(move));
    }
    return moves;
}

}  // namespace

std::string model_question(const Rules& rules) {
    return "game-" + fingerprint(join(rules.variables, " ") + "\n" + join(rules.choices, "\n"));
}

languages::Value packed(const Model& model) {
    return {Packed::Kind::tuple,
            "",
            {packed_state(model.start), packed_moves(model.moves), packed_moves(model.arrivals)}};
}

Model unpacked(const languages::Value& value, const Rules& rules) {
    const std::vector<Packed>& parts = parts_of_size(value, 3);
    return {unpacked_state(parts[0], rules), unpacked_moves(parts[1], rules),
            unpacked_moves(parts[2], rules)};
}

}  // namespace grader::check::game
