#include "grader/program/probe/instrument.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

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

nlohmann::json place_of(const Slot& slot, const std::string& self) {
    switch (slot.kind) {
    case Slot::Kind::plain:
        return nlohmann::json::array({slot.variable, nullptr});
    case Slot::Kind::field:
        return nlohmann::json::array({self, slot.variable});
    case Slot::Kind::member:
        return nlohmann::json::array({"", lower(slot.variable)});
    case Slot::Kind::element:
        return nlohmann::json::array({slot.variable, std::stoi(slot.key)});
    default:
        return nlohmann::json::array({slot.variable, slot.key});
    }
}

}  // namespace grader::probe
