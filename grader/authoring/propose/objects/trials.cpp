#include "grader/authoring/propose/objects/trials.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/scenario/bench.hpp"
#include "grader/kinds/scenario/expression.hpp"
#include "grader/text/questions.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using languages::Value;
using Kind = Value::Kind;

constexpr std::size_t most_trials = 1200;
constexpr double far_too_many = 5000;

/// A value, an object that is made for the purpose, or a variable.
struct Argument {
    Value value;
    std::string type;
    std::vector<Argument> parts;
    std::string variable;
    bool is_a_rate = false;  ///< Students may take it as a percentage or as a fraction.
};
using Arguments = std::vector<Argument>;

struct Action {
    std::string verb;  ///< As the harness knows it.
    std::string variable;
    std::string name;
    Arguments arguments;
};

struct Situation {
    std::vector<Action> actions;
    double cost = 0;
    bool is_filled = false;
};

Argument number_argument(double number) {
    return {{number == std::floor(number) ? Kind::integer : Kind::real, format_number(number)}};
}

std::string code_of(const Arguments& arguments) {
    Strings codes;
    for (const Argument& one : arguments) {
        codes.push_back(one.is_a_rate           ? "either(5, 0.05)"
                        : !one.variable.empty() ? one.variable
                        : one.type.empty()      ? written(one.value)
                                                : one.type + "(" + code_of(one.parts) + ")");
    }
    return join(codes, ", ");
}

std::string code_of(const Action& action) {
    const std::string arguments = code_of(action.arguments);
    if (action.verb == "make") {
        return fmt::format("{} = {}({})", action.variable, action.name, arguments);
    }
    const std::string object = action.variable.empty() ? "" : action.variable + ".";
    return action.verb == "set" ? object + plain_member(action.name) + " = " + arguments
                                : object + action.name + "(" + arguments + ")";
}

/// Throws InputError for anything but plain values, lists of them and new objects.
Arguments arguments_in(const check::scenario::Expression& call) {
    using Part = check::scenario::Expression::Kind;
    Arguments arguments;
    for (const check::scenario::Expression& part : call.parts) {
        if (part.kind == Part::making) {
            arguments.push_back({.type = part.name, .parts = arguments_in(part)});
        } else if (part.kind == Part::list) {
            Value list{Kind::list};
            std::ranges::transform(arguments_in(part), std::back_inserter(list.items),
                                   &Argument::value);
            arguments.push_back({list});
        } else if (part.kind == Part::value) {
            arguments.push_back({part.value});
        } else {
            throw InputError("Give each call plain values, such as 3 or \"red\".");
        }
    }
    return arguments;
}

void add_texts(Strings& texts, const Arguments& arguments) {
    for (const Argument& one : arguments) {
        if (one.value.kind == Kind::string) {
            add_once(texts, one.value.text);
        }
        add_texts(texts, one.parts);
    }
}

class Trier {
public:
    Trier(Session& session, const Code& code)
        : session_(session), code_(code), bench_(session.announcing(code), session.setup(), true) {}

    std::vector<Trial> all() {
        if (bench_.obstacle()) {
            return {};
        }
        has_statics_ = std::ranges::any_of(code_.types, [](const Type& type) {
            return std::ranges::any_of(type.fields, [](const Type::Field& field) {
                return field.is_static && field.name == lower(field.name);
            });
        });
        for (const Type& type : code_.types) {
            try_type(type);
        }
        for (const Routine& routine : code_.routines) {
            if (routine.owner.empty() || code_.types.size() == 1) {
                const languages::Member* member = member_of(routine.owner, routine.name);
                if (member != nullptr && (routine.owner.empty() || member->is_static) &&
                    !routine.is_entry && !routine.reads_input && !routine.parameters.empty()) {
                    try_routine("", routine, {}, true);
                }
            }
        }
        return std::move(trials_);
    }

