#include "grader/authoring/propose/objects/trials.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <functional>

#include "grader/authoring/propose/objects/samples.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/scenario/bench.hpp"

namespace grader::authoring::proposing {
namespace {

using languages::Value;

constexpr std::size_t most_attempts = 2500;
constexpr double far_too_many = 5000;
/// So many are put in a collection.
constexpr std::size_t filling = 4;

struct Action {
    std::string verb;  ///< As the harness knows it.
    std::string variable;
    std::string name;
    Arguments arguments;
};

/// The steps that lead up to a call, and then that call.
struct Situation {
    std::vector<Action> actions;
    double cost = 0;

    Situation then(Action action, double more = 0) const {
        Situation next{actions, cost + more};
        next.actions.push_back(std::move(action));
        return next;
    }
};

std::string code_of(const Action& action) {
    const std::string arguments = written(action.arguments);
    if (action.verb == "make") {
        return fmt::format("{} = {}({})", action.variable, action.name, arguments);
    }
    const std::string object = action.variable.empty() ? "" : action.variable + ".";
    return action.verb == "set" ? object + action.name + " = " + arguments
                                : object + action.name + "(" + arguments + ")";
}

/// The plain values in them, however deep.
std::vector<Argument*> leaves_of(Arguments& arguments) {
    std::vector<Argument*> leaves;
    for (Argument& one : arguments) {
        std::ranges::copy(one.parts.empty() ? std::vector{&one} : leaves_of(one.parts),
                          std::back_inserter(leaves));
    }
    return leaves;
}

double number_in(const Value& value) {
    return parse_number(value.text).value_or(0);
}

/// Makes one call of the model answer after another.
class Caller {
public:
    Caller(Session& session, const Code& code)
        : session_(session), code_(code), bench_(session.announcing(code), session.setup(), true) {}

    bool can_call() const { return !bench_.obstacle(); }

    const languages::Member* member_of(const std::string& type, const std::string& name) const {
        const languages::LoadedClass* loaded = bench_.class_called(type);
        if (loaded == nullptr) {
            return nullptr;
        }
        const auto found = std::ranges::find(loaded->members, name, &languages::Member::name);
        return found == loaded->members.end() || found->is_private ? nullptr : &*found;
    }

    std::vector<const Routine*> methods_of(const std::string& type) const {
        std::vector<const Routine*> methods;
        for (const Routine& routine : code_.routines) {
            const languages::Member* member = member_of(type, routine.name);
            if (!routine.is_constructor && !routine.reads_input && member != nullptr &&
                !member->is_static && code_.routine_of(type, routine.name) == &routine) {
                methods.push_back(&routine);
            }
        }
        return methods;
    }

    /// Nothing if the last action could not be done, or went wrong by accident.
    std::optional<Trial> attempt(const std::string& type, const Routine& routine,
                                 Situation situation) {
        if (++attempts_ > most_attempts) {
            return std::nullopt;
        }
        if (std::exchange(is_spent_, false) || has_statics()) {
            bench_.start(session_.setup());
        }
        variables_.clear();
        Action last = situation.actions.back();
        situation.actions.pop_back();
        Trial trial{.routine = &routine,
                    .type = type,
                    .object = last.variable,
                    .call = code_of(last),
                    .cost = situation.cost};
        for (Action& action : situation.actions) {
            if (!act(action).is_plain()) {
                return std::nullopt;
            }
            trial.setup.push_back(code_of(action));
            note_texts(trial, action);
            if (action.verb == "set") {
                add_once(trial.sets, action.name);
            }
        }
        note_arguments(trial, last);
        trial.before = fields_of(variables_[trial.object]);
        trial.other_before = fields_of(variables_["other"]);
        const check::scenario::Response response = act(last, routine.owner);
        if (response.unable || response.ending ||
            (response.raised && !check::is_deliberate(bench_.answer(), *response.raised))) {
            return std::nullopt;
        }
        const Announced announced = read_announced(code_, response.printed);
        trial.raised = response.raised.has_value();
        trial.result = response.values.front();
        trial.result_fields = fields_of(trial.result);
        trial.printed = announced.text;
        trial.taken = announced.taken;
        trial.after = fields_of(variables_[trial.object]);
        trial.other_after = fields_of(variables_["other"]);
        for (const auto& [sign, names] : bench_.traits().signs) {
            trial.sign = is_among(routine.name, names) ? sign : trial.sign;
        }
        if (trial.gives_text() && !trial.changes()) {
            ask_queries(trial, last);
        }
        return trial;
    }

private:
    bool has_statics() const {
        return std::ranges::any_of(code_.types, [](const Type& type) {
            return std::ranges::any_of(type.fields, [](const Type::Field& field) {
                return field.is_static && field.name == lower(field.name);
            });
        });
    }

