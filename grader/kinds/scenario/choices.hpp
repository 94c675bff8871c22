#pragma once

#include <functional>

#include "grader/kinds/call/pattern.hpp"
#include "grader/syntax/resolver.hpp"

namespace grader::check::scenario {

/// One thing of the program's that a name in a scenario may stand for.
struct Option {
    std::string name;
    syntax::Closeness closeness = syntax::Closeness::exact;
    bool is_field = false;
    bool is_property = false;
    std::optional<std::string> owner;  ///< The class to ask, if not the object itself.
    /// For each parameter, the place of the scenario's argument. Later places are among `extra`.
    std::vector<std::size_t> order;
    Values extra;

    bool is_setter = false;
    bool is_text_form = false;
    bool is_negated = false;  ///< A truth value that the program keeps the other way round.

    bool is_named() const { return closeness >= syntax::Closeness::spelling; }
    bool is_guess() const { return closeness < syntax::Closeness::within; }
};

using Options = std::vector<Option>;

/// What is to be chosen: a class (with no `name`), or a member of one of the program's classes.
struct Question {
    enum class Kind { type, making, read, call, either };
    Kind kind = Kind::type;
    std::string type;
    std::string name;
    std::size_t arguments = 0;

    auto operator<=>(const Question&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A question that a run came to, and the option that it took.
struct Choice {
    Question question;
    Options options;
    std::size_t taken = 0;
    bool has_acted = false;     ///< It did something that not just any option would.
    bool is_confirmed = false;  ///< And a later check agreed.

    const Option& option() const { return options[taken]; }
};

/// The choices of one run, in order. The next run keeps all but the last.
using Trail = std::vector<Choice>;

/// The choices that hold for all of an answer's scenarios.
using Settled = std::map<Question, Option>;

}  // namespace grader::check::scenario
