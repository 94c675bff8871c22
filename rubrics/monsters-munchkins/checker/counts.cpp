#include "rubrics/monsters-munchkins/checker/counts.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace paths {
namespace {

/// What may stand between a creature and its number, as in "munchkins on the left bank: 3".
constexpr std::string_view fillers =
    ": = ' \" _ on the at left right bank side count l r x remaining";

std::optional<int> number_in(const Token& token) {
    static const std::map<std::string, int> words{{"no", 0},    {"zero", 0}, {"a", 1},
                                                  {"one", 1},   {"two", 2},  {"both", 2},
                                                  {"three", 3}, {"four", 4}};
    if (token.is_number()) {
        return token.number;
    }
    const auto found = words.find(token.text);
    return found == words.end() ? std::nullopt : std::optional(found->second);
}

/// The place of the number that a creature's name labels, among those not yet taken.
std::optional<std::size_t> place_of_count(const Line& line, std::size_t name,
                                          const std::map<std::size_t, Count>& taken) {
    std::size_t after = name + 1;
    while (after < line.size() && is_among(line[after].text, fillers)) {
        ++after;
    }
    if (after < line.size() && line[after].is_number() && !taken.contains(after)) {
        return after;
    }
    const std::size_t back = name > 1 && is_among(line[name - 1].text, "x *") ? 2 : 1;
    if (name >= back && number_in(line[name - back])) {
        return name - back;
    }
    return std::nullopt;
}

std::vector<Line> fields_between(const Line& line, std::size_t first, std::size_t end) {
    std::vector<Line> fields(1);
    for (std::size_t at = first; at < end; ++at) {
        if (line[at].text == ",") {
            fields.emplace_back();
        } else {
            fields.back().push_back(line[at]);
        }
    }
    return fields;
}

}  // namespace

Creature creature_in(const Token& token) {
    const std::string& word = token.text;
    if (word.starts_with("munch") || word.starts_with("munk") || word.starts_with("mission") ||
        word == "mun" || word == "muns" || word == "mu") {
        return Creature::munchkin;
    }
    if (word.starts_with("monst") || word.starts_with("cannibal") || word == "mon" ||
        word == "mons" || word == "mo") {
        return Creature::monster;
    }
    return Creature::unnamed;
}

std::vector<Count> counts_in(const Line& line) {
    std::map<std::size_t, Count> by_place;
    // From the right, which settles whose the 2 is in "3 munchkins 2 monsters".
    for (std::size_t name = line.size(); name-- > 0;) {
        const Creature creature = creature_in(line[name]);
        if (creature == Creature::unnamed) {
            continue;
        }
        if (const auto place = place_of_count(line, name, by_place)) {
            by_place[*place] = {number_in(line[*place]).value_or(0), creature};
        } else if (!line[name].text.ends_with('s')) {
            by_place[name] = {1, creature};
        }
    }
    std::vector<Count> counts;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (by_place.contains(at)) {
            counts.push_back(by_place[at]);
        } else if (line[at].is_number()) {
            counts.push_back({line[at].number});
        }
    }
    return counts;
}

std::vector<Tuple> tuples_in(const Line& line) {
    std::vector<Tuple> tuples;
    std::size_t open = line.size();
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (is_among(line[at].text, "( [ {")) {
            open = at;
        } else if (open < at && is_among(line[at].text, ") ] }")) {
            Tuple tuple{open, at + 1, fields_between(line, open + 1, at)};
            const auto numbers = std::ranges::count_if(tuple.fields, [](const Line& field) {
                return std::ranges::count_if(field, &Token::is_number) == 1;
            });
            if (numbers >= 2 && tuple.fields.size() <= 6) {
                tuples.push_back(std::move(tuple));
            }
            open = line.size();
        }
    }
    return tuples;
}

}  // namespace paths
