#pragma once

#include "grader/base/text.hpp"

namespace grader::intake {

/// A name's words, without letter case, accents or punctuation.
Strings name_words(std::string_view name);

}  // namespace grader::intake
