#pragma once

#include "grader/authoring/propose/session.hpp"
#include "grader/languages/call/value.hpp"

namespace grader::authoring::proposing {

/// An object's fields, by their plain names.
using Fields = std::map<std::string, languages::Value>;

/// One call of a function, a constructor or a method of the model answer, and what came of it.
struct Trial {
    const Routine* routine = nullptr;
    std::string type;    ///< Of the object; empty for a function.
    std::string object;  ///< Its variable.
    Strings setup;       ///< The steps of a scenario that lead up to the call.
    std::string call;
    std::vector<languages::Value> arguments;
    /// Every number in the setup and the call, and the same steps without them.
    std::vector<double> numbers;
    std::string shape;
    double cost = 0;          ///< How far it is from the plainest use.
    bool is_unknown = false;  ///< An argument names something that the object was never given.
    bool is_text_form = false;
    std::string sign;  ///< The operator that it stands for, if any.

    bool raised = false;
    languages::Value result;
    Fields result_fields;
    std::string printed;
    Fields before;
    Fields after;
    Fields other_before;  ///< Of the object in the variable `other`, if there is one.
    Fields other_after;
    Strings texts;  ///< All that it was given.
    Taken taken;

    bool changes() const { return before != after || other_before != other_after; }
};

/// Calls everything with arguments of the right types, in enough states to take each branch.
std::vector<Trial> try_routines(Session& session, const Code& code);

/// Makes `Box(2)`, and calls `grow(3), volume()` on it in turn. Throws InputError, with the cure.
std::vector<Trial> try_calls(Session& session, const Code& code, const std::string& making,
                             const std::string& calls);

/// As a scenario writes it.
std::string written(const languages::Value& value);

}  // namespace grader::authoring::proposing
