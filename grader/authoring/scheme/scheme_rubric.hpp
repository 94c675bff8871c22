#pragma once

#include "grader/authoring/propose/propose.hpp"

namespace grader::authoring {

struct SchemeRubric {
    Files files;
    Strings notes;  ///< The scheme's, and any about its examples.
};

/// A rubric in which each line of the scheme waits for review. Its examples become checks that
/// carry no marks. So do those of `started`, the files of a rubric that was started in another
/// way, whose reference and data are kept. With a `proposer`, each line for which it has a
/// confident check gets that instead of review.
SchemeRubric rubric_from_scheme(const std::string& id, const MarkScheme& scheme, Files started = {},
                                const Proposer* proposer = nullptr, bool is_to_be_proposed = false);

}  // namespace grader::authoring
