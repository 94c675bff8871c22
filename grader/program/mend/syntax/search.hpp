#pragma once

#include <functional>
#include <optional>

#include "grader/program/mend/mend.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::mend {

constexpr std::size_t largest_mended_file = 64'000;

using Builder = std::function<languages::Build(const languages::Sources&)>;

/// Mends the line at which the compiler stops, again and again, until the program builds. Fills in
/// `sources`, `build` and `mends`, or gives nothing if it never does.
std::optional<Mended> mend_syntax(const Builder& builder, syntax::Grammar grammar, Mended faulty);

}  // namespace grader::mend
