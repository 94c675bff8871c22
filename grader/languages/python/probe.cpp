#include <nlohmann/json.hpp>

#include "grader/base/assets.hpp"
#include "grader/languages/python/python.hpp"
#include "grader/program/probe/instrument.hpp"

namespace grader::languages {
namespace {

/// The program is left as it is, and traced as it runs.
class PythonProbe : public probe::Probe {
public:
    probe::Instrumented instrument(const Sources& sources, const syntax::Outline& outline,
                                   const probe::Plan& plan) const override {
        probe::Instrumented result{sources};
        nlohmann::json slots = nlohmann::json::array();
        for (const probe::Slot& slot : plan.slots) {
            slots.push_back(probe::place_of(slot, "self"));
        }
        nlohmann::json calls = nlohmann::json::object();
        for (const syntax::Subprogram* subprogram : plan.subprograms) {
            const auto text = probe::call_text(*subprogram, outline, plan);
            if (text) {
                result.callable.push_back(subprogram->name);
            }
            calls[subprogram->name] = text.value_or("");
        }
        result.sources.helpers.push_back(
            {"grader_wrapper.py", std::string(asset("languages/python/assets/grader_probe.py"))});
        result.sources.helpers.push_back(
            {"grader_plan.json", nlohmann::json::array({slots, calls}).dump()});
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
