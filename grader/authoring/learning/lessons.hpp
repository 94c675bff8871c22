#pragma once

#include <optional>

#include "grader/authoring/editing/rubric_text.hpp"
#include "grader/result/unknown.hpp"
#include "grader/rubric/precedents.hpp"

/// Writes what a teacher has settled into a rubric's text. All throw InputError.
namespace grader::authoring {

/// What is worth keeping of the words, on one line: of a prompt or a label, no numbers or options.
std::string words_to_keep(const Unknown& unknown);

/// Adds the words to those that the rubric knows for `meant`. A prompt that is `meant` for nothing
/// becomes an optional input, at which `reply` is typed.
void learn_words(RubricText& rubric, const Unknown& unknown,
                 const std::optional<std::string>& reply = {});

/// It takes the place of an earlier decision about the same thing.
void keep_precedent(RubricText& rubric, const std::string& criterion,
                    const rubric::Precedent& precedent);

}  // namespace grader::authoring
