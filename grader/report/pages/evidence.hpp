#pragma once

#include <string>
#include <string_view>

#include "grader/base/file.hpp"
#include "grader/result/evidence.hpp"

namespace grader::report {

/// Text as HTML, with what stands between backticks set as code.
std::string draw_prose(std::string_view text);

/// Every part of the evidence that is not empty. Its lines link to the listings of these files.
std::string draw_evidence(const Evidence& evidence, const Files& files = {});

}  // namespace grader::report
