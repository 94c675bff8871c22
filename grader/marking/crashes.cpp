#include "grader/marking/crashes.hpp"

#include <algorithm>

#include "grader/check/needs.hpp"
#include "grader/check/salvage.hpp"
#include "grader/check/state_variables.hpp"

namespace grader::marking {
namespace {

using check::Finding;

/// It may have been forgiven for that, or left to the teacher.
bool met_a_crash(const Finding& finding) {
    return !finding.faults.empty() && finding.faults.front().kind == Fault::Kind::crash;
}

}  // namespace

// A game leaves such lines out as it plays, where each copy would mean playing it all again.
PastCrashes::PastCrashes(const rubric::Rubric& rubric, check::Answer& answer)
    : answer_(answer),
      is_on_(rubric.mend && rubric.context.part<check::StateVariables>() == nullptr),
      lenient_(rubric.context, answer.variant()) {
    lenient_.overlooks_crashes = true;
}

void PastCrashes::judge(const rubric::Criterion& criterion) {
    if (!met_a_crash(marking::judge(criterion, answer_)) || !is_on_) {
        return;
    }
    auto kinder = by_earlier_output(criterion);
    if (kinder = kinder ? kinder : by_leaving_out(criterion); kinder) {
        std::ranges::for_each(kinder->notes, [&](const std::string& note) { answer_.note(note); });
        answer_.ledger.findings.back() = std::move(*kinder);
    }
}

Finding PastCrashes::judge_copy(const rubric::Criterion& criterion, check::Answer& copy) const {
    copy.ledger = answer_.ledger;
    copy.ledger.findings.pop_back();
    return marking::judge(criterion, copy);
}

std::optional<Finding> PastCrashes::by_earlier_output(const rubric::Criterion& criterion) {
    Finding again = judge_copy(criterion, lenient_);
    // A check that wanted nothing in particular, such as that it stops, is passed by any crash.
    if (!again.is_yes() || again.is_forgiven() || again.evidence.expected.empty()) {
        return std::nullopt;
    }
    if (const Finding& crash = answer_.ledger.findings.back(); !crash.is_yes()) {
        again.notes.push_back(crash.evidence.message + " What it printed before that counted.");
    }
    return again;
}

PastCrashes::Rest& PastCrashes::without(const check::Answer& program, const Finding& crash) {
    const auto known = std::ranges::find_if(rests_, [&](const Rest& rest) {
        return rest.made_of == &program &&
               rest.crash.faults.front().is_same_as(crash.faults.front());
    });
    if (known != rests_.end()) {
        return *known;
    }
    Rest& rest = rests_.emplace_back(Rest{&program, crash});
    // Only the first to meet a crash is sure to hold it as it was reported, and not as forgiven.
    if (crash.is_no() || crash.is_unsure()) {
        rest.correction = check::without_crashing_line(program, crash, check::Stored::stand_in);
    }
    if (rest.correction && rest.correction->copy.builds()) {
        rest.copy.emplace(program.context(), rest.correction->copy);
    }
    return rest;
}

std::optional<Finding> PastCrashes::by_leaving_out(const rubric::Criterion& criterion) {
    constexpr std::size_t most_lines = 3;
    std::vector<Rest*> steps;
    Finding finding = answer_.ledger.findings.back();
    while (met_a_crash(finding)) {
        Rest& rest = without(steps.empty() ? answer_ : *steps.back()->copy, finding);
        if (!rest.copy || steps.size() == most_lines) {
            return std::nullopt;
        }
        steps.push_back(&rest);
        finding = judge_copy(criterion, *rest.copy);
    }
    // What is wrong without the line may be wrong for want of it, so the crash stands for it.
    if (finding.is_no() || (finding.is_unsure() && answer_.ledger.findings.back().is_yes())) {
        return std::nullopt;
    }
    for (Rest* step : steps) {
        step->first_freed = step->first_freed.value_or(answer_.ledger.findings.size() - 1);
    }
    return finding;
}

void PastCrashes::settle() {
    for (Rest& rest : rests_) {
        if (!rest.first_freed) {
            continue;
        }
        const bool has_cost = std::ranges::any_of(answer_.ledger.findings, [&](const Finding& one) {
            return one.is_no() && one.faults.front().is_same_as(rest.crash.faults.front());
        });
        // A later crash may only follow from the line that was left out before it.
        if (!has_cost && rest.made_of == &answer_ && rest.crash.is_no()) {
            rest.correction->charges[0] = *rest.first_freed;
            answer_.ledger.findings[*rest.first_freed] =
                Finding::yes();  // It is no longer in doubt.
        }
        answer_.enter(*rest.correction);
    }
}

Findings judge_every(const rubric::Rubric& rubric, check::Answer& answer) {
    const check::Ledger before = answer.ledger;
    const auto judge_in_turn = [&] {
        PastCrashes past(rubric, answer);
        for (const rubric::Criterion& criterion : rubric.criteria) {
            past.judge(criterion);
        }
        past.settle();
    };
    judge_in_turn();
    // Whether code is absent is clearer once every run has been made. None is made again.
    if (std::ranges::any_of(answer.ledger.findings, check::is_held_back)) {
        answer.ledger = before;
        judge_in_turn();
    }
    return answer.ledger.findings;
}

}  // namespace grader::marking
