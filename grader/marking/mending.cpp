#include "grader/marking/mending.hpp"

#include <algorithm>

#include "grader/check/code/files.hpp"
#include "grader/check/state_variables.hpp"
#include "grader/kinds/conversation/plan.hpp"
#include "grader/marking/crashes.hpp"
#include "grader/program/code.hpp"
#include "grader/program/mend/uncalled.hpp"
#include "grader/text/questions.hpp"

namespace grader::marking {
namespace {

/// The marks of the mended copy's that a damaged copy loses, or else cannot be shown to earn.
struct Damage {
    std::vector<std::size_t> criteria;
    bool is_broad = false;  ///< It stopped the program, or cost it most of its marks.

    explicit operator bool() const { return !criteria.empty(); }
};

Damage damage_to(const rubric::Rubric& rubric, const mend::Mended& mended,
                 const program::Variant& damaged, const Findings& findings) {
    if (damaged.sources().files == mended.copy.sources().files || !damaged.builds()) {
        return {};
    }
    check::Answer without(rubric.context, damaged);
    std::vector<std::size_t> lost;
    std::vector<std::size_t> doubted;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const check::Finding found = judge(rubric.criteria[index], without);
        if (found.is_yes() || !findings[index].is_yes()) {
            continue;
        }
        // Each is asked for itself, and not excused by `needs` or `once` for the same damage.
        without.ledger.findings.back() = findings[index];
        if (found.is_no() && lost.empty() && found.faults.front().kind == Fault::Kind::crash) {
            return {{index}, true};
        }
        (found.is_no() ? lost : doubted).push_back(index);
    }
    const auto earned = std::ranges::count_if(findings, &check::Finding::is_yes);
    return {lost.empty() ? doubted : lost,
            3 * (std::ssize(lost) + std::ssize(doubted)) > 2 * earned};
}

/// A wrong test that builds costs a mark that it fails as it stands, and for choice one that its
/// own branch serves.
Damage of_a_wrong_test(const Damage& as_written, const Damage& without_branch) {
    const auto both = std::ranges::find_first_of(without_branch.criteria, as_written.criteria);
    if (both != without_branch.criteria.end()) {
        return {{*both}};
    }
    return as_written ? as_written : without_branch;
}

bool only_prints(const rubric::Rubric& rubric, const mend::Mended& mended, const mend::Mend& slip) {
    const check::Answer copy(rubric.context, mended.copy);
    return std::ranges::any_of(check::source_files(copy), [&](const check::SourceFile& file) {
        return file.path == slip.file &&
               std::ranges::count(file.outline.places(syntax::Effect::prints), slip.line,
                                  &syntax::Node::line) > 0;
    });
}

/// The mark that a slip's line serves: the one that the rubric names, or that cites a header, or
/// else the first that is lost when the line is taken away.
std::optional<std::size_t> criterion_served(const rubric::Rubric& rubric,
                                            const mend::Mended& mended, const mend::Mend& slip,
                                            const Findings& findings) {
    const auto named = rubric.mend_charges.find(slip.kind);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const auto& cited = findings[index].evidence.source;
        if (named != rubric.mend_charges.end()
                ? rubric.criteria[index].about.id == named->second
                : slip.header && cited && cited->number == slip.line) {
            return index;
        }
    }
    const auto damage_in = [&](const program::Variant& copy) {
        return damage_to(rubric, mended, copy, findings);
    };
    // Without a line the whole program may fail, where a wrong line spoils only its own mark.
    Damage damage;
    const std::vector<program::Variant> knock_outs = mended.knock_outs(slip.kind);
    for (std::size_t index = 0; index < knock_outs.size() && !damage; ++index) {
        damage = damage_in(knock_outs[index]);
        if (index == 0 && slip.syntax && (!damage || damage.is_broad)) {
            const Damage by_value = damage_in(mended.spoiled(slip));
            damage = by_value && !by_value.is_broad ? by_value : damage;
        }
    }
    // In a game, each branch has a mark of its own.
    if (slip.branch && rubric.context.part<check::StateVariables>() == nullptr) {
        damage = of_a_wrong_test(damage_in(mended.without(slip.kind)), damage);
    }
    // A line that prints also lets earlier marks be seen, but serves the one that is for showing.
    const auto for_showing = std::ranges::find_if(damage.criteria, [&](std::size_t index) {
        return text::holds_one_of(rubric.criteria[index].about.title, "showing_titles");
    });
    if (for_showing != damage.criteria.end() && !damage.is_broad && !slip.branch &&
        rubric.context.part<check::StateVariables>() == nullptr &&
        only_prints(rubric, mended, slip)) {
        return *for_showing;
    }
    return damage ? std::optional(damage.criteria.front()) : std::nullopt;
}

}  // namespace

mend::Mended mend_answer(check::Answer& answer) {
    const auto* state = answer.context().part<check::StateVariables>();
    mend::Mended mended =
        mend::mend(answer.variant(), state != nullptr ? state->of(answer) : Strings());
    if (!std::ranges::all_of(check::conversation::inputs_of(answer.context()),
                             &check::conversation::Input::is_optional)) {
        mend::call_the_uncalled(mended);
    }
    return mended;
}

std::optional<Findings> judge_mended(const rubric::Rubric& rubric, check::Answer& answer) {
    const mend::Mended mended = mend_answer(answer);
    if (mended.mends.empty()) {
        return std::nullopt;
    }
    check::Answer copy(rubric.context, mended.copy);
    copy.ledger = answer.ledger;
    judge_every(rubric, copy);
    const bool by_reading = mended.faulty_lines() > rubric.most_faulty_lines;
    if (by_reading) {
        answer.note(
            "Your program does not run as it stands. It was marked for what it plainly means.");
        // With so much guessed, code that is there but goes wrong may be our guess's fault.
        for (check::Finding& finding : copy.ledger.findings) {
            if (finding.is_forgivable()) {
                finding = finding.in_doubt();
            }
        }
    }
    check::Correction correction{mended.copy};
    for (const std::string& kind : mended.kinds()) {
        const mend::Mend& first = *std::ranges::find(mended.mends, kind, &mend::Mend::kind);
        const SourceLine line{first.file, first.line, first.before};
        if (const auto index =
                by_reading && first.syntax
                    ? std::nullopt
                    : criterion_served(rubric, mended, first, copy.ledger.findings)) {
            correction.charges[correction.losses.size()] = *index;
        }
        correction.losses.push_back(check::Finding::no(
            check::Proof::quoted_line(), {.message = mended.told(kind), .source = line},
            {Fault::Kind::slip, kind, line}));
    }
    answer.ledger = copy.ledger;
    answer.enter(correction);
    std::ranges::for_each(copy.notes(), [&](const std::string& note) { answer.note(note); });
    answer.replace(mended.copy);
    return answer.ledger.findings;
}

void doubt_what_is_past_mending(check::Answer& answer) {
    constexpr long fewest_lines = 5;
    // A game reads such code for itself.
    if (answer.context().part<check::StateVariables>() != nullptr ||
        program::lines_of_code(answer.language(), answer.sources()) < fewest_lines) {
        return;
    }
    for (check::Finding& finding : answer.ledger.findings) {
        if (finding.is_no() && finding.faults.front().kind == Fault::Kind::build &&
            !answer.variant().builds()) {
            finding =
                finding.in_doubt("The grader could not mend it, so your teacher will read it.");
        }
    }
}

}  // namespace grader::marking