    std::vector<Trial> of_calls(const std::string& making, const std::string& calls) {
        using check::scenario::Expression;
        const Expression made = check::scenario::parse_expression(making, {});
        const Expression list = check::scenario::parse_expression("[" + calls + "]", {});
        if (bench_.obstacle() || code_.type_called(made.name) == nullptr) {
            return {};
        }
        has_statics_ = true;
        const std::string object = variable_for(made.name);
        Situation situation{{{"make", object, made.name, arguments_in(made)}}};
        std::vector<Trial> trials;
        for (const Expression& call : list.parts) {
            const Routine* routine =
                call.kind == Expression::Kind::function || call.kind == Expression::Kind::making
                    ? code_.routine_of(made.name, call.name)
                    : nullptr;
            if (routine == nullptr) {
                throw InputError(fmt::format(
                    "Write each call as a method of {}, with its brackets.", made.name));
            }
            std::optional<Trial> trial =
                attempt(made.name, *routine, situation, arguments_in(call));
            if (!trial) {
                throw InputError(fmt::format(
                    "Your model answer cannot do {} there. Check the values.", call.name));
            }
            if (trial->changes() && !trial->raised) {
                situation.actions.push_back({"call", object, call.name, arguments_in(call)});
            }
            trials.push_back(*std::move(trial));
        }
        return trials;
    }

private:
    const languages::Member* member_of(const std::string& type, const std::string& name) const {
        const languages::LoadedClass* loaded = bench_.class_called(type);
        if (loaded == nullptr) {
            return nullptr;
        }
        const auto found = std::ranges::find(loaded->members, name, &languages::Member::name);
        return found == loaded->members.end() || found->is_private ? nullptr : &*found;
    }

    static std::string variable_for(const std::string& type) {
        const Strings words = telling_words(type);
        return words.empty() ? "thing" : words.back();
    }

    /// The class that a parameter is for, going by its type or its name.
    std::string class_for(const std::string& own, const Routine::Parameter& parameter) const {
        const Strings words = telling_words(parameter.name);
        for (const Type& type : code_.types) {
            const bool is_named = parameter.type.empty() && !words.empty() && type.name != own &&
                                  words.back() == variable_for(type.name);
            if (is_named ||
                partial_match(parameter.type, "^(?:const )?" + RE2::QuoteMeta(type.name) + "\\b")) {
                const auto heir = std::ranges::find_if(code_.types, [&](const Type& other) {
                    return is_among(type.name, other.parents);
                });
                return heir == code_.types.end() || type.name == own ? type.name : heir->name;
            }
        }
        return parameter.type.empty() &&
                       text::holds_one_of(replace_all(parameter.name, "_", " "), "object_names")
                   ? own
                   : "";
    }

