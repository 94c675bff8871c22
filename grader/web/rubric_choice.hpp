#pragma once

#include <string>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/web/classes.hpp"

namespace grader::web {

struct OfferedRubric {
    std::string path;
    std::string title;
    double total = 0;
    bool own = false;
};

/// The bundled rubrics, then the others that have marked one of these classes.
std::vector<OfferedRubric> offered_rubrics(Classes& classes);

/// The rubric that a form names or brings. One that it brings is checked, then copied beside the
/// classes, where marking again and playing an answer will need it. Empty if the form has none.
/// Throws InputError.
std::string chosen_rubric(const Request& request, const Classes& classes);

}  // namespace grader::web
