#include "rubrics/monsters-munchkins/checker/readings.hpp"

#include <algorithm>
#include <map>

#include "rubrics/monsters-munchkins/checker/counts.hpp"

namespace paths {
namespace {

constexpr std::size_t most_columns = 7;

/// Gathers sightings under the name of the way in which each was read.
class Reader {
public:
    explicit Reader(const Page& page) {
        std::vector<Line> rests;
        for (at_ = 0; at_ < page.size(); ++at_) {
            rests.push_back(read_tuples(page[at_]));
        }
        for (at_ = 0; at_ < page.size(); ++at_) {
            read_line(rests[at_]);
            read_block(rests);
            read_loads(rests[at_]);
            read_picture(rests[at_]);
        }
    }

    std::set<Reading> readings() const {
        std::set<Reading> all;
        for (const auto& [way, reading] : by_way_) {
            if (reading.size() >= 3) {
                all.insert(reading);
            }
        }
        return all;
    }

private:
    void add(const std::string& way, int munchkins, int monsters, const std::string& boat = "") {
        by_way_[way].push_back({munchkins, monsters, at_, boat});
    }

    /// A line's words without those that change from state to state.
    static std::string shape_of(const Line& line) {
        std::string shape;
        for (const Token& token : line) {
            if (token.is_word() && creature_in(token) == Creature::unnamed &&
                !is_among(token.text, "left right l r")) {
                shape += token.text + " ";
            }
        }
        return shape;
    }

    /// Lines of other kinds may come between a path's own, so like lines are also read apart.
    static std::vector<std::string> groups_of(const Line& line, std::size_t numbers) {
        const auto word = std::ranges::find_if(line, &Token::is_word);
        const std::string start = word == line.end() ? "" : word->text;
        return {"all", "start " + start, "numbers " + std::to_string(numbers),
                "shape " + shape_of(line)};
    }

    /// Returns the line without its tuples of three, which only this may read: they show the boat.
    Line read_tuples(const Line& line) {
        const std::vector<Tuple> tuples = tuples_in(line);
        Line rest;
        std::size_t copied = 0;
        for (std::size_t index = 0; index < tuples.size(); ++index) {
            const Tuple& tuple = tuples[index];
            const std::string way = "tuple " + std::to_string(tuple.fields.size());
            read_tuple(tuple, way);
            if (tuples.size() <= 3) {
                for (const std::string& group : groups_of(line, tuples.size())) {
                    read_tuple(tuple, way + " " + std::to_string(index) + group);
                }
            }
            if (tuple.fields.size() == 3) {
                rest.insert(rest.end(), line.begin() + static_cast<long>(copied),
                            line.begin() + static_cast<long>(tuple.first));
                rest.push_back({.text = ";"});
                copied = tuple.end;
            }
        }
        rest.insert(rest.end(), line.begin() + static_cast<long>(copied), line.end());
        return rest;
    }

    void read_tuple(const Tuple& tuple, const std::string& way) {
        std::vector<Count> counts;
        std::string boat;
        for (const Line& field : tuple.fields) {
            const std::vector<Count> own = counts_in(field);
            const bool names_boat = std::ranges::count(field, "boat", &Token::text) > 0;
            if (counts.size() < 2 && own.size() == 1 && !names_boat) {
                counts.push_back(own.front());
            } else if (tuple.fields.size() == 3) {
                std::ranges::for_each(field, [&](const Token& token) { boat += token.text; });
            }
        }
        if (counts.size() == 2) {
            const std::size_t first = counts[0].creature == Creature::monster ? 1 : 0;
            add(way, counts[first].number, counts[1 - first].number, boat);
        }
    }

    void read_line(const Line& line) {
        const std::vector<Count> counts = counts_in(line);
        read_named(counts, groups_of(line, counts.size()));
        std::vector<int> unnamed = numbers_of(counts, Creature::unnamed);
        if (unnamed.size() < 2) {
            note_heading(line);
        } else if (unnamed.size() <= most_columns) {
            read_columns(line, unnamed);
        }
    }

