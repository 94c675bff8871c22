#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& python();

}  // namespace grader::languages
