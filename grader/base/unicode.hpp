#pragma once

#include <string>
#include <string_view>

namespace grader {

bool is_utf8(std::string_view bytes);

/// Valid UTF-8: each stray byte and each NUL becomes a replacement mark.
std::string valid_utf8(std::string_view bytes);

/// Valid UTF-8 that is safe to print on a terminal: control characters other than line ends and
/// tabs, and marks that reverse the direction of text, become visible symbols.
std::string printable(std::string_view bytes);

/// Compatibility forms and letter case folded away, for comparing text.
std::string fold_case(std::string_view bytes);

/// At most about `limit` bytes of valid text: the start and the end, with the gap marked.
std::string shorten(std::string_view text, std::size_t limit);

}  // namespace grader
