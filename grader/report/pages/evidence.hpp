#pragma once

#include <string>
#include <string_view>

#include "grader/result/evidence.hpp"

namespace grader::report {

/// Text as HTML, with what stands between backticks set as code.
std::string draw_prose(std::string_view text);

/// Every part of the evidence that is not empty. `source_link` is where its line is listed.
std::string draw_evidence(const Evidence& evidence, std::string_view source_link = "");

}  // namespace grader::report
