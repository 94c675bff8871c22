#pragma once

#include "grader/program/chance/dialect.hpp"
#include "grader/program/chance/flow.hpp"

namespace grader::chance {

/// The code that gives a drawn value as its author thinks of it: all of `rand() % 6 + 1`, or the
/// `words[i]` that follows `i = randrange(5)`.
struct Site {
    std::size_t file = 0;
    syntax::Node node;
    std::size_t end = 0;  ///< Of its text, which may go on past the node.
    std::string value;    ///< That text; for `n++`, it is `n + 1`.
    std::string target;   ///< For `n++` and `n += 1`: the `n`.
    std::string sample;   ///< Code that draws afresh there and changes nothing, if there is any.
    syntax::Node draw;    ///< The library's call, if one was found.
    bool is_item = false;
    bool is_reused = false;  ///< It gives an item that was drawn earlier, perhaps many times.
};

/// Each draw in code that can run. With `items`, a drawn index gives way to what it picks.
std::vector<Site> find_draws(const Outlines& files, const Dialect& dialect, bool items);

/// Whether it is one of the library's calls that a pattern of a Dialect lists.
bool is_call_of(const syntax::Call& call, const std::string& pattern);

/// Whether the code can run.
bool can_run(const syntax::Outline& file, const syntax::Node& node);

/// How many places give a variable of this name a value, or change it.
long times_set(const syntax::Outline& file, std::string_view name);

}  // namespace grader::chance