    static void note_texts(Trial& trial, Action& action) {
        for (const Argument* one : leaves_of(action.arguments)) {
            if (one->value.kind == Value::Kind::string) {
                add_once(trial.texts, one->value.text);
            }
        }
    }

    static void note_arguments(Trial& trial, Action& call) {
        const std::vector<Argument*> leaves = leaves_of(call.arguments);
        if (!leaves.empty() && leaves.front()->value.kind == Value::Kind::string &&
            !trial.setup.empty()) {
            trial.naming = is_among(leaves.front()->value.text, trial.texts)
                               ? Trial::Naming::known
                               : Trial::Naming::unknown;
        }
        for (const Argument* one : leaves) {
            trial.arguments.push_back(one->value);
            trial.is_negative =
                trial.is_negative || (one->value.is_number() && number_in(one->value) < 0);
        }
        note_texts(trial, call);
    }

    void ask_queries(Trial& trial, const Action& call) {
        for (const Routine* method : methods_of(trial.type)) {
            const Action query{"call", trial.object, method->name,
                               method->parameters.empty() ? Arguments{} : call.arguments};
            if (trial.routine->names.contains(plain_member(method->name)) &&
                method != trial.routine) {
                if (const auto response = act(query); response.is_plain()) {
                    trial.queries[code_of(query)] = response.values.front();
                }
            }
        }
    }

    Value value_of(const Argument& one) {
        if (!one.type.empty()) {
            return ask("make", {Value::Kind::string, one.type}, "", one.parts).values.front();
        }
        Value value = one.variable.empty() ? one.value : variables_[one.variable];
        for (const Argument& item : one.parts) {
            value.items.push_back(value_of(item));
        }
        return value;
    }

    check::scenario::Response ask(const std::string& verb, const Value& target,
                                  const std::string& name, const Arguments& arguments) {
        check::Values values;
        for (const Argument& one : arguments) {
            values.push_back(value_of(one));
        }
        check::scenario::Response response = bench_.ask(verb, target, name, values);
        is_spent_ = is_spent_ || response.ending;
        return response;
    }

    check::scenario::Response act(const Action& action, const std::string& owner = "") {
        if (action.verb == "make") {
            auto response = ask("make", {Value::Kind::string, action.name}, "", action.arguments);
            variables_[action.variable] = response.values.front();
            return response;
        }
        return ask(action.verb,
                   action.variable.empty() ? Value{Value::Kind::string, owner}
                                           : variables_[action.variable],
                   action.verb == "set" ? raw_names_[action.name] : action.name, action.arguments);
    }

    Fields fields_of(const Value& object, bool with_items = true) {
        Fields fields;
        if (object.kind != Value::Kind::object ||
            code_.type_called(languages::class_of(object)) == nullptr) {
            return fields;
        }
        const check::scenario::Response response = ask("fields", object, "", {});
        for (const Value& pair : response.values.front().items) {
            if (pair.items.size() != 2) {
                continue;
            }
            const std::string name = plain_member(pair.items.front().text);
            raw_names_[name] = pair.items.front().text;
            for (Value& item : (fields[name] = pair.items.back()).items) {
                for (const auto& [own, value] : with_items ? fields_of(item, false) : Fields{}) {
                    item = {Value::Kind::map, "", item.items};
                    item.items.push_back(
                        {Value::Kind::tuple, "", {{Value::Kind::string, own}, value}});
                }
            }
        }
        return fields;
    }

