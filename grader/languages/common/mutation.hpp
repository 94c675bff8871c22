#pragma once

#include <optional>
#include <string>

#include "grader/syntax/tree.hpp"

namespace grader::languages {

/// One small fault to put into a program.
struct Mutation {
    syntax::Edit edit;
    std::string description;
};

/// "`<` changed to `<=`". `code` lies within `text`.
Mutation changing(std::string_view text, std::string_view code, const std::string& replacement);

/// "`total += 1` dropped", by its first line and after `what`. The replacement does nothing.
Mutation dropping(std::string_view text, std::string_view code, const std::string& replacement,
                  std::string_view what = "");

/// One more than a decimal literal, and a real number if that is one.
std::optional<std::string> next_number(std::string_view literal);

}  // namespace grader::languages
