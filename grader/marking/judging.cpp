#include "grader/marking/judging.hpp"

namespace grader::marking {
namespace {

Verdict verdict_of(const check::Finding& finding) {
    if (finding.is_yes()) {
        return Verdict::earned;
    }
    return finding.is_no() ? Verdict::lost : Verdict::review;
}

check::Finding if_attempted(const rubric::Criterion& criterion, check::Answer& answer) {
    check::Finding attempted;
    if (criterion.attempted) {
        attempted = answer.shared<check::Finding>("attempted " + criterion.section, [&] {
            return criterion.attempted->judge(answer).named("attempted " + criterion.section);
        });
    }
    if (attempted.is_no()) {
        return attempted.as_obstacle();
    }
    check::Finding finding = criterion.check->judge(answer);
    return attempted.is_unsure() && finding.is_yes() ? attempted : finding;
}

}  // namespace

check::Finding judge(const rubric::Criterion& criterion, check::Answer& answer) {
    const std::size_t notes_before = answer.notes_made();
    check::Finding finding = if_attempted(criterion, answer);
    for (Fault& fault : finding.faults) {
        if (fault.once.empty()) {
            fault.origins.clear();  // Only `once` reads them, and a class's would fill the record.
        }
    }
    finding.notes = answer.notes(notes_before);
    return answer.ledger.findings.emplace_back(std::move(finding));
}

std::vector<CriterionResult> verdicts(const rubric::Rubric& rubric, const Findings& findings) {
    std::vector<CriterionResult> results;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Scheme::Criterion& about = rubric.criteria[index].about;
        const check::Finding& finding = findings[index];
        CriterionResult result{.id = about.id,
                               .verdict = verdict_of(finding),
                               .earned = finding.is_yes() ? about.marks : 0,
                               .evidence = finding.evidence,
                               .faults = finding.faults,
                               .notes = finding.notes};
        // A hidden criterion explains nothing to the student, and must reveal nothing.
        for (std::size_t earlier = 0; earlier < index && !about.hidden; ++earlier) {
            if (!rubric.criteria[earlier].about.hidden && results[earlier].same_fault_as.empty() &&
                check::have_one_cause(findings[earlier], finding)) {
                result.same_fault_as = results[earlier].id;
                break;
            }
        }
        results.push_back(std::move(result));
    }
    return results;
}

}  // namespace grader::marking