    Session& session_;
    const Code& code_;
    check::scenario::Bench bench_;
    std::size_t attempts_ = 0;
    bool is_spent_ = false;
    std::map<std::string, Value> variables_;
    std::map<std::string, std::string> raw_names_;
};

/// Chooses the calls.
class Explorer {
public:
    Explorer(Session& session, const Code& code)
        : code_(code), caller_(session, code), sampler_(code) {}

    std::vector<Trial> all() {
        if (!caller_.can_call()) {
            return {};
        }
        for (const Type& type : code_.types) {
            explore(type.name);
        }
        type_.clear();
        for (const Routine& routine : code_.routines) {
            const languages::Member* member = caller_.member_of(routine.owner, routine.name);
            if (member != nullptr &&
                (routine.owner.empty() || (member->is_static && code_.types.size() == 1)) &&
                !routine.is_entry && !routine.reads_input && !routine.parameters.empty()) {
                settle_arguments(routine, {});
                try_thoroughly(routine, {});
            }
        }
        return std::move(trials_);
    }

private:
    struct Range {
        double low = 0;
        double high = 0;
    };

    std::string object() const { return type_.empty() ? "" : variable_for(type_); }

    /// Another object of the same class is made first, and is called `other`.
    Situation calling(const Routine& routine, Situation situation, std::size_t turn = 0) const {
        Arguments arguments = sampler_.samples(type_, routine, turn);
        for (Argument& one : arguments) {
            if (one.type == type_ && !type_.empty() && !routine.is_constructor) {
                const std::vector<Action> own = situation.actions;
                situation.actions.push_back({"make", "other", type_, one.parts});
                for (const Action& action : own) {
                    if (action.verb == "set") {
                        const double less = number_in(action.arguments.front().value) / 2;
                        situation.actions.push_back(
                            {"set",
                             "other",
                             action.name,
                             {number_argument(std::floor(less), "other " + action.name)}});
                    }
                }
                one = {.variable = "other"};
            }
        }
        return situation.then({routine.is_constructor ? "make" : "call", object(),
                               routine.is_constructor ? type_ : routine.name, arguments},
                              0.05 * static_cast<double>(turn));
    }

    std::optional<Trial> keep(const Routine& routine, const Situation& situation) {
        std::optional<Trial> trial = caller_.attempt(type_, routine, situation);
        if (trial) {
            trials_.push_back(*trial);
        }
        return trial;
    }

    void settle_arguments(const Routine& routine, const Situation& situation) {
        const auto works = [&] {
            const auto trial = caller_.attempt(type_, routine, calling(routine, situation));
            return trial && !(trial->raised && routine.is_constructor);
        };
        while (!works() && sampler_.try_another(routine)) {
        }
    }

    /// Those that a method mentions, with their neighbours.
    std::set<double> limits_of(const Routine& routine) const {
        std::set<double> numbers;
        for (const Routine& other : code_.routines) {
            const bool is_run = &other == &routine || routine.names.contains(other.name);
            for (const double number : is_run ? other.numbers : std::set<double>{}) {
                if (number == std::floor(number) && number > 0) {
                    numbers.insert({number - 1, number, number + 1});
                }
            }
        }
        return numbers;
    }

    /// Tries these numbers in one place, and closes in on each spot where the path changes.
    void sweep(const Routine& routine, Situation situation, std::size_t action, std::size_t leaf,
               std::set<double> numbers) {
        Argument& place = *leaves_of(situation.actions[action].arguments)[leaf];
        const double usual = number_in(place.value);
        const std::string name = place.name;
        std::map<double, std::optional<Trial>> made;
        const auto path_at = [&](double number) {
            if (!made.contains(number)) {
                place = number_argument(number, name);
                made[number] = caller_.attempt(type_, routine, situation);
            }
            return made[number] ? made[number]->path() : "";
        };
        numbers.insert(usual);
        std::set<double> middles;
        double start = *numbers.begin();
        for (const double next : std::set(numbers)) {
            for (double from = made.empty() ? next : *std::prev(numbers.find(next));
                 path_at(from) != path_at(next) && numbers.size() < 60;) {
                double to = next;
                while (to - from > 1) {
                    const double middle = std::floor((from + to) / 2);
                    (path_at(middle) == path_at(from) ? from : to) = middle;
                }
                middles.insert(std::round(start + 0.4 * (from - start)));
                numbers.insert({from, to});
                start = from = to;
            }
        }
        numbers.insert(middles.begin(), middles.end());
        ++sweeps_;
        for (const double number : numbers) {
            if (path_at(number).empty()) {
                continue;
            }
            Trial& trial = trials_.emplace_back(*made[number]);
            trial.sweep = sweeps_;
            trial.varied = name;
            trial.number = number;
            trial.varies_an_argument = action + 1 == situation.actions.size();
            trial.cost += number == usual                                    ? 0
                          : number <= 0                                      ? 2
                          : number < 3 || number >= far_too_many / 2         ? 1
                          : middles.contains(number) && number <= 30 * usual ? 0.3
                                                                             : 0.5;
        }
    }

