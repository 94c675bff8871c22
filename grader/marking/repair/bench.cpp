#include "grader/marking/repair/bench.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/program/turn_count.hpp"

namespace grader::marking {
namespace {

/// Those that were spoilt before come first.
Places earned_in(const Findings& findings, Places spoilt) {
    for (std::size_t place = 0; place < findings.size(); ++place) {
        if (findings[place].is_yes() && !findings[place].is_forgiven() &&
            std::ranges::count(spoilt, place) == 0) {
            spoilt.push_back(place);
        }
    }
    return spoilt;
}

}  // namespace

program::Variant with_changes(const program::Variant& answer, const repair::Changes& changes) {
    languages::Sources sources = answer.sources();
    for (File& file : sources.files) {
        file.content = syntax::apply_edits(file.content, repair::edits_to(file.path, changes));
    }
    return answer.with(std::move(sources));
}

Bench::Bench(const rubric::Rubric& its_rubric, check::Answer& its_answer,
             const Findings& its_findings, Effort its_effort)
    : rubric(its_rubric), answer(its_answer), findings(its_findings), effort(its_effort) {}

check::Answer Bench::copy(program::Variant variant) const {
    check::Answer made(rubric.context, std::move(variant));
    made.ledger.corrected = answer.ledger.corrected;
    return made;
}

check::Answer& Bench::repaired(const repair::Changes& changes) {
    program::Variant variant = with_changes(answer.variant(), changes);
    if (!repaired_ || repaired_->sources().files != variant.sources().files) {
        repaired_ = std::make_unique<check::Answer>(copy(std::move(variant)));
    }
    return *repaired_;
}

std::deque<check::Answer>& Bench::models() {
    const auto& references = rubric.context.references;
    while (models_.size() < references.size()) {
        models_.push_back(
            check::rubric_program(rubric.context, answer.sandbox(), references[models_.size()]));
    }
    return models_;
}

const check::Finding& Bench::judge(std::size_t criterion, check::Answer& copy) {
    return copy.shared<check::Finding>("tried " + std::to_string(criterion),
                                       [&] { return judge_afresh(criterion, copy); });
}

check::Finding Bench::judge_afresh(std::size_t criterion, check::Answer& copy) {
    constexpr double cost_of_a_turn = 2;
    // Most kinds of check read the code, too.
    const auto size = static_cast<double>(copy.sources().main().content.size());
    effort.spend(rubric.criteria[criterion].is_batch ? 0.2 : 0.5 + size / 400);
    const program::TurnCount count(copy.sandbox());
    try {
        check::Finding finding = rubric.criteria[criterion].check->judge(copy);
        effort.spend(cost_of_a_turn * static_cast<double>(count.turns()));
        if (!finding.is_yes() && finding.faults[0].kind == Fault::Kind::limit) {
            effort.spend(finding.faults[0].name == "output" ? 10 : Effort::endless(copy.variant()));
        }
        return finding;
    } catch (const GraderFault& fault) {
        effort.spend(Effort::endless(copy.variant()));
        return check::Finding::cannot_tell({fault.what()});
    }
}

bool Bench::spoils(check::Answer& copy, const Places& some) {
    const auto lost =
        std::ranges::find_if(some, [&](std::size_t place) { return judge(place, copy).is_no(); });
    if (lost != some.end()) {
        std::erase(spoilt_, *lost);
        spoilt_.insert(spoilt_.begin(), *lost);
    }
    return lost != some.end();
}

bool Bench::spoils_a_mark(check::Answer& copy) {
    return spoils(copy, earned_in(findings, spoilt_));
}

bool Bench::spoils_a_conversation(check::Answer& copy, std::size_t most) {
    Places some = earned_in(findings, spoilt_);
    std::erase_if(some,
                  [&](std::size_t place) { return findings[place].evidence.conversation.empty(); });
    some.resize(std::min(some.size(), most));
    return spoils(copy, some);
}

}  // namespace grader::marking
