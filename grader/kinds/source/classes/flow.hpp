#pragma once

#include <functional>

#include "grader/kinds/source/classes/sites.hpp"

// Where a value goes in the main program, by reading: through variables, lists, loops and
// functions.
namespace grader::check {

struct Sum {
    bool is_made = false;
    bool is_shown = false;
    syntax::Node restart;  ///< What gives the total its first value again, inside its loop.
};

class Flow {
public:
    using Place = std::function<bool(const SourceFile&, const syntax::Node&)>;

    /// Only printing that `counts` is of any use.
    explicit Flow(Answer& answer, Place counts = {})
        : answer_(answer), counts_(std::move(counts)) {}

    /// Whether it is printed or chooses what is, or the method that gives it prints.
    bool shows_result(const SourceFile& file, const syntax::Node& result) const;
    /// Whether it or a value from it is printed, or it is asked to show itself.
    bool shows_object(const SourceFile& file, const syntax::Node& object) const;
    /// What becomes of the total that it is added to.
    Sum sum_of(const SourceFile& file, const syntax::Node& result) const;

private:
    /// Is asked of each expression that holds the value, and the part of it that does. Nothing
    /// lets the search go on from there.
    using Test = std::function<std::optional<bool>(const SourceFile&, const syntax::Node& whole,
                                                   const syntax::Node& part)>;

    bool reaches(const SourceFile& file, const syntax::Node& value, const Test& test) const;
    bool prints(const SourceFile& file, const syntax::Node& node) const;

    Answer& answer_;
    Place counts_;
};

/// Whether the main program has a loop that takes one item after another from these variables.
bool goes_through(Answer& answer, const Strings& variables);

}  // namespace grader::check
