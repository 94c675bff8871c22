#pragma once

#include "grader/syntax/resolver.hpp"

// How like a rubric's name a student's name for a class, a method or a field is.
namespace grader::syntax {

/// | result     | for `get_balance`, or `add_interest`           |
/// |------------|------------------------------------------------|
/// | `spelling` | `balance`, `m_balance`, `GetBalence`           |
/// | `within`   | `accountBalance`, `bal`; `interest`            |
/// | `akin`     | `apply_interest`: they share a word of meaning |
Closeness member_closeness(std::string_view written, std::string_view wanted);

/// The best over a name and the other names that the rubric gives for it.
Closeness member_closeness(std::string_view written, const Strings& wanted);

/// Without the class's name, which some languages put before a private member's.
std::string_view as_written(std::string_view member);

}  // namespace grader::syntax