    /// The `turn`th of several different values. With `flips`, a guess at text or a number is
    /// turned round.
    Argument sample(const std::string& own, const Routine& routine, std::size_t place,
                    std::size_t turn, bool flips) {
        using syntax::ValueType;
        const Routine::Parameter& parameter = routine.parameters[place];
        const Strings words = telling_words(parameter.name);
        const std::string last = words.empty() ? "" : words.back();
        if (const std::string type = class_for(own, parameter);
            !type.empty() && !(routine.is_constructor && type == own)) {
            const Routine* maker = code_.routine_of(type, "");
            return {.type = type,
                    .parts = maker == nullptr
                                 ? Arguments{}
                                 : samples(type, *maker, turn + (type == own ? 1 : 0))};
        }
        const bool is_guessed = parameter.holds == ValueType::unknown;
        if (parameter.holds == ValueType::collection || contains(parameter.type, "[") ||
            (is_guessed && text::is_listed(last, "list_names"))) {
            Value list{Kind::list};
            for (const double number : {14, 9, 102, 31}) {
                list.items.push_back(number_argument(number + 3 * static_cast<double>(turn)).value);
            }
            return {list};
        }
        if (parameter.holds == ValueType::truth) {
            return {{Kind::boolean, turn % 2 == 0 ? "1" : "0"}};
        }
        const bool may_be_text = text::is_listed(last, "text_names") && last != "key";
        if (parameter.holds == ValueType::text || (is_guessed && may_be_text != flips)) {
            if (code_.compared.contains(parameter.name) &&
                code_.compared.at(parameter.name).size() > 1) {
                const Strings& known = code_.compared.at(parameter.name);
                return {{Kind::string, known[turn % known.size()]}};
            }
            const Strings& texts = text::word_list(place == 0 ? "sample_names" : "sample_words");
            return {{Kind::string, texts[(turn + (place > 1 ? place + 1 : 0)) % texts.size()]}};
        }
        const bool of_interest = std::ranges::any_of(code_.routines, [&](const Routine& other) {
            return other.owner == routine.owner && terms_of(other.name).contains("interest");
        });
        if (turn == 0 && (last == "rate" ? of_interest || words.size() > 1 : last == "interest") &&
            !is_among("hourly", words) && !own.empty()) {
            Argument rate = number_argument(code_.numbers.contains(100) ? 5 : 0.05);
            rate.is_a_rate = true;
            return rate;
        }
        constexpr std::array plain{3.0, 7.0, 11.0, 13.0};
        double number = plain.at(place % plain.size()) + (routine.parameters.size() > 1 ? 0
                                                          : routine.is_constructor      ? 27
                                                          : own.empty()                 ? 4
                                                                                        : 17);
        for (const std::string& entry : text::word_list("sample_numbers")) {
            number = is_among(split(entry, ' ').front(), words) ? text::numbers_in(entry).front()
                                                                : number;
        }
        return number_argument(number + 2 * static_cast<double>(turn));
    }

    Arguments samples(const std::string& own, const Routine& routine, std::size_t turn) {
        Arguments arguments;
        for (std::size_t place = 0; place < routine.parameters.size(); ++place) {
            arguments.push_back(
                sample(own, routine, place, turn, flipped_.contains({&routine, place})));
        }
        return arguments;
    }

    check::scenario::Response ask(const std::string& verb, const Value& target,
                                  const std::string& name, const Arguments& arguments) {
        check::Values values;
        for (const Argument& one : arguments) {
            values.push_back(
                !one.variable.empty() ? variables_[one.variable]
                : one.type.empty()
                    ? one.value
                    : ask("make", {Kind::string, one.type}, "", one.parts).values.front());
        }
        check::scenario::Response response = bench_.ask(verb, target, name, values);
        is_spent_ = is_spent_ || response.ending;
        return response;
    }

    check::scenario::Response act(const Action& action, const std::string& owner = "") {
        if (action.verb == "make") {
            auto response = ask("make", {Kind::string, action.name}, "", action.arguments);
            variables_[action.variable] = response.values.front();
            return response;
        }
        return ask(
            action.verb,
            action.variable.empty() ? Value{Kind::string, owner} : variables_[action.variable],
            action.name, action.arguments);
    }

    Fields fields_of(const Value& object) {
        Fields fields;
        if (object.kind == Kind::object &&
            code_.type_called(languages::class_of(object)) != nullptr) {
            const check::scenario::Response response = ask("fields", object, "", {});
            for (const Value& pair : response.values.front().items) {
                if (pair.items.size() == 2) {
                    fields[plain_member(pair.items.front().text)] = pair.items.back();
                    raw_names_[plain_member(pair.items.front().text)] = pair.items.front().text;
                }
            }
        }
        return fields;
    }

