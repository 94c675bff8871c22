#pragma once

#include <string>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/web/shelf.hpp"

namespace grader::web {

struct OfferedRubric {
    std::string path;
    std::string title;
    double total = 0;
    bool own = false;
};

/// The bundled rubrics, then the others that have marked classes on the shelf.
std::vector<OfferedRubric> offered_rubrics(Shelf& shelf);

/// The rubric that a form names or brings. One that it brings is checked, then kept on the shelf,
/// where marking again and playing an answer will need it. Empty if the form has none.
/// Throws InputError.
std::string chosen_rubric(const Request& request, const Shelf& shelf);

}  // namespace grader::web
