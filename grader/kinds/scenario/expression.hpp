#pragma once

#include <map>

#include "grader/kinds/call/pattern.hpp"

namespace grader::check::scenario {

/// Part of a step, in no language's terms: `account.withdraw(20)`.
struct Expression {
    enum class Kind {
        value,
        variable,
        list,
        each,      ///< `1|2`. In what a step should give, any of them will do.
        either,    ///< `either(5, 0.05)`: the one that the program means.
        type,      ///< A class, before one of its own members.
        making,    ///< The parts are its arguments.
        function,  ///< So are these.
        read,      ///< Of its one part.
        call,      ///< The first part is the object, and the rest are arguments.
        sign,      ///< `==`, `+`, `[]`, `str` or `len`, likewise.
    };
    Kind kind = Kind::value;
    std::string name;
    std::vector<Expression> parts;
    languages::Value value;
    /// The rubric's class of the object that it gives, if the scenario shows that.
    std::string type;

    /// "Account.deposit", or "Account." for a constructor. Empty if it names no member.
    std::string member() const;
};

/// A scenario's variables so far, each with its class if that is known.
using Variables = std::map<std::string, std::string>;

/// Throws InputError, with the cure, if it is malformed.
Expression parse_expression(std::string_view text, const Variables& variables);

/// An expression and all its parts, in the order in which they are worked out.
std::vector<const Expression*> parts_in_order(const Expression& expression);

/// One copy for each way of choosing among its `|`s.
std::vector<Expression> each_form(const Expression& expression);

}  // namespace grader::check::scenario
