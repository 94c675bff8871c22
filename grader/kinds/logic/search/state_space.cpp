#include "grader/kinds/logic/search/state_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/logic/logic.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t most_states = 81;
constexpr std::size_t most_walks = 100'000;

Strings read_words(const yaml::Value& list) {
    static const RE2 word("[a-z0-9]+");
    Strings words;
    for (const yaml::Value& item : list.items()) {
        words.push_back(lower(item.text()));
        if (item.is_text() && !full_match(words.back(), word)) {
            item.fault("this must be one word of letters and digits");
        }
    }
    return words;
}

std::vector<Named> read_named(const yaml::Value& map) {
    std::vector<Named> all;
    for (const yaml::Value& entry : map.entries()) {
        Named& named = all.emplace_back(Named{entry.name(), {lower(entry.name())}});
        for (const std::string& word : entry.texts()) {
            named.words.push_back(lower(word));
        }
    }
    return all;
}

std::vector<std::vector<State>> solutions_of(const Puzzle& puzzle) {
    std::vector<std::vector<State>> walks{{puzzle.start}};
    std::vector<std::vector<State>> solutions;
    for (std::size_t index = 0; index < walks.size(); ++index) {
        const std::vector<State> walk = walks[index];
        if (walk.back() == puzzle.goal) {
            solutions.push_back(walk);
            continue;
        }
        for (auto move = puzzle.legal.lower_bound({walk.back(), ""});
             move != puzzle.legal.end() && move->first.first == walk.back(); ++move) {
            if (std::ranges::count(walk, move->first.second) == 0) {
                walks.emplace_back(walk).push_back(move->first.second);
            }
        }
        if (walks.size() > most_walks) {
            throw GraderFault(
                fmt::format("the rubric's `state_space` has over {} paths, which is "
                            "too many to ask a search for them all",
                            most_walks));
        }
    }
    return solutions;
}

}  // namespace

StateSpace::StateSpace(yaml::Fields& fields)
    : any_order(fields.optional("any_order").flag()), rules_(fields.required("rules")) {
    parts = read_words(fields.required("parts"));
    actions = read_named(fields.optional("actions"));
    searches = read_named(fields.required("searches"));
    inferences = read_inferences(fields);
    read_values(fields);
    static const RE2 indicator(R"([a-z]\w*/\d)");
    const yaml::Value named = fields.optional("relation");
    relation = named.text();
    if (named && !full_match(relation, indicator)) {
        named.fault("name the relation with its number of arguments, such as `move/2`");
    }
    const Strings strategies{depth_first_name, breadth_first_name};
    for (const yaml::Value& entry : fields.optional("searches").entries()) {
        if (std::ranges::count(strategies, entry.name()) == 0) {
            entry.fault_unknown("search", entry.name(), strategies);
        }
    }
}

void StateSpace::read_values(yaml::Fields& fields) {
    const yaml::Value values = fields.required("values");
    spellings.push_back(read_words(values));
    const std::size_t count = spellings.front().size();
    if (values && (count < 2 || parts.size() < 2 || std::pow(count, parts.size()) > most_states)) {
        values.fault(
            fmt::format("give at least two `parts` and two `values`, and at most {} "
                        "states in all",
                        most_states));
    }
    for (const yaml::Value& item : fields.optional("spellings").items()) {
        spellings.push_back(read_words(item));
        if (spellings.back().size() != count) {
            item.fault("a spelling is a list with one word for each of the `values`");
        }
    }
    const yaml::Value first = fields.required("start");
    start = state_from(join(read_words(first), " "));
    if (first && (start.size() != parts.size() || !is_whole(start))) {
        first.fault("`start` must list one of the `values` for each of the `parts`");
    }
}

std::vector<State> StateSpace::all_states() const {
    std::vector<State> states{""};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        std::vector<State> longer;
        for (const State& state : states) {
            for (std::size_t value = 0; value < spellings.front().size(); ++value) {
                longer.push_back(state + static_cast<char>('0' + value));
            }
        }
        states = std::move(longer);
    }
    return states;
}

Puzzle StateSpace::ask_checker(Answer& answer) const {
    const std::vector<State> states = all_states();
    std::string questions;
    for (const State& from : states) {
        const std::string values = join(values_of(from), " ");
        questions += fmt::format("{} goal {}\n", from, values);
        for (const State& to : states) {
            questions +=
                fmt::format("{}-{} move {} {}\n", from, to, values, join(values_of(to), " "));
        }
    }
    const Verdicts& verdicts = rules_.consult(answer, questions, {});

    Puzzle puzzle{start};
    std::set<Transition> allowed;
    int goals = 0;
    for (const State& from : states) {
        if (verdicts.on(from).is_yes()) {
            puzzle.goal = from;
            ++goals;
        }
        for (const State& to : states) {
            const Finding& ruling = verdicts.on(from + "-" + to);
            if (ruling.is_yes()) {
                allowed.emplace(from, to);
            }
            (ruling.is_yes() ? puzzle.legal : puzzle.refused)[{from, to}] = ruling.evidence.message;
        }
    }
    puzzle.reachable = reachable_from(start, allowed);
    std::erase_if(puzzle.legal,
                  [&](const auto& move) { return !puzzle.reachable.contains(move.first.first); });
    puzzle.solutions = solutions_of(puzzle);
    if (goals != 1 || puzzle.solutions.empty() || puzzle.goal == start) {
        throw GraderFault(
            fmt::format("the rubric's checker {} must allow one goal, and a way to "
                        "it from `start`",
                        rules_.name()));
    }
    return puzzle;
}

const Puzzle& StateSpace::puzzle(Answer& answer) const {
    const std::scoped_lock lock(asking_);
    if (!puzzle_) {
        puzzle_ = ask_checker(answer);
    }
    return *puzzle_;
}

std::set<State> reachable_from(const State& start, const std::set<Transition>& moves) {
    std::set<State> reached{start};
    for (std::size_t before = 0; before != reached.size();) {
        before = reached.size();
        for (const auto& [from, to] : moves) {
            if (reached.contains(from)) {
                reached.insert(to);
            }
        }
    }
    return reached;
}

void read_state_space(const yaml::Value& value, Context& context) {
    yaml::Fields fields(value);
    context.keep<StateSpace>(std::make_shared<StateSpace>(fields));
}

}  // namespace grader::check::logic
