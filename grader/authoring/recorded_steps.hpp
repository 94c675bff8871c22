#pragma once

#include "grader/authoring/recording.hpp"

namespace grader::authoring {

/// The `dialogue:` and `writes:` keys of a criterion. They check the results and not the wording,
/// which students choose for themselves, unless `prompts` is set: then every line is expected.
std::string dialogue_keys(const Recording& recording, bool prompts);

}  // namespace grader::authoring
