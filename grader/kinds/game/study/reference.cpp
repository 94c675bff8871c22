#include "grader/kinds/game/study/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "grader/base/error.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/kinds/game/study/player.hpp"
#include "grader/kinds/game/study/rig.hpp"
#include "grader/kinds/game/study/stored_table.hpp"

namespace grader::check::game {
namespace {

constexpr std::size_t most_states = 200;

/// Worked out once, by whichever thread needs it first.
struct KnownTable {
    mutable std::mutex lock;
    mutable std::optional<Table> table;
    mutable std::string fault;
};

/// Unlike a fault of the machine's, this would only happen again.
struct UnusableReference : GraderFault {
    using GraderFault::GraderFault;
};

[[noreturn]] void unusable(const std::string& why) {
    throw UnusableReference("the rubric's reference cannot be the model of its game: " + why);
}

State state_after(const Step& step) {
    if (step.mishap) {
        unusable(step.mishap->evidence.message + " " + step.mishap->evidence.report);
    }
    const std::vector<Strings> trace = step.trace();
    if (trace.empty()) {
        unusable("its variables have no values when it first asks for a choice");
    }
    State state;
    for (const std::string& value : trace.back()) {
        const auto number = value.empty() ? std::nullopt : parse_number(value.substr(1));
        if (!number || value[0] == 's') {
            unusable("its variables must be whole numbers");
        }
        state.push_back(static_cast<long>(*number));
    }
    return state;
}

class Surveyor {
public:
    explicit Surveyor(Venue& venue) : venue_(venue) {}

    Table survey() {
        Table table{state_after(Player(venue_, {}).opening())};
        reach(table.start, {});
        // `paths_` grows as it is walked, which is what makes the walk complete.
        for (std::size_t done = 0; done < paths_.size();) {
            if (untried(paths_[done].first) == nullptr) {
                ++done;
            } else {
                play_from(paths_[done].first, paths_[done].second);
            }
        }
        list_shortest_first(table);
        return table;
    }

private:
    void reach(const State& state, const Strings& path) {
        if (std::ranges::none_of(paths_, [&](const auto& known) { return known.first == state; })) {
            paths_.emplace_back(state, path);
        }
        if (paths_.size() > most_states) {
            unusable(
                fmt::format("it has more than {} states; list fewer `choices`, or bound its "
                            "variables",
                            most_states));
        }
    }

    const std::string* untried(const State& state) const {
        const auto found =
            std::ranges::find_if(venue_.rules.choices, [&](const std::string& choice) {
                return !moves_.contains({state, choice});
            });
        return found == venue_.rules.choices.end() ? nullptr : &*found;
    }

    /// One run: to this state, and then on for as long as there is something new to try.
    void play_from(State state, Strings path) {
        Player player(venue_, {});
        for (std::size_t done = 0; done < path.size() && player.can_choose(); ++done) {
            player.choose(path[done]);
        }
        if (!player.can_choose()) {
            unusable("it does not ask for a choice, or plays differently each time");
        }
        while (const std::string* choice = player.can_choose() ? untried(state) : nullptr) {
            const Step step = player.choose(*choice);
            const Move move{state, *choice, state_after(step), step.ending != Ending::asks,
                            step.text};
            moves_[{state, *choice}] = move;
            state = move.to;
            path.push_back(*choice);
            if (!move.ends) {
                reach(state, path);
            }
        }
    }

    void list_shortest_first(Table& table) const {
        std::deque<std::pair<State, Strings>> queue{{table.start, {}}};
        std::set<State> queued{table.start};
        for (; !queue.empty(); queue.pop_front()) {
            for (const std::string& choice : venue_.rules.choices) {
                Move move = moves_.at({queue.front().first, choice});
                move.path = queue.front().second;
                move.path.push_back(choice);
                if (!move.ends && queued.insert(move.to).second) {
                    queue.emplace_back(move.to, move.path);
                }
                if (move.to != move.from &&
                    std::ranges::count(table.arrivals, move.to, &Move::to) == 0) {
                    table.arrivals.push_back(move);
                }
                table.moves.push_back(std::move(move));
            }
        }
    }

    Venue& venue_;
    std::deque<std::pair<State, Strings>> paths_;
    std::map<std::pair<State, std::string>, Move> moves_;
};

Table play_reference(const Context& context, const Rules& rules) {
    sandbox::Sandbox sandbox(context.view());
    Answer reference = rubric_program(context, sandbox, context.references.front());
    if (const auto obstacle = reference.obstacle()) {
        unusable(obstacle->evidence.message + " " + obstacle->evidence.report);
    }
    const Anatomy anatomy = anatomy_of(context, reference.language(), reference.sources());
    if (anatomy.slots.all.empty() || !anatomy.slots.in_order) {
        unusable("it must have variables named " + in_words(rules.variables));
    }
    Venue venue{reference,
                rules,
                {context.limits},
                build_rig(reference, reference.sources(), anatomy).value().program};
    return Surveyor(venue).survey();
}

}  // namespace

void read_game(const yaml::Value& value, Context& context) {
    auto rules = std::make_shared<const Rules>(read_rules(value, context));
    if (!ReferenceAnswers::need(context, table_question(*rules),
                                [&context] { return packed(table_of(context)); })) {
        value.fault("a game is played against a model solution; add `reference: FILE`");
    }
    context.keep(std::move(rules));
    context.keep(std::make_shared<const KnownTable>());
}

const Table& table_of(const Context& context) {
    const KnownTable& known = *context.part<KnownTable>();
    const Rules& rules = *context.part<Rules>();
    const std::scoped_lock lock(known.lock);
    if (!known.table && known.fault.empty()) {
        try {
            const auto* stored = ReferenceAnswers::stored(context, table_question(rules));
            known.table =
                stored != nullptr ? unpacked(*stored, rules) : play_reference(context, rules);
        } catch (const UnusableReference& fault) {
            known.fault = fault.what();
        }
    }
    if (!known.table) {
        throw GraderFault(known.fault);
    }
    return *known.table;
}

}  // namespace grader::check::game
