#include "grader/kinds/conversation/judge/keys.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/kinds/conversation/judge/reading.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/program/code.hpp"

namespace grader::check::conversation {
namespace {

Quantity read_quantity(const yaml::Value& entry, const Strings& names, const Context& context) {
    const auto label_from = [&](const yaml::Value& labelled) {
        const Strings wordings = labelled.texts();
        if (std::ranges::any_of(wordings, [](auto& one) { return label_words(one).empty(); })) {
            labelled.fault("each label needs a word, such as `total`");
        }
        return Label(entry.name(), wordings, facts_of(context).vocabulary);
    };
    if (!entry.is_map()) {
        return {label_from(entry)};
    }
    yaml::Fields fields(entry);
    Quantity quantity{
        label_from(fields.optional("labelled")), {}, Tolerance::read(fields.optional("within"))};
    if (const yaml::Value formula = fields.optional("is")) {
        quantity.formula = Formula(formula, names);
    }
    return quantity;
}

}  // namespace

void read_quantities(const yaml::Value& map, Context& context) {
    Strings names;
    std::ranges::transform(inputs_of(context), std::back_inserter(names), &Input::name);
    Quantities quantities;
    for (const yaml::Value& entry : map.entries()) {
        quantities.push_back(read_quantity(entry, names, context));
        if (is_among(entry.name(), names)) {
            entry.fault("`" + entry.name() + "` is also an input; give the value another name, " +
                        "and its words under `labelled`");
        }
        names.push_back(entry.name());
    }
    context.keep(std::make_shared<const Quantities>(std::move(quantities)));
}

const Quantities& quantities_of(const Context& context) {
    static const Quantities none;
    const auto* quantities = context.part<Quantities>();
    return quantities != nullptr ? *quantities : none;
}

const Contents& code_of(Answer& answer) {
    return answer.shared<Contents>("code", [&] {
        const auto ending = [](const std::string& path) {
            return path.substr(path.rfind('.') + 1);
        };
        Contents code;
        for (const File& file : answer.sources().files) {
            if (!is_utf8(file.content) || contains(file.content, std::string(1, '\0'))) {
                if (file.path == answer.sources().main_file) {
                    return Contents{};
                }
            } else if (ending(file.path) == ending(answer.sources().main_file)) {
                code.add(program::without_comments(answer.language(), file.content));
            } else {
                code.add(file.content);
            }
        }
        return code;
    });
}

bool gives_a_value(const Plan& plan) {
    return std::ranges::any_of(plan.steps.back(), [](auto& one) { return !one.second.empty(); });
}

Strings output_keys() {
    return {"shows",  "never_shows", "works_out", "rows",      "in_order",
            "masked", "decimals",    "says",      "never_says"};
}

Checks read_output(yaml::Fields& fields, const Scope& scope, const Plan& plan) {
    Checks checks = read_message_checks(fields, scope, plan);
    std::ranges::move(read_value_checks(fields, scope, plan), std::back_inserter(checks));
    return checks;
}

}  // namespace grader::check::conversation