    /// Each number that one action gives, from below 0 to far too many.
    void sweep_arguments(const Routine& routine, Situation situation, std::size_t action) {
        const std::vector<Argument*> leaves = leaves_of(situation.actions[action].arguments);
        for (std::size_t at = 0; at < leaves.size(); ++at) {
            const bool is_call = action + 1 == situation.actions.size();
            if (leaves[at]->value.is_number() && !leaves[at]->is_a_rate && leaves.size() < 6 &&
                (is_call || routine.names.contains(leaves[at]->name))) {
                std::set<double> numbers = limits_of(routine);
                const double usual = number_in(leaves[at]->value);
                numbers.insert({1, 2, std::ceil(usual / 3), 2 * usual + 1});
                if (is_call) {
                    numbers.insert({-5, 0, far_too_many / 2, far_too_many});
                } else {
                    numbers.erase(0);
                }
                sweep(routine, situation, action, at, numbers);
            }
        }
    }

    void try_thoroughly(const Routine& routine, const Situation& situation) {
        const Situation usual = calling(routine, situation);
        keep(routine, usual);
        if (!routine.parameters.empty()) {
            keep(routine, calling(routine, situation, 1));
        }
        sweep_arguments(routine, usual, usual.actions.size() - 1);
    }

    /// Notes how far the methods move each number, and gives whether one more was seen to move.
    bool note_ranges() {
        const std::size_t known = ranges_.size();
        for (const Trial& trial : trials_) {
            const bool counts = trial.type == type_ && !trial.is_negative && !trial.setup.empty() &&
                                trial.setup.front() == code_of(fresh_.actions.front());
            for (const auto& [name, was] : counts ? trial.before : Fields{}) {
                if (was.is_number() && trial.after.contains(name) && was != trial.after.at(name)) {
                    const double now = number_in(trial.after.at(name));
                    Range& range = ranges_.try_emplace(name, Range{now, now}).first->second;
                    range = {std::min({range.low, now, number_in(was)}),
                             std::max({range.high, now, number_in(was)})};
                    // What goes down a step at a time can be used up.
                    if (trial.arguments.empty() && now < number_in(was)) {
                        range.low = std::min(range.low, 0.0);
                    }
                }
            }
        }
        return ranges_.size() > known;
    }

    /// An object in use: each field that a method mentions is set to a value well inside its
    /// range, so that no other method is relied on.
    Situation in_use(const Routine& method, const Fields& start) const {
        constexpr std::array shares{0.45, 0.33, 0.6, 0.23, 0.7};
        Situation situation = fresh_;
        std::set<double> taken{0, 7};
        for (const auto& [name, range] : ranges_) {
            const double first = start.contains(name) ? number_in(start.at(name)) : 0;
            // A count that was seen to go up only once or twice may well go further.
            const double width = range.high - range.low < 3 ? 12 : range.high - range.low;
            const double share = shares.at(taken.size() % shares.size());
            double number = std::round(width < far_too_many / 2 - 500 ? range.low + share * width
                                                                      : first + share * 75);
            while ((taken.contains(number) || number == first) && number + 1 < range.low + width) {
                ++number;
            }
            taken.insert(number);
            if (method.names.contains(name)) {
                situation =
                    situation.then({"set", object(), name, {number_argument(number, name)}});
            }
        }
        return situation;
    }

