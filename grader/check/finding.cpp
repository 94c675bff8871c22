#include "grader/check/finding.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"

namespace grader::check {

Proof Proof::run(Driven driven) {
    return Proof(Kind::run, driven == Driven::as_meant ? "" : "follow all that your program does");
}

Proof Proof::search(const Strings& code, const Strings& searched) {
    const auto unread =
        std::ranges::find_if(code, [&](const auto& path) { return !is_among(path, searched); });
    return Proof(Kind::search, unread == code.end() ? "" : "search `" + shorten(*unread, 80) + "`");
}

Finding::Finding(const CriterionResult& kept)
    : evidence(kept.evidence),
      faults(kept.faults),
      notes(kept.notes),
      outcome_(kept.verdict == Verdict::earned   ? Outcome::yes
               : kept.verdict == Verdict::review ? Outcome::cannot_tell
                                                 : Outcome::no) {}

Finding Finding::yes(Evidence evidence) {
    Finding finding;
    finding.evidence = std::move(evidence);
    return finding;
}

Finding Finding::cannot_tell(Evidence evidence) {
    Finding finding = yes(std::move(evidence));
    finding.outcome_ = Outcome::cannot_tell;
    return finding;
}

Finding Finding::no(const Proof& proof, Evidence evidence, Fault fault) {
    const bool lacks_line = proof.kind_ == Proof::Kind::quoted_line && !evidence.source;
    if (const std::string gap = lacks_line ? "find the line" : proof.gap_; !gap.empty()) {
        evidence.message += " But the grader could not " + gap + ", so your teacher will look.";
        return cannot_tell(std::move(evidence));
    }
    if (proof.kind_ == Proof::Kind::search && fault == Fault{}) {
        fault.kind = Fault::Kind::absent;
    }
    Finding finding = yes(std::move(evidence));
    finding.outcome_ = Outcome::no;
    finding.faults.push_back(std::move(fault));
    return finding;
}

bool Finding::is_forgivable() const {
    return is_no() && std::ranges::all_of(faults, &Fault::forgivable);
}

Finding Finding::as_obstacle() const {
    Finding copy = *this;
    for (Fault& each : copy.faults) {
        each.is_obstacle = true;
    }
    return copy;
}

void Finding::add(Finding part) {
    const auto gravity = [](const Finding& one) {
        return one.is_no() ? 3 : one.is_unsure() ? 2 : static_cast<int>(one.is_forgiven());
    };
    if (gravity(part) > gravity(*this)) {
        *this = std::move(part);
    } else if (gravity(part) == gravity(*this)) {
        for (Fault& further : part.faults) {
            if (std::ranges::count(faults, further) == 0) {
                faults.push_back(std::move(further));
            }
        }
    }
}

}  // namespace grader::check
