#include "grader/marking/crashes.hpp"

#include <algorithm>
#include <utility>

#include "grader/check/salvage.hpp"
#include "grader/check/state_variables.hpp"

namespace grader::marking {
namespace {

using check::Finding;

bool is_lost_to_a_crash(const Finding& finding) {
    return !finding.is_yes() && finding.faults.front().kind == Fault::Kind::crash;
}

/// One criterion's finding on a copy, with those above it as they now stand.
Finding judge_again(const rubric::Rubric& rubric, const Findings& findings, std::size_t index,
                    check::Answer& copy) {
    copy.ledger.findings.assign(findings.begin(),
                                findings.begin() + static_cast<std::ptrdiff_t>(index));
    return judge(rubric.criteria[index], copy);
}

void count_earlier_output(const rubric::Rubric& rubric, check::Answer& answer) {
    check::Answer lenient(rubric.context, answer.variant());
    lenient.overlooks_crashes = true;
    lenient.ledger.corrected = answer.ledger.corrected;
    Findings& findings = answer.ledger.findings;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        if (!is_lost_to_a_crash(findings[index])) {
            continue;
        }
        // A check that wanted nothing in particular, such as that it stops, is passed by any crash.
        Finding again = judge_again(rubric, findings, index, lenient);
        if (again.is_yes() && !again.evidence.expected.empty()) {
            answer.note(findings[index].evidence.message + " What it printed before that counted.");
            findings[index] = std::move(again);
        }
    }
}

/// Leaves out the line of one crash, and then of each that this uncovers, for the criteria that the
/// first one cost.
void leave_out(const rubric::Rubric& rubric, check::Answer& answer, const Finding& first) {
    constexpr int most_lines = 3;
    Findings& findings = answer.ledger.findings;
    std::vector<std::size_t> hidden;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        if (is_lost_to_a_crash(findings[index]) &&
            findings[index].faults.front().is_same_as(first.faults.front())) {
            hidden.push_back(index);
        }
    }
    const Findings before = findings;
    std::vector<std::size_t> lost = hidden;
    std::optional<check::Answer> copy(std::in_place, rubric.context, answer.variant());
    std::optional<Finding> crash = first;
    Findings losses;
    for (int lines = 0; crash && lines < most_lines; ++lines) {
        const auto rest = check::without_crashing_line(*copy, *crash);
        if (!rest || !rest->copy.builds()) {
            break;
        }
        copy.emplace(rubric.context, rest->copy);
        copy->ledger.corrected = answer.ledger.corrected;
        losses.push_back(rest->losses.front());
        crash.reset();
        const std::size_t still_lost = lost.size();
        std::erase_if(lost, [&](std::size_t index) {
            Finding again = judge_again(rubric, findings, index, *copy);
            if (is_lost_to_a_crash(again)) {
                crash = crash ? crash : again;
                return false;
            }
            // What is wrong without the line may be wrong for want of it.
            if (again.is_no()) {
                return false;
            }
            findings[index] = std::move(again);
            return true;
        });
        if (lost.size() < still_lost) {
            answer.enter({rest->copy, std::exchange(losses, {})});
        }
    }
    if (lost.empty()) {
        findings[hidden.front()] = before[hidden.front()];
    }
}

}  // namespace

void see_past_crashes(const rubric::Rubric& rubric, check::Answer& answer) {
    // A game leaves such lines out as it plays, where each copy would mean playing it all again.
    if (rubric.context.part<check::StateVariables>() != nullptr) {
        return;
    }
    count_earlier_output(rubric, answer);
    const Findings found = answer.ledger.findings;
    for (auto one = found.begin(); one != found.end(); ++one) {
        const auto is_same = [&](const Finding& other) {
            return is_lost_to_a_crash(other) &&
                   other.faults.front().is_same_as(one->faults.front());
        };
        // A crash that costs a single mark hides none.
        if (is_lost_to_a_crash(*one) && one->faults.front().line &&
            std::none_of(found.begin(), one, is_same) &&
            std::any_of(one + 1, found.end(), is_same)) {
            leave_out(rubric, answer, *one);
        }
    }
}

}  // namespace grader::marking
