#include "grader/kinds/combine/slips.hpp"

#include "grader/check/combine.hpp"

namespace grader::check {

std::string slip_of_crash(const Finding& mishap) {
    return mishap.is_forgivable() ? "crash" : Finding::unforgivable;
}

CheckPointer with_typed_faults(CheckPointer check) {
    return check_from([check = std::move(check)](Answer& answer) {
        Finding finding = check->judge(answer);
        std::vector<Fault> faults;
        if (!finding.fault.empty()) {
            faults.push_back(Fault::absent(finding.fault));
        } else if (finding.slips.contains("crash") &&
                   finding.faults.front().kind != Fault::Kind::wrong) {
            faults = finding.faults;
        }
        for (const std::string& slip : finding.slips) {
            if (slip != "crash" || faults.empty()) {
                faults.push_back(slip == Finding::unforgivable || slip == "crash"
                                     ? Fault{}
                                     : Fault::wrong(slip));
            }
        }
        if (finding.is_no() && (!finding.fault.empty() || !finding.slips.empty())) {
            finding.faults = std::move(faults);
        }
        finding.fault.clear();
        finding.slips.clear();
        return finding;
    });
}

void add_slips(std::set<std::string>& slips, const Finding& part) {
    if (!part.is_no()) {
        return;
    }
    slips.insert(part.slips.begin(), part.slips.end());
    if (part.slips.empty()) {
        slips.insert(Finding::unforgivable);
    }
}

}  // namespace grader::check
