#pragma once

#include <string_view>
#include <vector>

#include "grader/languages/language.hpp"

namespace grader::languages {

const std::vector<const Language*>& all_languages();

/// By `Language::name` or a usual spelling; null if there is none.
const Language* find_language(std::string_view name);

/// The one that a new rubric starts in, and that a rubric which names none is tried in.
const Language& default_language();

}  // namespace grader::languages
