#include "grader/program/probe/instrument.hpp"

#include <algorithm>

namespace grader::probe {

std::optional<std::string> call_text(const syntax::Subprogram& subprogram,
                                     const syntax::Outline& outline, const Plan& plan) {
    const auto slot_like = [&](std::string_view name) {
        return std::ranges::find_if(
            plan.slots, [&](const Slot& slot) { return syntax::same_name(name, slot.variable); });
    };
    const auto call_with = [&](const Strings& names) -> std::optional<std::string> {
        Strings arguments;
        for (const std::string& name : names) {
            if (slot_like(name) == plan.slots.end()) {
                return std::nullopt;
            }
            arguments.push_back(slot_like(name)->variable);
        }
        return subprogram.name + "(" + join(arguments, ", ") + ")";
    };
    Strings parameters;
    for (const syntax::Parameter& parameter : subprogram.parameters) {
        if (!parameter.optional) {
            parameters.push_back(parameter.name);
        }
    }
    auto text = call_with(parameters);
    for (const syntax::Call& call : outline.calls()) {
        if (!text && call.name == subprogram.name && call.arguments.size() == parameters.size()) {
            Strings given;
            for (const syntax::Node& argument : call.arguments) {
                given.emplace_back(argument.text());
            }
            text = call_with(given);
        }
    }
    return text;
}

}  // namespace grader::probe
