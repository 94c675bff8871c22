#pragma once

#include "grader/kinds/scenario/choices.hpp"

namespace grader::check::scenario {

/// What is known of how a scenario's arguments may go to a member's parameters.
struct Parameters {
    Strings written;  ///< The names of as many as are to be given.
    Strings wanted;   ///< One for each argument; empty where the rubric does not say.
    Values arguments;
    Values own;  ///< What the program's own code gives each, where that is a plain value.
    bool is_constructor = false;
};

/// `option` with each order that is worth a run, the likeliest first. None goes against the names,
/// so a program that mixes up two parameters is not taken for one that orders them otherwise.
Options in_each_order(const Option& option, Parameters parameters);

}  // namespace grader::check::scenario
