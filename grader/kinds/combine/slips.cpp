#include "grader/kinds/combine/slips.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"

namespace grader::check {

std::string slip_of_crash(const Finding& mishap) {
    const Evidence& evidence = mishap.evidence;
    const std::string error = evidence.report.substr(0, evidence.report.find_first_of(":\n"));
    if (!mishap.is_no() || !evidence.source || error.empty() || contains(error, "NotImplemented") ||
        contains(error, "UnsupportedOperation")) {
        return Finding::unforgivable;
    }
    return fmt::format("{} at {}:{}", error, evidence.source->file, evidence.source->number);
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
