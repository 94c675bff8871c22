#include "grader/check/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/syntax/names.hpp"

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

Strings Ledger::enter(const Findings& losses, const Charges& charges) {
    constexpr std::size_t most_notes = 8;
    Strings notes;
    for (std::size_t index = 0; index < losses.size(); ++index) {
        const Finding& loss = corrected.emplace_back(losses[index]);
        const auto charge = charges.find(index);
        if (charge != charges.end() && findings.at(charge->second).is_yes()) {
            findings[charge->second] = loss;
            findings[charge->second].evidence.message += " The slip costs this mark only.";
        } else {
            notes.push_back(loss.evidence.message);
        }
    }
    if (notes.size() > most_notes) {
        notes.resize(most_notes);
        notes.push_back(fmt::format("In all, {} faults were mended or left out.", losses.size()));
    }
    return notes;
}

std::optional<Finding> Ledger::left_out(const std::string& function) const {
    const auto found = std::ranges::find_if(corrected, [&](const Finding& loss) {
        const Fault& fault = loss.faults.front();
        return fault.kind == Fault::Kind::build && syntax::same_name(fault.name, function);
    });
    return found == corrected.end() ? std::nullopt : std::optional(*found);
}

bool have_one_cause(const Finding& one, const Finding& other) {
    if (one.is_yes() || other.is_yes() || one.is_no() != other.is_no()) {
        return false;
    }
    const Fault& fault = one.faults.front();
    // Each wrong result is worth showing with its own example.
    return fault.is_same_as(other.faults.front()) &&
           fault.example == other.faults.front().example &&
           (fault.kind != Fault::Kind::wrong || !fault.example.empty());
}

}  // namespace grader::check
