#include "grader/check/finding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/hash.hpp"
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
    return yes(std::move(evidence)).in_doubt();
}

Finding Finding::no(const Proof& proof, Evidence evidence, Fault fault) {
    if (proof.kind_ == Proof::Kind::search && fault == Fault{}) {
        fault.kind = Fault::Kind::absent;
    }
    const bool lacks_line = proof.kind_ == Proof::Kind::quoted_line && !evidence.source;
    Finding finding = yes(std::move(evidence));
    finding.outcome_ = Outcome::no;
    finding.faults.push_back(std::move(fault));
    if (const std::string gap = lacks_line ? "find the line" : proof.gap_; !gap.empty()) {
        return finding.in_doubt("But the grader could not " + gap + ", so your teacher will look.");
    }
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

Finding Finding::in_doubt(const std::string& why) const {
    Finding copy = *this;
    copy.outcome_ = Outcome::cannot_tell;
    copy.faults.resize(1);
    copy.evidence.message += evidence.message.empty() || why.empty() ? why : " " + why;
    return copy;
}

Finding Finding::named(const std::string& key) const {
    Finding copy = *this;
    if (!is_yes()) {
        const SourceLine line = evidence.source.value_or(SourceLine{});
        const std::string name = fingerprint(
            fmt::format("{}\n{}:{}\n{}", key, line.file, line.number, evidence.expected));
        Fault& fault = copy.faults.front();
        if (fault.name.empty()) {
            fault.name = name;
        } else if (fault.kind == Fault::Kind::wrong) {
            fault.example = name;
        }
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
        for (Unknown& further : part.evidence.unknowns) {
            if (std::ranges::count(evidence.unknowns, further) == 0) {
                evidence.unknowns.push_back(std::move(further));
            }
        }
        for (Fault& further : part.faults) {
            if (std::ranges::count(faults, further) == 0) {
                faults.push_back(std::move(further));
            }
        }
    }
}

}  // namespace grader::check
