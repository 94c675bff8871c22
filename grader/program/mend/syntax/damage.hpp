#pragma once

#include <string>
#include <unordered_map>

#include "grader/program/mend/syntax/mask.hpp"

namespace grader::mend {

/// Says how broken a file looks, without a build, so that only likely mends reach the compiler.
class DamageMeter {
public:
    explicit DamageMeter(Grammar grammar) : grammar_(grammar) {}

    /// 0 if nothing looks wrong.
    int measure(const std::string& text);

private:
    int measure_python(const std::string& mask);
    bool parses_alone(const std::string& statement);

    Grammar grammar_;
    std::unordered_map<std::string, bool> statements_;
};

}  // namespace grader::mend
