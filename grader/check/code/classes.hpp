#pragma once

#include "grader/check/context.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// Reads the top-level key `classes`, which gives other names for classes and their members.
void read_classes(const yaml::Value& value, Context& context);

/// The rubric's name, and then the others that it gives for it.
Strings names_of_class(const Context& context, const std::string& name);

/// The same for a member. Those given under any class count, since members are inherited.
Strings names_of_member(const Context& context, const std::string& name);

}  // namespace grader::check
