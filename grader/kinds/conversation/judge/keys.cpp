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
    if (const yaml::Value formula = fields.optional("is"); formula.is_map()) {
        for (const yaml::Value& band : formula.entries()) {
            quantity.bands.emplace_back(band.name(), Formula(band, names));
        }
    } else if (formula) {
        quantity.formula = Formula(formula, names);
        quantity.divides = !contains(formula.text(), " if ") &&
                           formula.text().find_first_of("/%") != std::string::npos;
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
    for (Quantity& one : quantities) {
        for (const Quantity& other : quantities) {
            one.label.yield_to(other.label);
        }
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

Focus focus_of(const Played& played, const Plan& plan) {
    const std::vector<Exchange>& exchanges = played.exchanges;
    const Step& step = plan.steps.back();
    Focus focus{.round = exchanges.size(), .is_given = std::ranges::any_of(step, [](auto& one) {
                                               return !one.second.empty();
                                           })};
    for (std::set<std::string> asked; focus.round > 0; --focus.round) {
        const Exchange& one = exchanges[focus.round - 1];
        if (one.step != exchanges.back().step || !asked.insert(one.input).second) {
            break;
        }
    }
    std::optional<std::size_t> first;
    std::map<std::string, std::size_t> typed;
    for (std::size_t at = 0; at < exchanges.size(); ++at) {
        const auto given = step.find(exchanges[at].input);
        if (exchanges[at].step + 1 == plan.steps.size() && given != step.end() &&
            typed[given->first] < given->second.size()) {
            ++typed[given->first];
            focus.last_given = at;
            first = first || at < focus.round ? first : at;
        }
    }
    focus.first_given = first.value_or(typed.empty() ? focus.round : focus.last_given);
    focus.is_cut_short =
        focus.is_given && (typed.empty() || std::ranges::any_of(typed, [&](auto& one) {
                               return one.second < step.at(one.first).size() &&
                                      !plan.last_try.contains(one.first);
                           }));
    return focus;
}

Strings output_keys() {
    return {"shows",  "never_shows", "works_out", "rows",       "in_order", "changes",
            "masked", "decimals",    "says",      "never_says", "exactly",  "times"};
}

Checks read_output(yaml::Fields& fields, const Scope& scope, const Plan& plan) {
    Checks checks = read_message_checks(fields, scope, plan);
    std::ranges::move(read_value_checks(fields, scope, plan), std::back_inserter(checks));
    return checks;
}

}  // namespace grader::check::conversation
