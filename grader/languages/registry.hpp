#pragma once

#include <string_view>
#include <vector>

#include "grader/languages/language.hpp"

namespace grader::languages {

const std::vector<const Language*>& all_languages();

/// By `Language::name` or a usual spelling ("c++", "C#"); null if there is none.
const Language* find_language(std::string_view name);

}  // namespace grader::languages
