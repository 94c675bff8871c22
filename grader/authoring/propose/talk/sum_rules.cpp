#include "grader/authoring/propose/talk/sum_rules.hpp"

#include <cmath>

#include "grader/authoring/propose/matching.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/sums.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using Tests = std::vector<std::pair<Term::Pointer, bool>>;

/// A sum as a whole, or one case of it.
struct Piece {
    const Talk::Sum* sum = nullptr;
    Tests tests;  ///< What holds in that case.
    Weights weights;
    bool is_extra = false;     ///< In the other case, nothing is done in its place.
    bool is_rounding = false;  ///< The case of a whole number, which needs none.
};

/// Some inputs, and what the formulas make of them.
struct Row {
    Typing typing;
    std::vector<bool> holds;  ///< By piece.
    double cost = 0;
    bool follows = false;  ///< It is one step on from the row before.
};

bool is_comparison(const Term& term) {
    return is_among(term.kind, {"<", "<=", ">", ">=", "==", "!="});
}

bool is_part_of(const Term& part, const Term& whole) {
    return std::ranges::any_of(whole.parts, [&](const Term::Pointer& one) {
        return one.get() == &part || is_part_of(part, *one);
    });
}

Term::Pointer joined(const std::string& sign, std::vector<Term::Pointer> parts) {
    return std::make_shared<const Term>(Term{sign, std::move(parts)});
}

class SumRules {
public:
    explicit SumRules(const Talk& talk) : talk_(talk) {
        for (const Talk::Sum& sum : talk.sums) {
            pieces_.push_back({&sum});
            weigh(pieces_.back().weights, terms_of(sum.name + " " + sum.term->text), 1);
            if (const Value* value = talk.value_called(sum.value)) {
                weigh(pieces_.back().weights, terms_of(join(value->labels, " ")), 0.8);
            }
            const Term whole = *sum.term;
            read_.clear();
            read(whole, pieces_.size() - 1);
        }
        if (!pieces_.empty()) {
            fill_rows();
        }
    }

    Ideas for_lines(const std::vector<Title>& lines) const {
        std::vector<std::vector<std::size_t>> picks;
        std::set<std::size_t> claimed;
        for (const Title& title : lines) {
            picks.push_back(picked_by(title, claimed));
            claimed.insert(picks.back().begin(), picks.back().end());
        }
        Ideas ideas;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            Idea& idea = ideas.emplace_back(together(lines[line], picks[line]));
            for (const std::size_t piece :
                 idea.parts.empty() ? picks[line] : std::vector<std::size_t>{}) {
                add(idea, piece, claimed);
            }
        }
        return ideas;
    }

    Ideas for_each() const {
        std::set<std::size_t> all;
        while (all.size() < pieces_.size()) {
            all.insert(all.size());
        }
        Ideas ideas;
        for (const std::size_t piece : all) {
            if (!pieces_[piece].is_rounding) {
                add(ideas.emplace_back(Idea{.is_sure = false}), piece, all);
            }
        }
        return ideas;
    }

    /// The plainest inputs that give each of these values something to show.
    std::optional<Scene> scene_with(const Strings& values) const {
        const Row* best = plainest([&](const Row& row) {
            return std::ranges::all_of(talk_.sums, [&](const Talk::Sum& sum) {
                return !is_among(sum.value, values) || value_of(talk_, *sum.term, row.typing) > 0;
            });
        });
        return best == nullptr ? std::nullopt : std::optional(scene_of(*best));
    }