    /// Nothing if the call could not be made, or went wrong by accident.
    std::optional<Trial> attempt(const std::string& type, const Routine& routine,
                                 Situation situation, Arguments arguments) {
        static const RE2 number(R"(-?\d+(?:\.\d+)?)");
        if (trials_.size() >= most_trials) {
            return std::nullopt;
        }
        if (std::exchange(is_spent_, false) || has_statics_) {
            bench_.start(session_.setup());
        }
        variables_.clear();
        Trial trial{.routine = &routine,
                    .type = type,
                    .object = type.empty() ? "" : variable_for(type),
                    .cost = situation.cost};
        for (Argument& one : arguments) {
            if (one.type == type && !type.empty() && !routine.is_constructor) {
                situation.actions.push_back({"make", "other", type, one.parts});
                one = {.variable = "other"};
            }
            trial.arguments.push_back(one.value);
        }
        for (const Action& action : situation.actions) {
            if (!act(action).is_plain()) {
                return std::nullopt;
            }
            trial.setup.push_back(code_of(action));
            add_texts(trial.texts, action.arguments);
        }
        trial.is_unknown =
            !routine.is_constructor && !type.empty() &&
            std::ranges::any_of(arguments, [&](const Argument& one) {
                return one.value.kind == Kind::string && !is_among(one.value.text, trial.texts);
            });
        add_texts(trial.texts, arguments);
        trial.before = fields_of(variables_[trial.object]);
        trial.other_before = fields_of(variables_["other"]);
        const Action action{routine.is_constructor ? "make" : "call", trial.object,
                            routine.is_constructor ? type : routine.name, arguments};
        const check::scenario::Response response = act(action, routine.owner);
        if (response.unable || response.ending ||
            (response.raised && !check::is_deliberate(bench_.answer(), *response.raised))) {
            return std::nullopt;
        }
        const Announced announced = read_announced(code_, response.printed);
        trial.call = code_of(action);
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
        trial.is_text_form = trial.sign == "str";
        trial.shape = join(trial.setup, "\n") + "\n" + trial.call;
        trial.numbers = text::numbers_in(replace_all(trial.shape, ",", " "));
        RE2::GlobalReplace(&trial.shape, number, "#");
        return trial;
    }

    /// Keeps a trial, and gives its path.
    std::optional<std::pair<Taken, bool>> keep(std::optional<Trial> trial, double cost = 0) {
        if (!trial) {
            return std::nullopt;
        }
        trial->cost += cost;
        const std::pair path(trial->taken, trial->raised);
        if (std::ranges::none_of(trials_, [&](const Trial& other) {
                return other.call == trial->call && other.setup == trial->setup;
            })) {
            trials_.push_back(*std::move(trial));
        }
        return path;
    }

    /// The usual arguments, after turning round any guess at a type that made the call go wrong.
    Arguments usual_arguments(const std::string& type, const Routine& routine,
                              const Situation& situation) {
        for (std::size_t place = 0; place < routine.parameters.size() &&
                                    !attempt(type, routine, situation, samples(type, routine, 0));
             ++place) {
            flipped_.emplace(&routine, place);
            if (!attempt(type, routine, situation, samples(type, routine, 0))) {
                flipped_.erase({&routine, place});
            }
        }
        return samples(type, routine, 0);
    }

    std::set<double> numbers_of(const std::string& type, const Routine& routine) const {
        std::set<double> numbers;
        for (const Routine& other : code_.routines) {
            const bool is_kin =
                type.empty() || !routine.is_constructor
                    ? &other == &routine
                    : code_.routine_of(type, other.is_constructor ? "" : other.name) == &other;
            for (const double number : is_kin ? other.numbers : std::set<double>{}) {
                if (number == std::floor(number) && number > 0) {
                    numbers.insert({number - 1, number, number + 1});
                }
            }
        }
        return numbers;
    }

