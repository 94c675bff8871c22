#include "grader/marking/repair/follow_through.hpp"

#include <algorithm>
#include <set>

#include "grader/check/needs.hpp"
#include "grader/marking/crashes.hpp"

namespace grader::marking {
namespace {

/// The faults that were charged kept the grader from telling, or else they did not.
void settle_doubts(Findings& findings, const Findings& repaired, const Findings& losses) {
    for (std::size_t place = 0; place < findings.size(); ++place) {
        check::Finding& finding = findings[place];
        if (finding.is_unsure() && repaired[place].is_yes()) {
            finding = repaired[place];
            finding.evidence.repairs = losses.front().evidence.repairs;
        } else if (check::is_held_back(finding) && repaired[place].is_no()) {
            finding = check::as_its_own_fault(finding);
        }
    }
}

}  // namespace

void follow_through(Bench& bench, const repair::Changes& made, const std::vector<Places>& needed,
                    Findings& findings) {
    check::Answer& answer = bench.answer;
    const auto is_new_work = [&](const repair::Change& change) {
        return repair::is_new_work(change, answer.variant().text(change.file));
    };
    repair::Changes cures = made;
    std::erase_if(cures, is_new_work);
    if (cures.empty()) {
        return;
    }
    check::Answer& copy = bench.repaired(cures);
    const Findings repaired = judge_every(bench.rubric, copy);
    check::Correction correction{copy.variant()};
    std::set<std::size_t> charged;
    for (std::size_t place = 0; place < findings.size(); ++place) {
        if (!repaired[place].is_yes() || needed[place].empty() ||
            std::ranges::any_of(needed[place],
                                [&](std::size_t change) { return is_new_work(made[change]); })) {
            continue;
        }
        const auto unpaid = std::ranges::find_if(
            needed[place], [&](std::size_t change) { return !charged.contains(change); });
        if (unpaid != needed[place].end()) {
            charged.insert(*unpaid);
            correction.charges[correction.losses.size()] = place;
            correction.losses.push_back(findings[place]);
        }
        findings[place] = as_forgiven(findings[place]);
    }
    if (!charged.empty()) {
        settle_doubts(findings, repaired, correction.losses);
    }
    answer.ledger.findings = findings;
    answer.enter(correction);
    findings = answer.ledger.findings;
}

}  // namespace grader::marking
