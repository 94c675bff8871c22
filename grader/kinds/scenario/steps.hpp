#pragma once

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/check/check.hpp"
#include "grader/kinds/call/effects.hpp"
#include "grader/kinds/scenario/expression.hpp"

namespace grader::check::scenario {

struct Step {
    enum class Wants { nothing, value, any_order, truthy, falsy, refused };

    Expression expression;
    std::optional<Expression> place;  ///< The variable or the field that is given its value.
    Wants wants = Wants::nothing;
    Expression value;
    Effects effects;
    std::map<std::string, Expression> own_pieces;  ///< Those such as `box.size`, by their text.
    std::string is_a;
    Strings typed;  ///< Lines for a method that asks for input.
    std::optional<Tolerance> within;

    /// Those that it uses, by `Expression::member`. `box.size = 4` uses `set_size` if it is
    /// checked.
    Strings members() const;
    bool may_raise() const { return wants == Wants::refused || effects.raises; }
    bool checks() const { return wants != Wants::nothing || !effects.empty() || !is_a.empty(); }
};

using Steps = std::vector<Step>;

struct Scenario {
    std::vector<Steps> forms;  ///< One for each way of choosing among its `|`s. Never empty.
    Setup setup;
    Strings about;          ///< The members that the rubric says it tests, by `Step::members`.
    bool is_exact = false;  ///< Text that is given back must match to the letter.
};

Scenario read_steps(yaml::Fields& fields, const Scope& scope);

/// Each whole with each choice put in it. Throws InputError if those are too many to run.
template <typename Whole, typename Choice, typename Put>
std::vector<Whole> with_each(const std::vector<Whole>& wholes, const std::vector<Choice>& choices,
                             Put put) {
    constexpr std::size_t most_forms = 36;
    if (wholes.size() * choices.size() > most_forms) {
        throw InputError(
            fmt::format("the `|`s and ranges of this scenario make more than {} runs; "
                        "use fewer, or share them among scenarios under `all`",
                        most_forms));
    }
    std::vector<Whole> all;
    for (const Whole& whole : wholes) {
        for (const Choice& choice : choices) {
            put(all.emplace_back(whole), choice);
        }
    }
    return all;
}

}  // namespace grader::check::scenario
