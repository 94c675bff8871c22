#pragma once

#include "tests/kinds/call/tables.hpp"

namespace grader::test {

/// Each of these is a criterion of its own, with its steps between semicolons.
inline Strings scenarios(Strings all) {
    for (std::string& steps : all) {
        steps = "scenario:\n          - " + replace_all(steps, "; ", "\n          - ");
    }
    return all;
}

/// `changes` holds each piece of the text, and then what replaces it.
inline std::string changed(std::string text, const Strings& changes) {
    for (std::size_t index = 0; index < changes.size(); index += 2) {
        REQUIRE(contains(text, changes[index]));
        text = replace_all(text, changes[index], changes[index + 1]);
    }
    return text;
}

}  // namespace grader::test
