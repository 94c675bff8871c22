#include "grader/check/ledger.hpp"

#include <algorithm>

namespace grader::check {
namespace {

/// Results that no line of code has in common cannot be wrong through one mistake.
bool may_share_code(const Fault& one, const Fault& other) {
    return one.origins.empty() || other.origins.empty() ||
           std::ranges::any_of(one.origins,
                               [&](const auto& line) { return other.origins.contains(line); });
}

}  // namespace

Finding Ledger::under_once(const std::string& name, Finding finding) const {
    if (!finding.is_no()) {
        return finding;
    }
    const auto is_paid_for = [&](const Fault& fault) {
        return std::ranges::any_of(findings, [&](const Finding& earlier) {
            return earlier.is_no() && std::ranges::any_of(earlier.faults, [&](const Fault& paid) {
                       return paid.once.contains(name) && paid.is_same_as(fault) &&
                              may_share_code(paid, fault);
                   });
        });
    };
    for (Fault& fault : finding.faults) {
        fault.once.insert(name);
    }
    if (!finding.is_forgivable() || !std::ranges::all_of(finding.faults, is_paid_for)) {
        return finding;
    }
    Finding forgiven =
        Finding::yes({std::string(forgiven_notice) + " " + finding.evidence.message});
    forgiven.faults = std::move(finding.faults);
    return forgiven;
}

bool Ledger::charge(std::size_t index, Finding loss) {
    if (!findings.at(index).is_yes()) {
        return false;
    }
    findings[index] = std::move(loss);
    return true;
}

bool have_one_cause(const Finding& one, const Finding& other) {
    if (one.is_yes() || other.is_yes() || one.is_no() != other.is_no()) {
        return false;
    }
    // Each wrong result is worth showing with its own example.
    if (one.is_no() && one.faults.front().kind != Fault::Kind::wrong &&
        one.faults.front().is_same_as(other.faults.front())) {
        return true;
    }
    return one.evidence.message == other.evidence.message &&
           one.evidence.expected == other.evidence.expected &&
           one.evidence.source == other.evidence.source;
}

}  // namespace grader::check
