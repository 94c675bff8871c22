#include "grader/kinds/scenario/steps.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"

namespace grader::check::scenario {
namespace {

/// What a step should give. Text is a string unless it reads as an expression.
Expression wanted_in(const yaml::Value& value, const Variables& variables) {
    static const RE2 plain_words(R"(^[\pL_])");
    if (value.is_list()) {
        Expression list{Expression::Kind::list};
        for (const yaml::Value& item : value.items()) {
            list.parts.push_back(wanted_in(item, variables));
        }
        return list;
    }
    if (value.is_map() || value.is_quoted()) {
        return {.value = read_values(value, {}).front()};
    }
    const std::string text = value.text("null");
    try {
        // Such as `Dune (1965)`, `Dr. Who` and `3/4`.
        static const RE2 prose(R"(^\pL+(?: \(|\. )|^\d+(?:[-/]\d+)+$)");
        if (!partial_match(text, prose)) {
            return parse_expression(text, variables);
        }
    } catch (const InputError& error) {
        if (!partial_match(text, plain_words)) {
            throw InputError(fmt::format("{}; if this is text, put it in quotes", error.what()));
        }
    }
    Expression any{Expression::Kind::each};
    for (const std::string& choice : split(text, '|')) {
        any.parts.push_back({.value = {languages::Value::Kind::string, std::string(trim(choice))}});
    }
    return any;
}

void read_result(Step& step, const yaml::Value& value, const Variables& variables) {
    static const std::map<std::string, Step::Wants> words{{"truthy", Step::Wants::truthy},
                                                          {"falsy", Step::Wants::falsy},
                                                          {"refused", Step::Wants::refused}};
    const std::string word = value.is_text() && !value.is_quoted() ? value.text() : "";
    if (word == "raises" || word == "throws") {
        step.effects.raises.emplace();
    } else if (words.contains(word)) {
        step.wants = words.at(word);
    } else {
        step.wants = Step::Wants::value;
        step.value = wanted_in(value, variables);
    }
}

void read_wants(Step& step, const yaml::Value& value, const Variables& variables) {
    if (!value.is_map()) {
        read_result(step, value, variables);
        return;
    }
    yaml::Fields fields(value);
    step.effects = Effects::read(fields);
    for (const auto* pieces : {&step.effects.prints, &step.effects.holds, &step.effects.shows}) {
        for (const Strings& piece : *pieces) {
            static const RE2 member(R"(^(\w+)\.\pL)");
            if (std::string name;
                partial_match(piece.front(), member, &name) && variables.contains(name)) {
                step.own_pieces[piece.front()] = parse_expression(piece.front(), variables);
            }
        }
    }
    step.is_a = fields.optional("is_a").text();
    step.typed = fields.optional("types").texts();
    if (const yaml::Value within = fields.optional("within")) {
        step.within = Tolerance::read(within);
    }
    if (const yaml::Value result = fields.optional("returns")) {
        read_result(step, result, variables);
    }
    if (const yaml::Value items = fields.optional("any_order")) {
        step.wants = Step::Wants::any_order;
        step.value = wanted_in(items, variables);
    }
}

Step read_step(const yaml::Value& item, Variables& variables, std::optional<Tolerance> within) {
    static const RE2 assignment(R"((?s)\s*(?:(?:var|let|const|auto)\s+)?([\pL\w.]+)\s*=([^=].*))");
    const std::vector<yaml::Value> entries =
        item.is_map() ? item.entries() : std::vector<yaml::Value>();
    if (!item.is_text() && entries.size() != 1) {
        throw InputError(
            "a step is one line, such as `box = Box(2)` or `box.size: 2`; start each with `-`");
    }
    std::string text = entries.empty() ? item.text() : entries.front().name();
    std::string place;
    full_match(std::string(text), assignment, &place, &text);
    Step step{.expression = parse_expression(text, variables), .within = within};
    if (contains(place, ".")) {
        step.place = parse_expression(place, variables);
        if (step.place->kind != Expression::Kind::read) {
            throw InputError("only a variable or a field can stand before `=`");
        }
    } else if (!place.empty()) {
        step.place = {Expression::Kind::variable, place};
    }
    if (!entries.empty()) {
        read_wants(step, entries.front(), variables);
    }
    if (step.place && step.place->kind == Expression::Kind::variable) {
        if (step.may_raise()) {
            throw InputError("a step that may be refused gives no value; leave out `" + place +
                             " =`");
        }
        variables[place] = step.expression.type;
    }
    return step;
}

/// A field that is only read or set is no member, so what is about one is about the constructor.
Strings members_meant(const yaml::Value& about, const Steps& steps) {
    Strings meant;
    for (const std::string& name : about.texts()) {
        bool is_used = false;
        for (const Step& step : steps) {
            for (const std::string& member : step.members()) {
                if (member == name || member == name + "." ||
                    member.ends_with("." + (name == "text_form" ? "str" : name))) {
                    meant.push_back(member);
                    is_used = true;
                }
            }
            if (!is_used && step.expression.kind == Expression::Kind::read &&
                step.expression.name == name) {
                meant.push_back(step.expression.parts.front().type + ".");
                is_used = true;
            }
        }
        if (!is_used) {
            about.fault(
                fmt::format("this scenario never uses `{}`; name one of its methods, a class for "
                            "its constructor, `str`, or a sign such as `==`",
                            name));
        }
    }
    return meant;
}

}  // namespace

Strings Step::members() const {
    Strings used;
    for (const Expression* part : parts_in_order(expression)) {
        used.push_back(part->member());
    }
    if (place && place->kind == Expression::Kind::read && checks()) {
        used.push_back(place->parts.front().type + ".set_" + place->name);
    }
    std::erase(used, "");
    return used;
}

Scenario read_steps(yaml::Fields& fields, const Scope& scope) {
    const yaml::Value list = fields.required("scenario");
    const std::optional<Tolerance> within = Tolerance::read(fields.optional("within"));
    const yaml::Value about = fields.optional("about");
    Scenario scenario{{Steps()},
                      scope.setup,
                      {},
                      fields.optional("match").one_of({"forgiving", "exact"}) == "exact"};
    scenario.setup.arguments.clear();
    Variables variables;
    for (const yaml::Value& item : list.items()) {
        try {
            const Step step = read_step(item, variables, within);
            scenario.forms = with_each(scenario.forms, each_form(step.expression),
                                       [&](Steps& steps, const Expression& form) {
                                           steps.emplace_back(step).expression = form;
                                       });
        } catch (const InputError& error) {
            // Later steps would only repeat it, as unknown variables.
            item.fault(error.what());
            return scenario;
        }
    }
    if (std::ranges::none_of(scenario.forms.front(), &Step::checks)) {
        list.fault(
            "this scenario checks nothing; add a step such as `box.size: 2`, with a space after "
            "the colon");
    }
    scenario.about = members_meant(about, scenario.forms.front());
    return scenario;
}

}  // namespace grader::check::scenario