    void try_in_use(const Routine& method, const Fields& start) {
        const Situation situation = in_use(method, start);
        if (situation.actions.size() == 1) {
            return;
        }
        try_thoroughly(method, situation);
        const Situation usual = calling(method, situation);
        for (std::size_t at = 1; at < situation.actions.size(); ++at) {
            const Range range = ranges_.at(situation.actions[at].name);
            std::set<double> numbers = limits_of(method);
            numbers.insert({range.low, range.low + 1, range.high - 1, range.high});
            std::erase_if(numbers, [&](double number) {
                return number < std::max(range.low, 0.0) || number > range.high ||
                       number != std::floor(number) || number > far_too_many / 2 - 500;
            });
            sweep(method, usual, at, 0, numbers);
        }
    }

    /// After a method that changes the object is called once, and again and again.
    std::vector<Situation> after_using(const Routine& method, const Situation& start) {
        constexpr std::size_t most_uses = 9;
        std::vector<Situation> later;
        Situation situation = start;
        for (std::size_t use = 0; use < most_uses; ++use) {
            situation = calling(method, situation);
            const auto trial = keep(method, situation);
            if (!trial || trial->raised || !trial->changes() || !trial->other_before.empty()) {
                break;
            }
            situation.cost += use == 0 ? 1.1 : 0.4;
            later.push_back(situation);
        }
        later.resize(std::min<std::size_t>(later.size(), 2));
        return later;
    }

    /// With things put into its collection from this turn on, if the method does that.
    std::optional<Situation> filled_by(const Routine& method, std::size_t first) {
        Situation situation = fresh_;
        for (std::size_t turn = 0; turn < filling; ++turn) {
            const Situation next = calling(method, situation, (first + turn) % filling);
            const auto trial = caller_.attempt(type_, method, next);
            const auto grows = [&](const auto& field) {
                return trial->before.contains(field.first) &&
                       field.second.items.size() > trial->before.at(field.first).items.size();
            };
            if (trial && std::ranges::any_of(trial->after, grows)) {
                situation = next;
            }
        }
        situation.cost = first == 0 ? 0 : 0.4;
        return situation.actions.size() > 2 ? std::optional(situation) : std::nullopt;
    }

    void try_filled(const Routine& method, const Routine& adder, const Situation& filled) {
        // A thing in the middle, and a new one, are the usual ones to look for and to add.
        for (const std::size_t turn : {std::size_t{1}, filling, filling - 1, std::size_t{0}}) {
            Situation situation = calling(method, filled, turn);
            const bool is_usual = turn == (&method == &adder ? filling : 1);
            situation.cost = is_usual ? 0 : 0.2;
            // Not all that there is of a thing is asked for.
            if (Arguments& given = situation.actions.back().arguments;
                &method != &adder && given.size() > 1 && given.back().value.is_number()) {
                given.back() = number_argument(std::ceil(number_in(given.back().value) / 3),
                                               given.back().name);
            }
            if (is_usual || !method.parameters.empty()) {
                keep(method, situation);
            }
            if (is_usual) {
                sweep_arguments(method, situation, situation.actions.size() - 1);
            }
        }
        for (const std::size_t first : {1U, 2U}) {
            if (const auto other =
                    method.parameters.empty() ? filled_by(adder, first) : std::nullopt) {
                keep(method, calling(method, *other));
            }
        }
    }

    /// Beside an equal object, and beside those that differ from it in one value.
    void try_beside_a_twin(const Routine& method) {
        Situation situation = calling(method, fresh_);
        if (situation.actions.size() != 3) {
            return;
        }
        const Arguments others = situation.actions[1].arguments;
        situation.cost = 0.85;
        for (std::size_t at = 0; at <= others.size(); ++at) {
            situation.actions[1].arguments = fresh_.actions.front().arguments;
            if (at < others.size()) {
                situation.actions[1].arguments[at] = others[at];
            }
            keep(method, situation);
        }
    }

