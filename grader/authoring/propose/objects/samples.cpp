#include "grader/authoring/propose/objects/samples.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "grader/authoring/propose/idea.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/syntax/names.hpp"
#include "grader/text/questions.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using languages::Value;
using Kind = Value::Kind;

/// An object has room for several uses. Neither the largest nor the smallest item is at an end.
double plain_number(const Routine& routine, std::size_t place, std::size_t turn, bool is_an_item) {
    constexpr std::array roomy{53.0, 37.0, 61.0, 29.0};
    constexpr std::array items{8.0, 13.0, 5.0, 11.0, 7.0, 9.0};
    constexpr std::array amounts{7.0, 4.0, 11.0, 13.0};
    if (is_an_item) {
        return items.at(turn % items.size());
    }
    return (routine.is_constructor ? roomy : amounts).at(place % amounts.size()) +
           2 * static_cast<double>(turn);
}

}  // namespace

Argument number_argument(double number, const std::string& name) {
    return {
        .value = {number == std::floor(number) ? Kind::integer : Kind::real, format_number(number)},
        .name = name};
}

std::string written(const Value& value) {
    Strings items;
    for (const Value& item : value.items) {
        items.push_back(written(item));
    }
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

std::string written(const Arguments& arguments) {
    Strings codes;
    for (const Argument& one : arguments) {
        codes.push_back(one.is_a_rate           ? "either(5, 0.05)"
                        : !one.variable.empty() ? one.variable
                        : !one.type.empty()     ? one.type + "(" + written(one.parts) + ")"
                        : !one.parts.empty()    ? "[" + written(one.parts) + "]"
                                                : written(one.value));
    }
    return join(codes, ", ");
}

Arguments arguments_in(const check::scenario::Expression& call) {
    using Form = check::scenario::Expression::Kind;
    Arguments arguments;
    for (const check::scenario::Expression& part : call.parts) {
        if (part.kind == Form::making) {
            arguments.push_back({.type = part.name, .parts = arguments_in(part)});
        } else if (part.kind == Form::list) {
            arguments.push_back({.value = {Kind::list}, .parts = arguments_in(part)});
        } else if (part.kind == Form::value) {
            arguments.push_back({part.value});
        } else {
            throw InputError("Give each call plain values, such as 3 or \"red\".");
        }
    }
    return arguments;
}

std::string variable_for(const std::string& type) {
    const Strings words = syntax::words_of_name(type);
    return words.empty() ? "thing" : words.back();
}

/// The class that a parameter is for, going by its type or its name.
std::string Sampler::class_for(const std::string& own, const Routine::Parameter& parameter) const {
    const Strings words = telling_words(parameter.name);
    for (const Type& type : code_.types) {
        const bool is_named = parameter.type.empty() && !words.empty() && type.name != own &&
                              stem(words.back()) == stem(variable_for(type.name));
        if (is_named || partial_match(parameter.type, "\\b" + RE2::QuoteMeta(type.name) + "\\b")) {
            const auto heir = std::ranges::find_if(
                code_.types, [&](const Type& other) { return is_among(type.name, other.parents); });
            return heir == code_.types.end() || type.name == own ? type.name : heir->name;
        }
    }
    return parameter.type.empty() &&
                   text::holds_one_of(replace_all(parameter.name, "_", " "), "object_names")
               ? own
               : "";
}

/// A plain value that the main program gives this parameter.
std::optional<Value> Sampler::example(const Routine& routine, std::size_t place,
                                      std::size_t turn) const {
    const auto calls = code_.examples.find(routine.is_constructor ? routine.owner : routine.name);
    if (calls == code_.examples.end()) {
        return std::nullopt;
    }
    const Strings& call = calls->second[turn % calls->second.size()];
    const std::string text = place < call.size() ? call[place] : "";
    if (const auto number = parse_number(text)) {
        return number_argument(*number, "").value;
    }
    if (is_among(lower(text), {"true", "false"})) {
        return Value{Kind::boolean, lower(text) == "true" ? "1" : "0"};
    }
    return text.size() > 1 && contains("\"'", text.substr(0, 1))
               ? std::optional(Value{Kind::string, text.substr(1, text.size() - 2)})
               : std::nullopt;
}

Argument Sampler::object(const std::string& type, std::size_t turn, bool is_an_item) const {
    const Routine* maker = code_.routine_of(type, "");
    return {.type = type,
            .parts = maker == nullptr ? Arguments{} : samples(type, *maker, turn, is_an_item)};
}

Argument Sampler::sample(const std::string& own, const Routine& routine, std::size_t place,
                         std::size_t turn, bool is_an_item) const {
    using syntax::ValueType;
    const Routine::Parameter& parameter = routine.parameters[place];
    const std::size_t guess = guesses_.contains(&routine) ? guesses_.at(&routine) : 0;
    const std::optional<Value> shown = example(routine, place, turn);
    if (shown && guess == 1) {
        return {*shown};
    }
    const Strings words = telling_words(parameter.name);
    const std::string last = words.empty() ? "" : words.back();
    const bool is_guessed = parameter.holds == ValueType::unknown && !shown;
    const std::string type = shown ? "" : class_for(own, parameter);
    if (parameter.holds == ValueType::collection || contains(parameter.type, "[") ||
        (is_guessed && (type.empty() ? text::is_listed(last, "list_names")
                                     : last.ends_with('s') && last != variable_for(type)))) {
        Argument list{{Kind::list}};
        for (const double number : {14, 9, 102, 31}) {
            list.parts.push_back(type.empty()
                                     ? number_argument(number + 3 * static_cast<double>(turn), "")
                                     : object(type, list.parts.size(), true));
        }
        return list;
    }
    if (!type.empty() && !(routine.is_constructor && type == own)) {
        return object(type, turn + (type == own ? 1 : 0), type != own);
    }
    if (parameter.holds == ValueType::truth || (shown && shown->kind == Kind::boolean)) {
        return {{Kind::boolean, turn % 2 == 0 ? "1" : "0"}};
    }
    const bool may_be_text = text::is_listed(last, "text_names") && last != "key";
    if (parameter.holds == ValueType::text || (shown && shown->kind == Kind::string) ||
        (is_guessed && may_be_text != (guess == place + 2))) {
        if (code_.compared.contains(parameter.name) &&
            code_.compared.at(parameter.name).size() > 1) {
            const Strings& known = code_.compared.at(parameter.name);
            return {{Kind::string, known[turn % known.size()]}};
        }
        const bool is_first =
            place == 0 || (routine.owner.empty() && !routine.is_constructor && place == 1);
        const Strings& texts = text::word_list(is_first ? "sample_names" : "sample_words");
        return {{Kind::string, texts[(turn + (place > 1 ? place + 1 : 0)) % texts.size()]}};
    }
    const bool of_interest = std::ranges::any_of(code_.routines, [&](const Routine& other) {
        return other.owner == routine.owner && terms_of(other.name).contains("interest");
    });
    if (turn == 0 && (last == "rate" ? of_interest || words.size() > 1 : last == "interest") &&
        !is_among("hourly", words) && !own.empty()) {
        Argument rate = number_argument(code_.numbers.contains(100) ? 5 : 0.05, "");
        rate.is_a_rate = true;
        return rate;
    }
    // A key that is looked up is one that an item has.
    const bool is_a_key =
        !routine.is_constructor && std::ranges::any_of(code_.routines, [&](const Routine& other) {
            return other.is_constructor && other.owner != own && !other.parameters.empty() &&
                   other.parameters.front().name == parameter.name;
        });
    // What a subclass adds, such as armour, is small beside the rest.
    const Type* owner = code_.type_called(routine.owner);
    const Routine* parents = owner == nullptr || owner->parents.empty() || !routine.is_constructor
                                 ? nullptr
                                 : code_.routine_of(owner->parents.front(), "");
    double number = parents != nullptr && place >= parents->parameters.size()
                        ? 5 + static_cast<double>(turn + 4 * (place - parents->parameters.size()))
                        : plain_number(routine, place, turn, is_an_item || is_a_key);
    for (const std::string& entry : text::word_list("sample_numbers")) {
        if (!is_an_item && is_among(split(entry, ' ').front(), words)) {
            number = text::numbers_in(entry).front() + 2 * static_cast<double>(turn);
        }
    }
    return number_argument(number, "");
}

Arguments Sampler::samples(const std::string& own, const Routine& routine, std::size_t turn,
                           bool is_an_item) const {
    Arguments arguments;
    for (std::size_t place = 0; place < routine.parameters.size(); ++place) {
        arguments.push_back(sample(own, routine, place, turn, is_an_item));
        const auto is_number = [](const Argument& one) { return one.value.is_number(); };
        if (is_an_item && is_number(arguments.back()) && !guesses_.contains(&routine) &&
            std::ranges::count_if(arguments, is_number) > 1) {
            arguments.back() = number_argument(*parse_number(arguments.back().value.text) + 10, "");
        }
        arguments.back().name = routine.parameters[place].name;
    }
    return arguments;
}

bool Sampler::try_another(const Routine& routine) {
    std::size_t& guess = guesses_[&routine];
    guess = (guess + 1) % (routine.parameters.size() + 2);
    return guess > 0;
}

}  // namespace grader::authoring::proposing