    void try_routine(const std::string& type, const Routine& routine, const Situation& situation,
                     bool is_thorough) {
        const Arguments usual = usual_arguments(type, routine, situation);
        const std::optional<Trial> plain = attempt(type, routine, situation, usual);
        keep(plain);
        for (std::size_t place = 0; place < usual.size(); ++place) {
            const auto with = [&](const Argument& other, double cost) {
                Arguments arguments = usual;
                arguments[place] = other;
                return keep(attempt(type, routine, situation, arguments), cost);
            };
            const Argument& own = usual[place];
            if (!own.value.is_number()) {
                for (const std::size_t turn : {2U, 4U}) {
                    with(sample(type, routine, place, turn, flipped_.contains({&routine, place})),
                         situation.is_filled && turn == 2 ? -0.1 : 0.1);
                }
                if (own.type == type && !type.empty() && !situation.actions.empty()) {
                    with({.type = type, .parts = situation.actions.front().arguments}, 0.2);
                } else if (is_thorough && own.type.empty() && own.value.kind != Kind::boolean) {
                    with({{own.value.kind}}, 3);
                }
            } else if (is_thorough) {
                std::set<double> numbers = numbers_of(type, routine);
                numbers.insert({-5, 0, 1, 2, *parse_number(own.value.text),
                                *parse_number(own.value.text) * 2 + 1, far_too_many});
                try_numbers(numbers, [&](double number) {
                    return with(number_argument(number), number <= 0                  ? 2
                                                         : number < 3 || number > 999 ? 1
                                                                                      : 0.3);
                });
            }
        }
        if (routine.is_constructor || type.empty()) {
            Arguments scaled = usual;
            for (Argument& one : scaled) {
                one = one.value.is_number() ? number_argument(*parse_number(one.value.text) * 6)
                                            : one;
            }
            keep(attempt(type, routine, situation, scaled), 0.6);
        }
    }