    void explore(const std::string& type) {
        const Routine* maker = code_.routine_of(type, "");
        if (maker == nullptr) {
            return;
        }
        type_ = type;
        ranges_.clear();
        settle_arguments(*maker, {});
        try_thoroughly(*maker, {});
        fresh_ = calling(*maker, {});
        const auto made = caller_.attempt(type, *maker, fresh_);
        if (!made || made->raised) {
            return;
        }
        const std::vector<const Routine*> methods = caller_.methods_of(type);
        Situation unused = fresh_;
        unused.cost = 0.7;
        std::vector<Situation> used;
        std::optional<Situation> filled;
        const Routine* adder = nullptr;
        for (const Routine* method : methods) {
            settle_arguments(*method, fresh_);
            try_thoroughly(*method, unused);
            sweep_arguments(*method, calling(*method, unused), 0);
            try_beside_a_twin(*method);
            keep(*method, calling(*method, calling(*maker, {.cost = 0.8}, 1)));
            std::ranges::copy(after_using(*method, unused), std::back_inserter(used));
            if (!filled && (filled = filled_by(*method, 0))) {
                adder = method;
            }
        }
        for (const Routine* method : methods) {
            if (filled) {
                try_filled(*method, *adder, *filled);
            }
            for (const Situation& situation : filled ? std::vector<Situation>{} : used) {
                after_using(*method, situation);
            }
        }
        // One field may have to move before another can.
        const auto before = static_cast<long>(trials_.size());
        for (int round = 0; note_ranges() && round < 3; ++round) {
            trials_.erase(trials_.begin() + before, trials_.end());
            for (const Routine* method : methods) {
                try_in_use(*method, made->after);
            }
        }
    }

    const Code& code_;
    Caller caller_;
    Sampler sampler_;
    std::vector<Trial> trials_;
    std::size_t sweeps_ = 0;
    std::string type_;  ///< The rest are of this class.
    Situation fresh_;
    std::map<std::string, Range> ranges_;
};

}  // namespace

std::string Trial::path() const {
    const bool is_a_verdict = result.kind == Value::Kind::boolean ||
                              (result.kind == Value::Kind::none && !routine->is_constructor);
    return fmt::format("{} {} {}", fmt::join(taken, ","), raised,
                       is_a_verdict ? written(result) : "");
}

std::vector<Trial> try_routines(Session& session, const Code& code) {
    const bool has_any = std::ranges::any_of(code.routines, [](const Routine& routine) {
        return !routine.is_entry && !routine.reads_input;
    });
    return has_any ? Explorer(session, code).all() : std::vector<Trial>{};
}

std::vector<Trial> try_calls(Session& session, const Code& code, const std::string& making,
                             const std::string& calls) {
    using check::scenario::Expression;
    static const RE2 setting(R"((\w+)\s*=\s*("[^"]*"|[^,]+))");
    std::string text = replace_all(calls, ";", ",");
    RE2::GlobalReplace(&text, setting, R"(set__\1(\2))");
    const Expression made = check::scenario::parse_expression(making, {});
    const Expression list = check::scenario::parse_expression("[" + text + "]", {});
    const Routine* maker = code.routine_of(made.name, "");
    Caller caller(session, code);
    if (!caller.can_call() || maker == nullptr) {
        throw InputError("Start with one of your answer's classes, as in Box(2).");
    }
    const std::string object = variable_for(made.name);
    Situation situation;
    std::vector<Trial> trials;
    const auto run = [&](const Routine& routine, const Action& action) {
        std::optional<Trial> trial = caller.attempt(made.name, routine, situation.then(action));
        if (!trial) {
            throw InputError(fmt::format("Your model answer cannot do {} there. Check the values.",
                                         code_of(action)));
        }
        situation = trial->changes() && !trial->raised ? situation.then(action) : situation;
        trials.push_back(*std::move(trial));
    };
    run(*maker, {"make", object, made.name, arguments_in(made)});
    for (const Expression& call : list.parts) {
        const std::string field = call.name.starts_with("set__") ? call.name.substr(5) : "";
        const Routine* routine = code.routine_of(made.name, call.name);
        if (trials.front().after.contains(plain_member(field))) {
            situation = situation.then({"set", object, plain_member(field), arguments_in(call)});
        } else if (routine != nullptr && !call.name.empty()) {
            run(*routine, {"call", object, routine->name, arguments_in(call)});
        } else {
            throw InputError(fmt::format(
                "Write each step as a method of {}, with its brackets, or as FIELD = VALUE.",
                made.name));
        }
    }
    return trials;
}

}  // namespace grader::authoring::proposing
