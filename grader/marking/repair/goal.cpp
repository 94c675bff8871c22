#include "grader/marking/repair/goal.hpp"

#include <algorithm>
#include <numeric>

namespace grader::marking {

double Merit::value() const {
    if (!weights.empty()) {
        return std::inner_product(parts.begin(), parts.end(), weights.begin(), 0.0) /
               std::reduce(weights.begin(), weights.end());
    }
    return std::reduce(parts.begin(), parts.end()) / static_cast<double>(parts.size());
}

bool Merit::is_full() const {
    return std::ranges::all_of(parts, [](double part) { return part == 1; });
}

}  // namespace grader::marking
