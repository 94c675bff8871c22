#pragma once

#include <functional>
#include <map>
#include <set>

#include "grader/yaml/value.hpp"

namespace grader::check {

/// How a value is worked out from inputs and earlier values: `10% * subtotal if people >= 6`.
class Formula {
public:
    struct Known {
        std::map<std::string, double> numbers;
        std::map<std::string, std::string> texts;  ///< In lower case.
    };
    using Sum = std::function<double(const Known&)>;

    /// A value may compare what was typed with a word. A game's condition has only numbers.
    enum class Use { value, condition };

    /// Notes a fault if it cannot be read, or uses any other name.
    Formula(const yaml::Value& value, const Strings& names, Use use = Use::value);

    /// Not a number, if it uses a value that is not known.
    double operator()(const Known& known) const { return sum_(known); }

    std::set<double> constants;        ///< But for 0, 1 and those of its conditions.
    std::set<std::string> names_used;  ///< As numbers.
    std::set<std::string> subtracted;  ///< Names that follow a minus.

private:
    Sum sum_ = [](const Known& /*known*/) { return 0.0; };
};

}  // namespace grader::check
