#pragma once

#include "rubrics/monsters-munchkins/checker/page.hpp"

namespace paths {

enum class Creature { unnamed, munchkin, monster };

Creature creature_in(const Token& token);

/// A number, with the creature that the words around it say it counts.
struct Count {
    int number = 0;
    Creature creature = Creature::unnamed;
};

/// The numbers of a line, in order: "two monsters" and "Monsters: 2" alike. A creature that is
/// named in the singular with no number counts as one.
std::vector<Count> counts_in(const Line& line);

/// Two to six plain fields in brackets, such as `(3, 3, 'left')` or `State(mun=3, mon=3, boat=-1)`.
struct Tuple {
    std::size_t first = 0;  ///< Its tokens in the line, with the brackets.
    std::size_t end = 0;
    std::vector<Line> fields;
};

std::vector<Tuple> tuples_in(const Line& line);

}  // namespace paths
