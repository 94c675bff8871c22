#pragma once

#include "grader/check/check.hpp"

namespace grader::check {

/// `transcript:` a conversation as a worksheet prints it, with the typed words unmarked.
CheckPointer read_transcript(yaml::Fields& fields, const Scope& scope);

/// The same check, of text that has been read already.
CheckPointer transcript_check(std::string text, const Setup& setup);

}  // namespace grader::check
