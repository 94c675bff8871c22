#include "grader/marking/judging.hpp"

#include <fmt/core.h>

namespace grader::marking {
namespace {

Verdict verdict_of(const check::Finding& finding) {
    if (finding.is_yes()) {
        return Verdict::earned;
    }
    return finding.is_no() ? Verdict::lost : Verdict::review;
}

std::string cause_of(const check::Finding& finding) {
    const Evidence& evidence = finding.evidence;
    if (!finding.fault.empty()) {
        return finding.fault;
    }
    return fmt::format("{}\n{}\n{}", evidence.message, evidence.expected,
                       evidence.source ? evidence.source->number : 0);
}

}  // namespace

check::Finding judge(const rubric::Criterion& criterion, check::Answer& answer) {
    check::Finding attempted;
    if (criterion.attempted) {
        attempted = answer.shared<check::Finding>(
            "attempted " + criterion.section, [&] { return criterion.attempted->judge(answer); });
    }
    if (attempted.is_no()) {
        return attempted;
    }
    check::Finding finding = criterion.check->judge(answer);
    if (finding.is_no()) {
        answer.charged.merge(finding.once);
    }
    return attempted.is_unsure() && finding.is_yes() ? attempted : finding;
}

std::vector<CriterionResult> verdicts(const rubric::Rubric& rubric, Findings findings) {
    std::vector<CriterionResult> results;
    std::map<std::pair<Verdict, std::string>, std::string> first_with_cause;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Scheme::Criterion& about = rubric.criteria[index].about;
        check::Finding& finding = findings[index];
        CriterionResult result{about.id, verdict_of(finding), finding.is_yes() ? about.marks : 0};
        // A hidden criterion explains nothing to the student, and must reveal nothing.
        if (!finding.is_yes() && !about.hidden) {
            const auto [first, fresh] =
                first_with_cause.try_emplace({result.verdict, cause_of(finding)}, about.id);
            result.same_fault_as = fresh ? "" : first->second;
        }
        result.evidence = std::move(finding.evidence);
        results.push_back(std::move(result));
    }
    return results;
}

}  // namespace grader::marking
