#pragma once

#include <string>

#include "grader/languages/registry.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::test {

inline syntax::Tree tree_in(const std::string& language, std::string code) {
    return {*languages::find_language(language)->syntax(), std::move(code)};
}

}  // namespace grader::test
