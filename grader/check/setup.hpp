#pragma once

#include "grader/check/context.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// `limits`, `files`, `args` and `chance`, on top of those that are inherited.
Setup read_setup(yaml::Fields& fields, Setup inherited);

/// Equal for setups whose runs can be shared.
std::string fingerprint_of(const Setup& setup);

/// Notes a fault unless `name` is a path that stays inside a program's folder.
void require_inner_path(const std::string& name, const yaml::Value& where);

/// A program of the rubric's own, such as a reference: one file or a folder. Its id is its path as
/// the rubric gives it.
Submission read_program(const yaml::Value& path);

}  // namespace grader::check
