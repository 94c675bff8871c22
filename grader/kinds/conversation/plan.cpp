#include "grader/kinds/conversation/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/check/setup.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

/// Lines to type.
Strings read_values(const yaml::Value& list) {
    Strings values = list.texts();
    if (std::ranges::any_of(values, [](const auto& value) { return contains(value, "\n"); })) {
        list.fault("a value is one line; give several as a list");
    }
    return values;
}

text::Choices read_choices(const yaml::Value& one_of) {
    text::Choices choices;
    if (one_of.is_map()) {
        for (const yaml::Value& entry : one_of.entries()) {
            choices.push_back({entry.name(), {entry.name()}});
            append(choices.back().spellings, entry.texts());
        }
    } else {
        for (const std::string& name : one_of.texts()) {
            choices.push_back({name, {name}});
        }
    }
    return choices;
}

Input read_input(const yaml::Value& entry) {
    yaml::Fields fields(entry);
    const yaml::Value asked = fields.optional("asked");
    const yaml::Value one_of = fields.optional("one_of");
    Input input{.name = entry.name(),
                .asked = asked ? asked.texts() : Strings{replace_all(entry.name(), "_", " ")},
                .usually = read_values(fields.optional("usually")),
                .choices = read_choices(one_of),
                .is_menu = one_of.is_map(),
                .is_optional = fields.optional("optional").flag()};
    if (asked &&
        std::ranges::any_of(input.asked, [](auto& one) { return text::reduce(one).empty(); })) {
        asked.fault("each entry of `asked` needs a word that the question would hold");
    }
    for (const std::string& measure : text::word_list("measures")) {
        if (const Strings pair = split(measure, ' '); is_among(pair.front(), input.asked)) {
            input.asked.push_back("how " + pair.back());
        }
    }
    return input;
}

Step read_step(const yaml::Value& map, const Context& context) {
    Step step;
    for (const yaml::Value& entry : map.entries()) {
        if (read_input_name(entry.name(), entry, context) != nullptr) {
            step[entry.name()] = read_values(entry);
        }
    }
    return step;
}

}  // namespace

bool Input::is_good(const std::string& value) const {
    return is_among(value, usually) || std::ranges::count(choices, value, &text::Choice::name) > 0;
}

const Inputs& inputs_of(const Context& context) {
    static const Inputs none;
    const auto* inputs = context.part<Inputs>();
    return inputs != nullptr ? *inputs : none;
}

const Input* read_input_name(const std::string& name, const yaml::Value& where,
                             const Context& context) {
    Strings names;
    for (const Input& input : inputs_of(context)) {
        if (input.name == name) {
            return &input;
        }
        names.push_back(input.name);
    }
    if (names.empty()) {
        where.fault("name `" + name + "` under the top-level `inputs` first");
    } else {
        where.fault_unknown("input", name, names);
    }
    return nullptr;
}

std::string Plan::key() const {
    std::string all = fmt::format("{}\n{}\n", fingerprint_of(setup), fmt::join(collect, "\t"));
    all += tries_the_range && !setup.chance.numbers.empty() ? "range\n" : "";
    all += is_one_game ? "one game\n" : "";
    for (const auto& [input, values] : last_try) {
        all += fmt::format("last {}\t{}\n", input, fmt::join(values, "\t"));
    }
    for (const Step& step : steps) {
        for (const auto& [input, values] : step) {
            all += fmt::format("{} {}\t{}\n", values.size(), input, fmt::join(values, "\t"));
        }
        all += '\n';
    }
    return fingerprint(after.empty() ? all : all + Plan{.steps = after}.key());
}

void read_inputs(const yaml::Value& map, Context& context) {
    Inputs inputs;
    for (const yaml::Value& entry : map.entries()) {
        inputs.push_back(read_input(entry));
    }
    context.keep(std::make_shared<const Inputs>(std::move(inputs)));
}

std::vector<Step> read_given(const yaml::Value& given, const Context& context) {
    std::vector<Step> steps;
    for (const yaml::Value& item : given.items()) {
        steps.push_back(read_step(item, context));
    }
    steps.resize(std::max<std::size_t>(steps.size(), 1));
    return steps;
}

Step read_last_try(const yaml::Value& value, const Plan& plan, const Context& context) {
    Step step = read_step(value, context);
    if (value && (step.size() != 1 || step.begin()->second.size() != 1 ||
                  !plan.steps.back().contains(step.begin()->first))) {
        value.fault(
            "`last_try` takes one value of an input that `given` lists, as in `{guess: 62}`");
    }
    return step;
}

}  // namespace grader::check::conversation
