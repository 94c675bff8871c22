#pragma once

#include <optional>
#include <string>

#include "grader/syntax/tree.hpp"

namespace grader::languages {

/// One small fault to put into a program.
struct Mutation {
    syntax::Edit edit;
    int line = 0;
    int column = 0;
    std::string description;
};

/// "`<` changed to `<=`"
std::string changed(std::string_view from, std::string_view to);

/// "`total += 1` dropped", by its first line.
std::string dropped(std::string_view code);

/// One more than a decimal literal, and a real number if that is one.
std::optional<std::string> next_number(std::string_view literal);

}  // namespace grader::languages
