#pragma once

#include "grader/languages/language.hpp"

namespace grader::languages {

const Language& c();
const Language& cpp();

}  // namespace grader::languages
