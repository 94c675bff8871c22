#pragma once

#include <string>

#include "grader/store/record.hpp"

/// The JSON that some columns of marks.db hold. A key that is absent keeps its default, so that
/// later releases may add keys. Text that is not such JSON throws InputError.
namespace grader::store::codec {

std::string encode(const Scheme& scheme);
std::string encode(const ClassRules& rules);
std::string encode(const Coverage& coverage);
/// What has no column of its own in `students`. The criteria's faults are here too, since a class's
/// reports need them and read no evidence; so read the verdicts before decoding it.
std::string encode(const Entry& entry);
/// What has no column of its own in `verdicts`.
std::string encode(const std::vector<CriterionResult>& criteria);

void decode(const std::string& text, Scheme& scheme);
void decode(const std::string& text, ClassRules& rules);
void decode(const std::string& text, Coverage& coverage);
void decode(const std::string& text, Entry& entry);
void decode(const std::string& text, std::vector<CriterionResult>& criteria);

}  // namespace grader::store::codec
