#include "grader/marking/repair/goal.hpp"

#include <algorithm>
#include <numeric>

#include "grader/base/error.hpp"

namespace grader::marking {

check::Answer Bench::copy(program::Variant variant) const {
    check::Answer made(rubric.context, std::move(variant));
    made.ledger.corrected = answer.ledger.corrected;
    return made;
}

check::Finding Bench::judge(std::size_t criterion, check::Answer& copy) {
    effort.spend(0.2);
    try {
        check::Finding finding = rubric.criteria[criterion].check->judge(copy);
        if (!finding.is_yes() &&
            (finding.is_unsure() || finding.faults[0].kind == Fault::Kind::limit)) {
            const bool is_quick = finding.is_unsure() || finding.faults[0].name == "output";
            effort.spend(is_quick ? 10 : Effort::endless);
        }
        return finding;
    } catch (const GraderFault& fault) {
        effort.spend(Effort::endless);
        return check::Finding::cannot_tell({fault.what()});
    }
}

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
