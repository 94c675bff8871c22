#pragma once

#include <functional>

#include "grader/check/answer.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// Reads the top-level key `classes`, which gives other names for classes and their members.
void read_classes(const yaml::Value& value, Context& context);

/// The rubric's name, and then the others that it gives for it.
Strings names_of_class(const Context& context, const std::string& name);

/// The same for a member. Those given under any class count, since members are inherited.
Strings names_of_member(const Context& context, const std::string& name);

/// A part of the context, from a kind of evidence that can tell a class or a member by what it
/// does.
struct SeenInScenarios {
    /// The program's name for the rubric's class, or for its `member` if one is given. Nothing if
    /// it was not found. A class or a field that has that very name may give nothing too.
    std::function<std::optional<std::string>(Answer&, const std::string& type,
                                             const std::string& member)>
        find;
    /// The rubric's names for all the members that its scenarios use.
    std::function<Strings(const Context&)> members;
    /// Whether a method, or a class's constructor, turns down all that it should; with no name,
    /// whether they all do. Nothing if no scenario asks that of it.
    std::function<std::optional<bool>(Answer&, const std::string& name)> refuses;
};

/// The name of what the rubric's scenarios took for a class or a member; empty if none.
std::string by_behaviour(Answer& answer, const std::string& type, const std::string& member);

/// Whether the scenarios took a method of the program's for something other than `wanted`.
bool serves_another(Answer& answer, const std::string& written, const std::string& wanted);

}  // namespace grader::check