private:
    static std::string name_of(std::size_t piece) { return "sum " + std::to_string(piece); }

    static Scene scene_of(const Row& row) {
        Scene scene;
        for (const std::string& typed : row.typing) {
            scene.typed.emplace_back(scene.typed.size(), typed);
        }
        return scene;
    }

    void weigh_test(Weights& weights, const Term& test, bool holds) const {
        if (const auto [input, choice] = choice_in(talk_, test); input != nullptr) {
            if (choice != nullptr && (holds == (test.kind == "==")) != (choice->name == "no")) {
                weigh(weights,
                      terms_of(is_among(choice->name, {"yes", "no"}) ? input->name : choice->name),
                      1.2);
            }
        } else if (is_comparison(test) && test.parts.back()->kind == "number") {
            const double number = test.parts.back()->number;
            const bool is_above = test.kind.starts_with('>') == holds;
            const double step = (test.kind.ends_with('=') == holds) == is_above ? -1 : 1;
            for (const double edge : test.kind[0] == '=' || test.kind[0] == '!'
                                         ? std::vector<double>{}
                                         : std::vector{number, number + step}) {
                weigh(weights, {(is_above ? ">" : "<") + format_number(edge)}, 1);
            }
            weigh(weights, terms_of(number), 1);
            weigh(weights, terms_of(test.parts.front()->text), 0.3);
        } else {
            for (const Term::Pointer& part : test.parts) {
                weigh_test(weights, *part, holds != (test.kind == "not"));
            }
        }
    }

    std::size_t add_case(std::size_t outer, const Term::Pointer& test, bool holds) {
        Piece piece{pieces_[outer].sum, pieces_[outer].tests};
        piece.tests.emplace_back(test, holds);
        weigh(piece.weights, terms_of(piece.sum->name), 0.5);
        for (const auto& [one, is_true] : piece.tests) {
            weigh_test(piece.weights, *one, is_true);
        }
        pieces_.push_back(std::move(piece));
        return pieces_.size() - 1;
    }

    void read_choice(const Term::Pointer& test, const Term& yes, const Term& no,
                     std::size_t piece) {
        const auto is_nothing = [](const Term& one) {
            return one.kind == "number" && (one.number == 0 || one.number == 1);
        };
        // `min(cost, 15) if hours > 8 else cost` is the cost, and an extra.
        if (!is_nothing(no) && is_part_of(no, yes)) {
            read(no, piece);
            const std::size_t own = add_case(piece, test, true);
            pieces_[own].is_extra = true;
            read(yes, own);
            return;
        }
        for (const auto& [side, holds] : {std::pair(&yes, true), {&no, false}}) {
            const bool goes_on = !holds && side->kind == "if";
            if (is_nothing(*side)) {
                continue;
            }
            const std::size_t own = add_case(piece, test, holds);
            pieces_[own].is_extra = is_nothing(holds ? no : yes);
            read(*side, own);
            if (goes_on) {
                pieces_.erase(pieces_.begin() + static_cast<long>(own));
            }
        }
    }

    void read(const Term& term, std::size_t piece) {
        if (const Talk::Sum* other = sum_at(talk_, term);
            other != nullptr || term.kind == "input") {
            weigh(pieces_[piece].weights, terms_of(other == nullptr ? term.text : other->name),
                  0.3);
        } else if (term.kind == "number") {
            weigh(pieces_[piece].weights, terms_of(term.number), 1);
        } else if (!read_.insert(&term).second) {
            return;
        } else if (term.kind == "if") {
            read_choice(term.parts[0], *term.parts[1], *term.parts[2], piece);
        } else if ((term.kind == "min" || term.kind == "max") && term.parts.size() == 2 &&
                   (term.parts[0]->kind == "number") != (term.parts[1]->kind == "number")) {
            const std::size_t limit = term.parts[0]->kind == "number" ? 0 : 1;
            const std::size_t own = add_case(
                piece,
                joined(term.kind == "min" ? ">" : "<", {term.parts[1 - limit], term.parts[limit]}),
                true);
            pieces_[own].is_extra = true;
            weigh(pieces_[own].weights, terms_of(join(text::word_list("said_of_limits"), " ")),
                  0.6);
            read(*term.parts[1 - limit], piece);
        } else {
            if (is_among(term.kind, {"ceil", "floor", "//"})) {
                const auto exact = term.kind == "//" ? joined("/", term.parts) : term.parts.front();
                pieces_.push_back(
                    {.sum = pieces_[piece].sum,
                     .tests = {{joined("==", {exact, joined("floor", {exact})}), true}},
                     .is_extra = true,
                     .is_rounding = true});
                weigh(pieces_[piece].weights,
                      terms_of(join(text::word_list("said_of_rounding"), " ")), 1);
            }
            for (const Term::Pointer& part : term.parts) {
                read(*part, piece);
            }
        }
    }

    /// Whole numbers that an input takes: all the small ones, and those about each limit.
    std::set<double> numbers_for(const Input& input, const Typing& base) const {
        constexpr int most_small = 40;
        std::set<double> numbers;
        for (int number = 0; number <= most_small; ++number) {
            numbers.insert(number);
        }
        std::set<double> starts{0};
        for (const std::string& typed : base) {
            starts.insert(parse_number(typed).value_or(0));
        }
        for (const std::string& good : input.good) {
            const double limit = parse_number(good).value_or(0);
            for (const double start : limit > most_small / 2.0 ? starts : std::set<double>{}) {
                numbers.insert({start + limit - 1, start + limit, start + limit + 1,
                                start + std::round(limit * 1.3) + 2});
            }
        }
        std::erase_if(numbers, [&](double number) { return !input.takes(number); });
        return numbers;
    }

    void add_row(const Typing& typing, bool follows, double cost) {
        Row row{typing, {}, cost, follows};
        for (const Piece& piece : pieces_) {
            row.holds.push_back(std::ranges::all_of(piece.tests, [&](const auto& test) {
                return value_of(talk_, *test.first, typing) == (test.second ? 1 : 0);
            }));
            row.cost += !row.holds.back() ? 0
                        : piece.is_extra  ? 2
                                          : 0.2 * static_cast<double>(piece.tests.size());
            // A limit is its own line's business.
            if (!piece.tests.empty() && !piece.is_rounding &&
                gap_in(*piece.tests.back().first, row).first < 1) {
                row.cost += 0.5;
            }
        }
        // A figure that is like another hides a mistake, and the ends of a range bring others.
        std::set<double> seen{0, 1};
        for (std::size_t at = 0; at < typing.size(); ++at) {
            if (const Input& input = talk_.inputs[at]; input.kind == Input::Kind::number) {
                const double number = parse_number(typing[at]).value_or(0);
                row.cost += (seen.insert(number).second ? 0
                             : number == 0              ? 3
                                                        : 0.7) +
                            (is_among(typing[at], input.edges) ? 0.3 : 0) + number / 5000;
            }
        }
        for (const Talk::Sum& sum : talk_.sums) {
            const double number = value_of(talk_, *sum.term, typing);
            // A small count in a student's own words could be anything.
            row.cost += !sum.value.empty() && &sum != &talk_.sums.back() && number > 0 &&
                                number <= 12 && number == std::floor(number)
                            ? 0.3
                            : 0;
            row.cost += std::isnan(number) || number < 0            ? 9
                        : number == 0 || seen.insert(number).second ? 0
                                                                    : 0.4;
        }
        rows_.push_back(std::move(row));
    }

    /// From a few plain sets of inputs, one number is changed at a time.
    void fill_rows() {
        constexpr std::size_t most_bases = 24;
        std::vector<Typing> bases(4);
        for (const Input& input : talk_.inputs) {
            const std::string usual = input.usually.empty() ? "" : input.usually.front();
            const double number = parse_number(usual).value_or(0);
            const bool is_number = input.kind == Input::Kind::number;
            bases[0].push_back(usual);
            bases[1].push_back(is_number && input.takes(number + 1) ? format_number(number + 1)
                                                                    : usual);
            bases[2].push_back(is_number && input.takes(1) ? "1" : usual);
            const double large = 13 - 2 * static_cast<double>(bases[3].size());
            bases[3].push_back(is_number && number < large && input.takes(large)
                                   ? format_number(large)
                                   : bases[1].back());
        }
        for (std::size_t at = 0; at < talk_.inputs.size(); ++at) {
            for (Typing base : talk_.inputs[at].is_aside ? std::vector<Typing>{} : bases) {
                const std::string usual = base[at];
                for (const Input::Choice& choice : talk_.inputs[at].choices) {
                    base[at] = choice.typed;
                    if (choice.typed != usual && bases.size() < most_bases) {
                        bases.push_back(base);
                    }
                }
            }
        }
        for (const Typing& base : bases) {
            add_row(base, false, 0);
            for (std::size_t at = 0; at < base.size(); ++at) {
                Typing typing = base;
                double last = NAN;
                for (const double number : talk_.inputs[at].kind == Input::Kind::number
                                               ? numbers_for(talk_.inputs[at], base)
                                               : std::set<double>{}) {
                    typing[at] = format_number(number);
                    add_row(typing, number == last + 1, 0.1);
                    last = number;
                }
            }
        }
    }

    /// How far the nearest comparison is from turning, and which one that is.
    std::pair<double, const Term*> gap_in(const Term& test, const Row& row) const {
        if (is_comparison(test)) {
            const double gap = std::abs(value_of(talk_, *test.parts[0], row.typing) -
                                        value_of(talk_, *test.parts[1], row.typing));
            return {std::isnan(gap) ? INFINITY : gap, &test};
        }
        std::pair<double, const Term*> least{INFINITY, nullptr};
        for (const Term::Pointer& part : test.parts) {
            least = std::min(least, gap_in(*part, row));
        }
        return least;
    }

    /// For each limit of a case: the rows just inside it and just outside.
    std::vector<std::pair<const Row*, const Row*>> edges_of(std::size_t piece) const {
        std::vector<const Term*> limits;
        std::vector<std::pair<const Row*, const Row*>> edges;
        std::vector<double> costs;
        for (std::size_t at = 1; at < rows_.size(); ++at) {
            const Row& one = rows_[at - 1];
            const Row& other = rows_[at];
            if (!other.follows || one.holds[piece] == other.holds[piece]) {
                continue;
            }
            std::pair<double, const Term*> gap{INFINITY, nullptr};
            for (const auto& test : pieces_[piece].tests) {
                gap = std::min({gap, gap_in(*test.first, one), gap_in(*test.first, other)});
            }
            // Just over a whole number, rounding up differs from rounding to the nearest.
            const double cost = one.cost + other.cost + (gap.first > 1e-9 ? 6 : 0) +
                                (pieces_[piece].is_rounding
                                     ? 9 * gap_in(*gap.second, one.holds[piece] ? other : one).first
                                     : 0);
            add_once(limits, gap.second);
            const auto place =
                static_cast<std::size_t>(std::ranges::find(limits, gap.second) - limits.begin());
            edges.resize(limits.size());
            costs.resize(limits.size(), INFINITY);
            if (cost < costs[place]) {
                costs[place] = cost;
                edges[place] = one.holds[piece] ? std::pair(&one, &other) : std::pair(&other, &one);
            }
        }
        return edges;
    }

    template <typename Test>
    const Row* plainest(const Test& test) const {
        const Row* best = nullptr;
        for (const Row& row : rows_) {
            best = test(row) && (best == nullptr || row.cost < best->cost) ? &row : best;
        }
        return best;
    }

    std::vector<std::size_t> picked_by(const Title& title,
                                       const std::set<std::size_t>& claimed) const {
        std::vector<Weights> things;
        for (const Piece& piece : pieces_) {
            const bool is_taken = claimed.contains(things.size()) && !title.is_about("two_cases");
            for (auto& [term, weight] : things.emplace_back(piece.weights)) {
                weight *= (parse_number(term) ? 1.5 : 1) * (is_taken ? 0.35 : 1);
            }
        }
        std::vector<std::size_t> picked = spoken_of(title, things, 0.6);
        // "The tins are the area divided by 12" is not about the area.
        const auto is_only_used = [&](std::size_t piece) {
            const bool has_numbers = std::ranges::any_of(pieces_[piece].weights, [&](auto& term) {
                return parse_number(term.first) > 1 && title.fit(term.first) > 0;
            });
            return piece != picked.front() && !title.is_about("two_cases") &&
                   (claimed.contains(piece) || (!has_numbers && !title.is_about("rightness")));
        };
        std::vector<std::size_t> kept;
        std::ranges::remove_copy_if(picked, std::back_inserter(kept), is_only_used);
        return kept;
    }

    void add_part(Idea& idea, const Row* row, Strings names) const {
        constexpr std::size_t most_rows = 7;
        if (row == nullptr || idea.parts.size() == most_rows) {
            return;
        }
        const Scene scene = scene_of(*row);
        // A lone sum follows from nothing of the student's own.
        const double figure =
            std::round(value_of(talk_, *talk_.sums.back().term, row->typing) * 100) / 100;
        const std::string key =
            talk_.sums.size() > 1
                ? "works_out: " + flow_values(names)
                : "shows: " + flow_map({names.front() + ": " + format_number(figure)});
        Idea own = idea_of(talk_, {conversation(talk_, scene, {key})});
        // A value that is shown is followed through; a fault in any other spoils this check.
        for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
            const Talk::Sum& sum = *pieces_[piece].sum;
            const bool is_hidden_in_it =
                sum.value.empty() && std::ranges::any_of(talk_.sums, [&](const Talk::Sum& later) {
                    return is_among(later.name, names) && is_part_of(*sum.term, *later.term);
                });
            if (row->holds[piece] && (is_among(sum.name, names) || is_hidden_in_it)) {
                own.rests_on.insert(name_of(piece));
            }
        }
        for (const Talk::Sum& sum : talk_.sums) {
            if (is_among(sum.name, names)) {
                own.rests_on.insert("value " + sum.value);
            }
        }
        idea.add(own);
    }

    /// An extra must also reach the end.
    Strings names_for(const Piece& piece) const {
        Strings names{piece.sum->name};
        if (piece.is_extra && !piece.is_rounding) {
            add_once(names, talk_.sums.back().name);
        }
        return names;
    }

    /// "A group on a Tuesday gets both."
    Idea together(const Title& title, std::vector<std::size_t> pieces) const {
        // An offer is named by its sum as well as by its case.
        for (std::size_t& piece : pieces) {
            const bool has_case = piece + 1 < pieces_.size() && pieces_[piece + 1].is_extra &&
                                  !pieces_[piece + 1].is_rounding;
            piece += pieces_[piece].tests.empty() && has_case ? 1U : 0U;
        }
        std::erase_if(pieces, [&](std::size_t piece) { return pieces_[piece].tests.empty(); });
        Idea idea;
        Strings names;
        for (const std::size_t piece : pieces) {
            add_once(names, pieces_[piece].sum->name);
        }
        if (pieces.size() > 1 && title.is_about("two_cases")) {
            add_once(names, talk_.sums.back().name);
            add_part(idea, plainest([&](const Row& row) {
                         return std::ranges::all_of(pieces,
                                                    [&](auto one) { return row.holds[one]; });
                     }),
                     names);
        }
        return idea;
    }

    void add(Idea& idea, std::size_t piece, const std::set<std::size_t>& claimed) const {
        const Piece& own = pieces_[piece];
        const auto edges = edges_of(piece);
        // An edge can be a single unit into a band, which says little of its rate.
        if (edges.empty() || !own.is_extra) {
            add_part(idea, plainest([&](const Row& row) {
                         return row.holds[piece] &&
                                std::ranges::count(edges, &row,
                                                   &std::pair<const Row*, const Row*>::first) == 0;
                     }),
                     names_for(own));
        }
        for (const auto& [inside, outside] : edges) {
            add_part(idea, inside, names_for(own));
            if (own.is_extra) {
                add_part(idea, outside, {own.sum->name});
            }
        }
        if (edges.empty() && own.is_extra) {
            add_part(idea, plainest([&](const Row& row) { return !row.holds[piece]; }),
                     {own.sum->name});
        }
        // The cases that no line speaks of go with the sum as a whole.
        for (std::size_t other = 0; own.tests.empty() && other < pieces_.size(); ++other) {
            if (pieces_[other].sum == own.sum && other != piece &&
                (pieces_[other].is_rounding || !claimed.contains(other))) {
                add(idea, other, claimed);
            }
        }
        idea.about.insert(name_of(piece));
    }

    const Talk& talk_;
    std::vector<Piece> pieces_;
    std::set<const Term*> read_;
    std::vector<Row> rows_;
};

}  // namespace

Ideas sum_ideas(const Talk& talk, const std::vector<Title>& lines) {
    return SumRules(talk).for_lines(lines);
}

Idea shows_sums(const Talk& talk, const Strings& values) {
    Strings wanted;
    Idea idea = idea_of(talk, {});
    for (const Talk::Sum& sum : talk.sums) {
        if (is_among(sum.value, values)) {
            wanted.push_back(sum.name + ": any");
            idea.unchecked.insert("value " + sum.value);
        }
    }
    const auto scene = wanted.empty() || wanted.size() < values.size()
                           ? std::nullopt
                           : SumRules(talk).scene_with(values);
    if (scene) {
        idea.parts = {conversation(talk, *scene, {"shows: " + flow_map(wanted)})};
    }
    return idea;
}

Ideas all_sum_ideas(const Talk& talk) {
    return SumRules(talk).for_each();
}

}  // namespace grader::authoring::proposing