    static std::vector<int> numbers_of(const std::vector<Count>& counts, Creature creature) {
        std::vector<int> numbers;
        for (const Count& count : counts) {
            if (count.creature == creature) {
                numbers.push_back(count.number);
            }
        }
        return numbers;
    }

    /// A line may count the boat's load, the left bank and the right bank, in any order.
    void read_named(const std::vector<Count>& counts, const std::vector<std::string>& groups) {
        const std::vector<int> small = numbers_of(counts, Creature::munchkin);
        const std::vector<int> big = numbers_of(counts, Creature::monster);
        for (std::size_t nth = 0; nth < std::min({small.size(), big.size(), std::size_t{3}});
             ++nth) {
            for (const std::string& group : groups) {
                add("named " + std::to_string(nth) + group, small[nth], big[nth]);
                add("named from the end " + std::to_string(nth) + group,
                    small[small.size() - 1 - nth], big[big.size() - 1 - nth]);
            }
        }
    }

    /// Like lines for the munchkins and for the monsters, one under the other.
    void read_block(const std::vector<Line>& lines) {
        for (std::size_t gap = 1; gap <= 2 && at_ + gap < lines.size(); ++gap) {
            const auto upper = std::ranges::find_if(lines[at_], names_creature);
            const Line& below = lines[at_ + gap];
            const auto lower = std::ranges::find_if(below, names_creature);
            std::vector<Count> counts = row_of(lines[at_]);
            const std::vector<Count> more = row_of(below);
            if (!counts.empty() && !more.empty() && creature_in(*upper) != creature_in(*lower)) {
                counts.insert(counts.end(), more.begin(), more.end());
                const std::string way = "block " + std::to_string(gap) + upper->text.substr(0, 2);
                // Under headings of their own, the two banks come turn about.
                const std::string turn = ++blocks_[way] % 2 == 0 ? " even" : " odd";
                read_named(counts, {way, way + turn,
                                    way + " " + sides_in(lines[at_]) + shape_of(lines[at_]) +
                                        shape_of(below)});
            }
        }
    }

    static bool names_creature(const Token& token) {
        return creature_in(token) != Creature::unnamed;
    }

    static std::string sides_in(const Line& line) {
        const auto side = std::ranges::find_if(
            line, [](const Token& token) { return is_among(token.text, "left right"); });
        return side == line.end() ? "" : side->text;
    }

    /// The numbers of a line that is about one kind of creature; else none.
    static std::vector<Count> row_of(const Line& line) {
        std::set<Creature> named;
        std::ranges::transform(line, std::inserter(named, named.end()), creature_in);
        named.erase(Creature::unnamed);
        std::vector<Count> counts = named.size() == 1 ? counts_in(line) : std::vector<Count>();
        for (Count& count : counts) {
            count.creature = *named.begin();
        }
        return counts;
    }

    /// A table's heading gives the order of its columns. "Monsters and munchkins" is only a title.
    void note_heading(const Line& line) {
        const auto first = std::ranges::find_if(line, names_creature);
        if (std::ranges::count_if(line, names_creature) >= 2 &&
            !is_among((first + 1)->text, "and &")) {
            monsters_first_ = creature_in(*first) == Creature::monster;
        }
    }

    void read_columns(const Line& line, const std::vector<int>& numbers) {
        // Initials, as in "3M 2K", could stand for either creature.
        const bool has_initials =
            std::ranges::any_of(line, [](const Token& token) { return token.text == "m"; });
        const std::vector<std::string> groups = groups_of(line, numbers.size());
        for (std::size_t left = 0; left < numbers.size(); ++left) {
            for (std::size_t right = left + 1; right < std::min(left + 3, numbers.size());
                 ++right) {
                for (const std::string& from :
                     {std::to_string(left), "-" + std::to_string(numbers.size() - left)}) {
                    for (const std::string& group : groups) {
                        const std::string way = from + "+" + std::to_string(right - left) + group;
                        if (has_initials || !monsters_first_) {
                            add("columns " + way, numbers[left], numbers[right]);
                        }
                        if (has_initials || monsters_first_) {
                            add("swapped " + way, numbers[right], numbers[left]);
                        }
                    }
                }
            }
        }
    }