    /// Closes in on each place where the path changes.
    template <typename With>
    void try_numbers(const std::set<double>& numbers, const With& with) {
        auto path = with(*numbers.begin());
        for (auto next = std::next(numbers.begin()); next != numbers.end(); ++next) {
            const auto next_path = with(*next);
            const std::size_t kept = trials_.size();
            double low = *std::prev(next);
            double high = *next;
            while (path != next_path && high - low > 1) {
                const double middle = std::floor((low + high) / 2);
                (with(middle) == path ? low : high) = middle;
            }
            if (trials_.size() > kept) {
                trials_.resize(kept);
                with(low);
                with(high);
            }
            path = next_path;
        }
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

    /// After each method that changes the object: once, or three times if it adds to a collection.
    std::vector<Situation> later_situations(const std::string& type, const Situation& start) {
        std::vector<Situation> later;
        for (const Routine* method : methods_of(type)) {
            const auto trial = attempt(type, *method, start, samples(type, *method, 0));
            if (!trial || trial->raised || !trial->changes() || !trial->other_before.empty()) {
                continue;
            }
            const bool adds = std::ranges::any_of(trial->after, [&](const auto& field) {
                return trial->before.contains(field.first) &&
                       field.second.items.size() > trial->before.at(field.first).items.size();
            });
            Situation next{start.actions, start.cost + 1, start.is_filled || adds};
            for (std::size_t turn = 0; turn < (adds && !start.is_filled ? 3U : 1U); ++turn) {
                next.actions.push_back(
                    {"call", trial->object, method->name, samples(type, *method, turn)});
            }
            if (!adds || !start.is_filled) {
                later.push_back(next);
            }
        }
        return later;
    }

    void try_type(const Type& type) {
        const Routine* maker = code_.routine_of(type.name, "");
        if (maker == nullptr) {
            return;
        }
        const std::string object = variable_for(type.name);
        const std::size_t first = trials_.size();
        try_routine(type.name, *maker, {}, true);
        const Situation fresh{{{"make", object, type.name, samples(type.name, *maker, 0)}}};
        std::vector<Situation> situations;
        for (std::size_t at = first + 1; at < trials_.size(); ++at) {
            Situation other{fresh.actions, trials_[at].cost};
            for (std::size_t place = 0; place < trials_[at].arguments.size(); ++place) {
                Argument& one = other.actions.front().arguments[place];
                if (one.type.empty() && one.value != trials_[at].arguments[place]) {
                    one = {trials_[at].arguments[place]};
                }
            }
            if (!trials_[at].raised) {
                situations.push_back(other);
            }
        }
        if (!act(fresh.actions.front()).is_plain()) {
            return;
        }
        // A field that no constructor's argument gives is set, so that no other method is relied
        // on.
        std::set<double> limits = numbers_of(type.name, *maker);
        for (const auto& [name, value] : fields_of(variables_[object])) {
            const bool is_given =
                std::ranges::count(maker->parameters, name, &Routine::Parameter::name) > 0;
            for (const double number :
                 value.is_number() && !is_given ? limits : std::set<double>{}) {
                if (number < *limits.rbegin()) {
                    situations.push_back(
                        {{fresh.actions.front(),
                          {"set", object, raw_names_[name], {number_argument(number)}}},
                         number < 2 ? 1.6 : 1.3});
                }
            }
        }
        // Two of them at once show which is looked at first.
        const std::vector<Situation> singles = situations;
        const auto is_extreme = [&](const Situation& one) {
            const auto number = one.actions.size() == 2
                                    ? parse_number(one.actions.back().arguments.front().value.text)
                                    : std::nullopt;
            return number && (*number == 2 || *number == *limits.rbegin() - 2);
        };
        for (const Situation& one : singles) {
            for (const Situation& other : singles) {
                if (is_extreme(one) && is_extreme(other) &&
                    one.actions.back().name < other.actions.back().name) {
                    situations.push_back(
                        {{one.actions.front(), one.actions.back(), other.actions.back()}, 3});
                }
            }
        }
        const std::vector<const Routine*> methods = methods_of(type.name);
        for (const Routine* method : methods) {
            try_routine(type.name, *method, fresh, true);
        }
        for (const Situation& later : later_situations(type.name, fresh)) {
            for (const Routine* method : methods) {
                try_routine(type.name, *method, later, true);
            }
            std::ranges::copy(later_situations(type.name, later), std::back_inserter(situations));
        }
        for (const Situation& situation : situations) {
            for (const Routine* method : methods) {
                keep(attempt(type.name, *method, situation, samples(type.name, *method, 0)));
            }
        }
    }

    Session& session_;
    const Code& code_;
    check::scenario::Bench bench_;
    bool has_statics_ = false;
    bool is_spent_ = false;
    std::map<std::string, Value> variables_;
    std::map<std::string, std::string> raw_names_;
    std::set<std::pair<const Routine*, std::size_t>> flipped_;
    std::vector<Trial> trials_;
};

}  // namespace

std::vector<Trial> try_routines(Session& session, const Code& code) {
    const bool has_any = std::ranges::any_of(code.routines, [](const Routine& routine) {
        return !routine.is_entry && !routine.reads_input;
    });
    return has_any ? Trier(session, code).all() : std::vector<Trial>{};
}

std::vector<Trial> try_calls(Session& session, const Code& code, const std::string& making,
                             const std::string& calls) {
    return Trier(session, code).of_calls(making, calls);
}

std::string written(const Value& value) {
    Strings items;
    std::ranges::transform(value.items, std::back_inserter(items), written);
    switch (value.kind) {
    case Kind::none:
        return "None";
    case Kind::boolean:
        return value.text == "1" ? "true" : "false";
    case Kind::real: {
        // Two decimals or more stand for whatever rounds to them.
        const double number = parse_number(value.text).value_or(0);
        return std::abs(number * 10 - std::round(number * 10)) < 1e-9
                   ? format_number(number)
                   : fmt::format("{:.2f}", number);
    }
    case Kind::string:
        return "\"" +
               replace_all(replace_all(replace_all(value.text, "\\", "\\\\"), "\"", "\\\""), "\n",
                           "\\n") +
               "\"";
    default:
        return value.has_items() ? flow_list(items) : value.text;
    }
}

}  // namespace grader::authoring::proposing
