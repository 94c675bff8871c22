#include "grader/kinds/game/rules/condition.hpp"

#include <algorithm>
#include <cmath>

#include "grader/check/formula.hpp"

namespace grader::check::game {

Condition::Condition(const yaml::Value& value, const Names& names) {
    Strings known;
    std::ranges::transform(names, std::back_inserter(known), &Names::value_type::first);
    const Formula formula(value, known, Formula::Use::condition);
    Names used;
    for (const std::string& name : formula.names_used) {
        used.insert(*names.find(name));
    }
    value_ = [formula, used](const State& state) {
        // A student's values may be anything.
        constexpr double most = 1e18;
        Formula::Known now;
        for (const auto& [name, meaning] : used) {
            now.numbers[name] = static_cast<double>(meaning(state));
        }
        const double result = formula(now);
        return std::isnan(result) ? 0 : std::lround(std::clamp(result, -most, most));
    };
}

}  // namespace grader::check::game
