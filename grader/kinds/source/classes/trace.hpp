#pragma once

#include "grader/kinds/source/classes/model.hpp"

// What became of each call that a demonstration makes, seen in a copy that announces them.
namespace grader::check {

/// A call that the main program makes, outside the methods of the answer's objects.
struct Site {
    const SourceFile* file = nullptr;
    const syntax::Call* call = nullptr;
};

const std::vector<Site>& demonstration_sites(Answer& answer);

/// Whether a method changes its object, by itself or through others.
bool is_changer(Answer& answer, const Method& method);

struct SeenCall {
    const syntax::Call* call = nullptr;
    int changes = 0;       ///< How many times a method changed an object.
    bool caught = false;   ///< An exception was caught before the next such call.
    bool printed = false;  ///< Something was printed; after the exception, if one was caught.
    bool crashed = false;
};

struct Trace {
    std::vector<SeenCall> attempts;  ///< The calls of methods that change their object.
    bool is_whole = false;           ///< The program ran to its end, and all could be seen.
};

const Trace& trace_of(Answer& answer, const Setup& setup);

}  // namespace grader::check
