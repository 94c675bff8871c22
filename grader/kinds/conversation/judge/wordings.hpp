#pragma once

#include "grader/check/context.hpp"
#include "grader/kinds/conversation/judge/messages.hpp"
#include "grader/yaml/value.hpp"

// The top-level `wordings`: what a teacher has accepted as saying a message. They settle doubts,
// and never cost a mark. `name` is the message as `says` names it.
namespace grader::check::conversation {

void read_accepted_wordings(const yaml::Value& map, Context& context);

/// What `says` found, but a yes if its only doubt is about an accepted wording.
Finding accepting_wordings(Finding said, const std::string& name, const Heard& heard,
                           const Context& context);

/// What `never_says` found, but a doubt if an accepted wording was heard.
Finding minding_wordings(Finding unsaid, const std::string& name, const Heard& heard,
                         const Context& context);

}  // namespace grader::check::conversation
