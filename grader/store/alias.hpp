#pragma once

#include <string>

namespace grader::store {

/// What anonymous marking calls a student, such as "anon-3f09c1d27e". It differs between
/// assignments, and is the same on every machine, so that shards agree.
std::string alias_of(const std::string& rubric_id, const std::string& student_id);

}  // namespace grader::store
