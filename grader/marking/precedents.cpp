#include "grader/marking/precedents.hpp"

#include <algorithm>
#include <cmath>

#include "grader/rubric/precedents.hpp"

namespace grader::marking {
namespace {

void give_as_decided(const rubric::Precedent& precedent, double marks, CriterionResult& result) {
    result.verdict = precedent.share == 1   ? Verdict::earned
                     : precedent.share == 0 ? Verdict::lost
                                            : Verdict::partial;
    result.earned = std::round(marks * precedent.share * 1e6) / 1e6;
    result.evidence.message =
        precedent.said.empty()
            ? "Your teacher gave this mark to this very program."
            : "Your teacher gave this mark to a program that said the same as this one.";
    result.evidence.doubt = Unsure::decided;
    result.evidence.unknowns.clear();
    result.faults.assign(result.verdict == Verdict::earned ? 0 : 1, Fault{});
    result.same_fault_as.clear();
}

}  // namespace

void follow_precedents(const rubric::Rubric& rubric, const Files& files, StudentResult& result) {
    const auto& kept = rubric.context.part<rubric::Precedents>()->by_criterion;
    for (std::size_t index = 0; index < result.criteria.size(); ++index) {
        CriterionResult& criterion = result.criteria[index];
        const auto decided = kept.find(criterion.id);
        if (criterion.verdict != Verdict::review || decided == kept.end()) {
            continue;
        }
        const auto about =
            rubric::Precedent::about(criterion.evidence.unknowns, files, result.main_file);
        const auto found = std::find_if(decided->second.rbegin(), decided->second.rend(),
                                        [&](auto& one) { return one.is_about_the_same_as(about); });
        if (found == decided->second.rend()) {
            continue;
        }
        give_as_decided(*found, rubric.criteria[index].about.marks, criterion);
        for (CriterionResult& other : result.criteria) {
            if (other.same_fault_as == criterion.id) {
                other.same_fault_as.clear();
            }
        }
    }
}

}  // namespace grader::marking
