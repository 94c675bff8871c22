#pragma once

#include "grader/base/file.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::authoring {

enum class Hidden {
    keep,
    withhold,  ///< Only the title and the marks stay, and the verdict is `review`.
};

/// A rubric's folder that works anywhere. It holds only the files that its checks name: no
/// comments, sample answers or reference, whose answers are stored instead. Throws InputError if
/// a check needs the reference's source.
Files copy_without_reference(const rubric::Rubric& rubric, Hidden hidden);

}  // namespace grader::authoring
