#include "grader/marking/repair/goal.hpp"

#include <algorithm>
#include <numeric>

#include "grader/base/error.hpp"
#include "grader/program/turn_count.hpp"

namespace grader::marking {

check::Answer Bench::copy(program::Variant variant) const {
    check::Answer made(rubric.context, std::move(variant));
    made.ledger.corrected = answer.ledger.corrected;
    return made;
}

check::Finding Bench::judge(std::size_t criterion, check::Answer& copy) {
    constexpr double cost_of_a_turn = 2;
    // Most kinds of check read the code, too.
    const auto size = static_cast<double>(copy.sources().main().content.size());
    effort.spend(rubric.criteria[criterion].is_batch ? 0.2 : 0.2 + size / 1000);
    const program::TurnCount count(copy.sandbox());
    try {
        check::Finding finding = rubric.criteria[criterion].check->judge(copy);
        effort.spend(cost_of_a_turn * static_cast<double>(count.turns()));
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
