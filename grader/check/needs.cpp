#include "grader/check/needs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/combine.hpp"

namespace grader::check {
namespace {

constexpr std::string_view held_notice = "But that may only follow from";

/// Work that was not written, or not built, cannot have been hidden by another's fault.
bool shows_no_work(const Finding& finding) {
    return finding.is_no() && std::ranges::any_of(finding.faults, [](const Fault& fault) {
               return fault.kind == Fault::Kind::absent || fault.kind == Fault::Kind::build;
           });
}

/// The same thing was not shown, in answer to the same line.
bool is_missed_again(const Fault& fault, const Findings& needed) {
    return fault.example.starts_with(not_shown_prefix) &&
           std::ranges::any_of(needed, [&](const Finding& earlier) {
               return earlier.is_no() && std::ranges::count(earlier.faults, fault) > 0;
           });
}

}  // namespace

CheckPointer with_needs(CheckPointer check, const yaml::Value& needs, const Context& context) {
    const auto* earlier = context.part<EarlierCriteria>();
    const Strings ids = earlier != nullptr ? earlier->ids : Strings();
    std::map<std::size_t, std::string> needed;
    for (const yaml::Value& item : needs.items()) {
        const auto found = std::ranges::find(ids, item.text());
        if (found == ids.end()) {
            const auto meant = nearest(item.text(), ids);
            item.fault(fmt::format(
                "no criterion above this one has the id `{}`; {}", item.text(),
                meant ? "did you mean `" + *meant + "`?" : "put the one that is needed first"));
        }
        needed[static_cast<std::size_t>(found - ids.begin())] = item.text();
    }
    return check_from([check = std::move(check), needed](Answer& answer) {
        Finding finding = check->judge(answer);
        const Findings& before = answer.ledger.findings;
        Strings missed;
        Findings causes;
        // A wrong result is work that is there, whatever else is missing.
        const bool is_written = finding.is_no() && finding.faults[0].kind == Fault::Kind::wrong;
        for (const auto& [index, id] : needed) {
            if (index < before.size() && shows_no_work(before[index]) && !is_written) {
                return finding;
            }
            if (index < before.size() && (!before[index].is_yes() || before[index].is_forgiven())) {
                missed.push_back(id);
                causes.push_back(before[index]);
            }
        }
        if (!finding.is_no() || shows_no_work(finding) || missed.empty()) {
            return finding;
        }
        if (std::ranges::all_of(finding.faults,
                                [&](auto& fault) { return is_missed_again(fault, causes); })) {
            return as_forgiven(finding);
        }
        return held_back(finding, in_words(missed, "or"));
    });
}

Finding as_forgiven(const Finding& loss) {
    Finding forgiven =
        Finding::yes({.message = std::string(forgiven_notice) + " " + loss.evidence.message,
                      .repairs = loss.evidence.repairs});
    forgiven.faults = loss.faults;
    return forgiven;
}

Finding held_back(const Finding& loss, const std::string& cause) {
    return loss.in_doubt(fmt::format("{} {}, so your teacher will look.", held_notice, cause));
}

bool is_held_back(const Finding& finding) {
    return finding.is_unsure() && contains(finding.evidence.message, held_notice);
}

Finding as_its_own_fault(const Finding& held) {
    Evidence evidence = held.evidence;
    evidence.message =
        std::string(trim(evidence.message.substr(0, evidence.message.rfind(held_notice))));
    evidence.doubt = Unsure::unclear;
    return Finding::no(Proof::run(Driven::as_meant), std::move(evidence), held.faults.front());
}

}  // namespace grader::check
