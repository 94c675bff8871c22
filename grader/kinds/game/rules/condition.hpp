#pragma once

#include <functional>
#include <map>

#include "grader/yaml/value.hpp"

namespace grader::check::game {

/// The values of a game's variables, in the rubric's order.
using State = std::vector<long>;

/// A statement about a state, such as `credit >= 30 and not empty`. As in Python, a comparison is
/// 1 or 0, and may be added to others.
class Condition {
public:
    using Value = std::function<long(const State&)>;
    /// What each variable and each term stands for.
    using Names = std::map<std::string, Value>;

    /// True of every state.
    Condition() = default;
    explicit Condition(Value value) : value_(std::move(value)) {}
    /// Written as a `Formula` is. True of every state if `value` is absent.
    Condition(const yaml::Value& value, const Names& names);

    bool operator()(const State& state) const { return value_(state) != 0; }
    const Value& value() const { return value_; }

private:
    Value value_ = [](const State& /*state*/) { return 1L; };
};

}  // namespace grader::check::game
