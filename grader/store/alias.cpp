#include "grader/store/alias.hpp"

#include "grader/base/hash.hpp"

namespace grader::store {

std::string alias_of(const std::string& rubric_id, const std::string& student_id) {
    return "anon-" + fingerprint(rubric_id + "\n" + student_id).substr(0, 10);
}

}  // namespace grader::store
