#include <fmt/format.h>

#include "grader/base/assets.hpp"
#include "grader/languages/python/python.hpp"
#include "grader/program/probe/instrument.hpp"

namespace grader::languages {
namespace {

using probe::Slot;

std::string python_string(std::string_view text) {
    std::string hex;
    for (const char byte : text) {
        hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    }
    return fmt::format("bytes.fromhex('{}').decode()", hex);
}

std::string python_slot(const Slot& slot) {
    switch (slot.kind) {
    case Slot::Kind::field:
        return fmt::format("('self', {})", python_string(slot.variable));
    case Slot::Kind::member:
        return fmt::format("('', {})", python_string(lower(slot.variable)));
    case Slot::Kind::element:
        return fmt::format("({}, {})", python_string(slot.variable), slot.key);
    case Slot::Kind::entry:
        return fmt::format("({}, {})", python_string(slot.variable), python_string(slot.key));
    default:
        return fmt::format("({}, None)", python_string(slot.variable));
    }
}

/// The program is left as it is, and traced as it runs.
class PythonProbe : public probe::Probe {
public:
    probe::Instrumented instrument(const Sources& sources, const syntax::Outline& outline,
                                   const probe::Plan& plan) const override {
        probe::Instrumented result{sources};
        Strings slots;
        for (const Slot& slot : plan.slots) {
            slots.push_back(python_slot(slot));
        }
        Strings calls;
        for (const syntax::Subprogram* subprogram : plan.subprograms) {
            const auto text = probe::call_text(*subprogram, outline, plan);
            if (text) {
                result.callable.push_back(subprogram->name);
            }
            calls.push_back(python_string(subprogram->name) + ": " +
                            python_string(text.value_or("")));
        }
        result.sources.helpers.push_back(
            {"grader_wrapper.py", std::string(asset("languages/python/assets/grader_probe.py"))});
        result.sources.helpers.push_back(
            {"grader_plan.txt", fmt::format("[{}], {{{}}}", join(slots, ", "), join(calls, ", "))});
        return result;
    }

    bool reads_members() const override { return true; }
};

}  // namespace

const probe::Probe& python_probe() {
    static const PythonProbe probe;
    return probe;
}

}  // namespace grader::languages