    /// Moves in words, which leave out a creature that stays behind: one to a line, or a list.
    void read_loads(const Line& line) {
        add_total("loads", line);
        add_total("loads " + groups_of(line, 0)[1], line);
        for (const std::string ends : {"' \" ;", ",", "> ) ] →", ".", "| ("}) {
            const std::vector<Line> pieces = pieces_of(line, ends);
            for (const Line& piece : pieces) {
                add_total("listed " + ends, piece);
                const std::vector<Count> counts =
                    pieces.size() > 4 ? counts_in(piece) : std::vector<Count>();
                if (counts.size() >= 2 && counts[0].creature == Creature::unnamed) {
                    add("run together " + ends, counts[0].number, counts[1].number);
                }
            }
            // The rest of the line may say who is left.
            if (pieces.size() > 1) {
                add_total("opening " + ends, pieces.front());
            }
        }
    }

    static std::vector<Line> pieces_of(const Line& line, std::string_view ends) {
        std::vector<Line> pieces(1);
        for (const Token& token : line) {
            if (is_among(token.text, ends)) {
                pieces.emplace_back();
            } else {
                pieces.back().push_back(token);
            }
        }
        return pieces;
    }

    void add_total(const std::string& way, const Line& words, bool even_nobody = false) {
        std::map<Creature, int> totals;
        for (const Count& count :
             std::ranges::any_of(words, names_creature) ? counts_in(words) : std::vector<Count>()) {
            totals[count.creature] += count.number;
        }
        totals.erase(Creature::unnamed);
        const bool says_nobody = std::ranges::any_of(
            words, [](const Token& token) { return is_among(token.text, "nobody empty"); });
        if (even_nobody || says_nobody || !totals.empty()) {
            add(way, totals[Creature::munchkin], totals[Creature::monster]);
        }
    }

    /// "KKK MM |~~~| M", or the creatures by name, on either side of a river.
    void read_picture(const Line& line) {
        const auto river =
            std::find_if(line.begin() + (line.empty() ? 0 : 1), line.end(), [](const Token& token) {
                return is_among(token.text, "| ~ \\ < ≈ │ ║ 🌊 ⛵ 🚣 🛶 right");
            });
        const Line bank(line.begin(), river);
        if (river != line.end() && std::ranges::any_of(line, names_creature)) {
            add_total("bank", bank, true);
        }
        std::map<std::string, int> on_left = figures_in(bank);
        std::map<std::string, int> everywhere = figures_in(line);
        std::erase_if(everywhere, [](const auto& figure) { return figure.second != 3; });
        for (const auto& one : everywhere) {
            for (const auto& other : everywhere) {
                if (river != line.end() && one.first != other.first && everywhere.size() <= 4) {
                    add("picture " + one.first + other.first, on_left[one.first],
                        on_left[other.first]);
                }
            }
        }
    }

    /// How often each sign is drawn, and each letter that is not part of a real word.
    static std::map<std::string, int> figures_in(const Line& line) {
        std::map<std::string, int> figures;
        for (const Token& token : line) {
            const std::string& text = token.as_written;
            if (token.kind == Token::Kind::sign) {
                ++figures[text];
            } else if (token.is_word() && std::set(text.begin(), text.end()).size() <= 2 &&
                       !is_among(token.text, "to on")) {
                std::ranges::for_each(text,
                                      [&](char letter) { ++figures[std::string(1, letter)]; });
            }
        }
        return figures;
    }

    std::size_t at_ = 0;  ///< The line being read.
    bool monsters_first_ = false;
    std::map<std::string, int> blocks_;
    std::map<std::string, Reading> by_way_;
};

}  // namespace

std::set<Reading> readings_of(const Page& page) {
    return Reader(page).readings();
}

}  // namespace paths
