#pragma once

#include <tuple>

#include "grader/check/context.hpp"
#include "grader/check/tolerance.hpp"
#include "grader/kinds/call/effects.hpp"
#include "grader/kinds/call/pattern.hpp"

namespace grader::check {

/// One call to make.
struct Case {
    Values arguments;
    Values globals;  ///< In the order of `Calls::globals`.
};

/// A function as a table calls it.
struct Signature {
    std::string name;
    std::size_t arguments = 0;
    std::size_t lists = 0;  ///< How many of those are lists.

    bool operator==(const Signature& other) const {
        return name == other.name && arguments == other.arguments;
    }
    bool operator<(const Signature& other) const {
        return std::tie(name, arguments) < std::tie(other.name, other.arguments);
    }
};

/// One line of a table: the calls that it stands for, and what each should give.
struct Row {
    enum class Wants {
        anything,
        value,
        reference,
        truthy,
        falsy,
        boolean,
        mixed,  ///< Of the calls together: they do not all give the same truth.
    };
    std::string written;  ///< The line's key in the rubric.
    std::string function;
    std::vector<Case> cases;  ///< Smallest first.
    Wants wants = Wants::value;
    Values values;  ///< Any of them will do.

    Effects effects;
    Values leaves;  ///< In its first list, or else its first argument. Any of them will do.

    bool is_watched() const { return !effects.empty() || !leaves.empty(); }
    Signature signature() const;
};

struct Calls {
    std::vector<Row> rows;
    Strings globals;
    std::optional<Tolerance> within;
};

double size_of(const Case& one);

/// The same for calls with the same values.
std::string key_of(const Case& one);

Calls read_calls(const yaml::Value& map, const Context& context);

/// The top-level key `calls:`, which holds `where`, `globals` and `within` for every table.
void read_call_settings(const yaml::Value& value, Context& context);

}  // namespace grader::check
