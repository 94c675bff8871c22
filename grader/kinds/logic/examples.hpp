#pragma once

#include <functional>

#include "grader/base/text.hpp"

namespace grader::check::logic {

/// One line of a comment, or of a text file that came with the program.
struct Remark {
    std::string file;
    int line = 0;
    std::string text;
    bool in_program = true;
};

/// A query that the student quotes, and what follows it.
struct Example {
    enum class Output { none, unclear, shown };

    Remark place;
    std::string query;      ///< Empty for a listing of output that no query introduces.
    bool prompted = false;  ///< It follows `?-`; else it only looks like a goal.
    bool loads = false;     ///< It loads the program, which then runs by itself.
    Output output = Output::none;
    Strings following;
};

/// Whether a line reads as one step of the program's output.
using IsStep = std::function<bool(const std::string&)>;

/// The queries quoted in these lines, and the listings of output that have no query.
std::vector<Example> examples_in(const std::vector<Remark>& lines, const IsStep& is_step);

}  // namespace grader::check::logic
