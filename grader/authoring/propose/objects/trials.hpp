#pragma once

#include "grader/authoring/propose/session.hpp"
#include "grader/languages/call/value.hpp"

namespace grader::authoring::proposing {

/// An object's fields, by their plain names. An object in a list is there as a map of its own.
using Fields = std::map<std::string, languages::Value>;

/// One call of a function, a constructor or a method of the model answer, and what came of it.
struct Trial {
    /// Whether an argument names something that the object was given before.
    enum class Naming { nothing, known, unknown };

    const Routine* routine = nullptr;
    std::string type;    ///< Of the object; empty for a function.
    std::string object;  ///< Its variable.
    Strings setup;       ///< The steps of a scenario that lead up to the call.
    Strings sets;        ///< The fields that those give a value to.
    std::string call;
    std::vector<languages::Value> arguments;
    double cost = 0;  ///< How far it is from the plainest use.
    Naming naming = Naming::nothing;
    bool is_negative = false;  ///< An argument is.
    std::string sign;          ///< The operator that it stands for, if any; or `str`.

    /// The trials of one sweep differ in a single number: an argument, or else a field.
    std::size_t sweep = 0;
    std::string varied;
    double number = 0;
    bool varies_an_argument = false;

    bool raised = false;
    languages::Value result;
    Fields result_fields;
    std::string printed;
    Fields before;
    Fields after;
    Fields other_before;  ///< Of the object in the variable `other`, if there is one.
    Fields other_after;
    Fields queries;  ///< Beside a text: what the methods that it calls give, by call.
    Strings texts;   ///< All that it was given.
    Taken taken;

    bool changes() const { return before != after || other_before != other_after; }
    bool gives_text() const { return result.kind == languages::Value::Kind::string; }
    /// Equal for calls that go the same way.
    std::string path() const;
};

using Trials = std::vector<const Trial*>;

/// Calls everything with arguments of the right types, in enough states to take each branch, and
/// on both sides of each limit.
std::vector<Trial> try_routines(Session& session, const Code& code);

/// Makes `Box(2)`, and does `size = 5, grow(3), volume()` to it in turn. The first trial is of the
/// constructor. Throws InputError, with the cure.
std::vector<Trial> try_calls(Session& session, const Code& code, const std::string& making,
                             const std::string& calls);

}  // namespace grader::authoring::proposing
