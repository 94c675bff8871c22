#pragma once

#include "grader/kinds/source/classes/sites.hpp"

// What became of each call that a demonstration makes, seen in a copy that announces them.
namespace grader::check {

struct SeenCall {
    const syntax::Call* call = nullptr;
    int changes = 0;       ///< How many times a method changed an object.
    bool caught = false;   ///< An exception was caught before the next such call.
    bool printed = false;  ///< Something was printed; after the exception, if one was caught.
    bool crashed = false;
    bool complained = false;  ///< A constructor or a setter printed something under an `if`.
};

struct Trace {
    std::vector<SeenCall>
        attempts;  ///< The calls asked about, and those of methods that change their object.
    bool is_whole = false;  ///< The program ran to its end, and all could be seen.
};

const Trace& trace_of(Answer& answer, const Setup& setup, const std::vector<Site>& asked);

}  // namespace grader::check
