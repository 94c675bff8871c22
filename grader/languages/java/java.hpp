#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& java();

}  // namespace grader::languages
