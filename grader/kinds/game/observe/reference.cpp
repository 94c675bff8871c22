#include "grader/kinds/game/observe/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "grader/base/error.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/check/state_variables.hpp"
#include "grader/kinds/game/observe/observer.hpp"
#include "grader/kinds/game/observe/playthrough.hpp"
#include "grader/kinds/game/rules/stored_model.hpp"

namespace grader::check::game {
namespace {

constexpr std::size_t most_states = 200;

/// Worked out once, by whichever thread needs it first.
struct KnownModel {
    mutable std::mutex lock;
    mutable std::optional<Model> model;
    mutable std::string fault;
};

/// Unlike a fault of the machine's, this would only happen again.
struct UnusableReference : GraderFault {
    using GraderFault::GraderFault;
};

[[noreturn]] void unusable(const std::string& why) {
    throw UnusableReference("the rubric's reference cannot be the model of its game: " + why);
}

State state_after(const GameTurn& turn) {
    if (turn.mishap) {
        unusable(turn.mishap->evidence.message + " " + turn.mishap->evidence.report);
    }
    if (turn.readings.empty()) {
        unusable("its variables have no values when it first asks for a choice");
    }
    State state;
    for (const Value& value : turn.readings.back()) {
        const auto number = parse_number(value.text);
        if (!number || value.kind == Value::Kind::string) {
            unusable("its variables must be whole numbers");
        }
        state.push_back(static_cast<long>(*number));
    }
    return state;
}

class ModelMaker {
public:
    explicit ModelMaker(Driver& driver) : driver_(driver) {}

    Model make() {
        Model model{state_after(Playthrough(driver_, {}).opening())};
        reach(model.start, {});
        // `paths_` grows as it is walked, which is what makes the walk complete.
        for (std::size_t done = 0; done < paths_.size();) {
            if (untried(paths_[done].first) == nullptr) {
                ++done;
            } else {
                play_from(paths_[done].first, paths_[done].second);
            }
        }
        list_shortest_first(model);
        return model;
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
            std::ranges::find_if(driver_.rules.choices, [&](const std::string& choice) {
                return !moves_.contains({state, choice});
            });
        return found == driver_.rules.choices.end() ? nullptr : &*found;
    }

    /// One run: to this state, and then on for as long as there is something new to try.
    void play_from(State state, Strings path) {
        Playthrough game(driver_, {});
        for (std::size_t done = 0; done < path.size() && game.can_choose(); ++done) {
            game.choose({{.line = path[done]}});
        }
        if (!game.can_choose()) {
            unusable("it does not ask for a choice, or plays differently each time");
        }
        while (const std::string* choice = game.can_choose() ? untried(state) : nullptr) {
            const GameTurn turn = game.choose({{.line = *choice}});
            const Move move{state, *choice, state_after(turn), turn.ending != Ending::asks,
                            turn.text};
            moves_[{state, *choice}] = move;
            state = move.to;
            path.push_back(*choice);
            if (!move.ends) {
                reach(state, path);
            }
        }
    }

    void list_shortest_first(Model& model) const {
        std::deque<std::pair<State, Strings>> queue{{model.start, {}}};
        std::set<State> queued{model.start};
        for (; !queue.empty(); queue.pop_front()) {
            for (const std::string& choice : driver_.rules.choices) {
                Move move = moves_.at({queue.front().first, choice});
                move.path = queue.front().second;
                move.path.push_back(choice);
                if (!move.ends && queued.insert(move.to).second) {
                    queue.emplace_back(move.to, move.path);
                }
                model.add(std::move(move));
            }
        }
    }

    Driver& driver_;
    std::deque<std::pair<State, Strings>> paths_;
    std::map<std::pair<State, std::string>, Move> moves_;
};

Model play_reference(const Context& context, const Rules& rules) {
    sandbox::Sandbox sandbox(context.view());
    Answer reference = rubric_program(context, sandbox, context.references.front());
    if (const auto obstacle = reference.obstacle()) {
        unusable(obstacle->evidence.message + " " + obstacle->evidence.report);
    }
    const Parts parts = parts_of(reference);
    if (parts.slots.all.empty() || !parts.slots.in_order) {
        unusable("it must have variables named " + in_words(rules.variables));
    }
    Driver driver{reference, rules, {context.limits}, build_with_probes(reference, parts).program};
    return ModelMaker(driver).make();
}

FoundSubprogram subprogram_doing(Answer& answer, const std::string& name) {
    const std::vector<Job>& jobs = answer.context().part<Rules>()->jobs;
    const auto job = std::ranges::find(jobs, name, &Job::name);
    if (job == jobs.end()) {
        return {};
    }
    const Code::Subprogram* known =
        Observer::of(answer, {answer.context().limits}).visit_states().subprogram_for(&*job);
    for (const SourceFile& file : source_files(answer)) {
        if (known != nullptr && known->line && known->line->file == file.path) {
            return {&file, file.outline.subprogram(known->name)};
        }
    }
    return {};
}

}  // namespace

void read_game(const yaml::Value& value, Context& context) {
    auto rules = std::make_shared<const Rules>(read_rules(value, context));
    if (!ReferenceAnswers::need(context, model_question(*rules),
                                [&context] { return packed(model_of(context)); })) {
        value.fault("a game is played against a model solution; add `reference: FILE`");
    }
    context.keep(std::move(rules));
    context.keep(std::make_shared<const FinderByBehaviour>(FinderByBehaviour{subprogram_doing}));
    context.keep(std::make_shared<const KnownModel>());
    context.keep(std::make_shared<const StateVariables>(StateVariables{[](Answer& answer) {
        Strings names;
        std::ranges::transform(parts_of(answer).slots.all, std::back_inserter(names),
                               &probe::Slot::variable);
        return names;
    }}));
}

const Model& model_of(const Context& context) {
    const KnownModel& known = *context.part<KnownModel>();
    const Rules& rules = *context.part<Rules>();
    const std::scoped_lock lock(known.lock);
    if (!known.model && known.fault.empty()) {
        try {
            const auto* stored = ReferenceAnswers::stored(context, model_question(rules));
            known.model =
                stored != nullptr ? unpacked(*stored, rules) : play_reference(context, rules);
        } catch (const UnusableReference& fault) {
            known.fault = fault.what();
        }
    }
    if (!known.model) {
        throw GraderFault(known.fault);
    }
    return *known.model;
}

}  // namespace grader::check::game
