#include "grader/marking/mending.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/kinds/game/observe/parts.hpp"
#include "grader/program/mend/knock_out.hpp"
#include "grader/program/mend/mend.hpp"

namespace grader::marking {
namespace {

/// The game's variables as this student spells them.
Strings watched_names(check::Answer& answer) {
    Strings names;
    if (answer.context().part<check::game::Rules>() != nullptr) {
        const auto parts = check::game::parts_of(answer);
        for (const probe::Slot& slot : parts.slots.all) {
            names.push_back(slot.variable);
        }
    }
    return names;
}

std::string told(const mend::Mend& slip) {
    return fmt::format(
        "Line {}: {}{}", slip.line, slip.explanation,
        slip.after.empty() ? "" : fmt::format(" It was marked as `{}`.", trim(slip.after)));
}

/// Finds the mark that a line serves by taking the line away and seeing which is the first to go.
class Charger {
public:
    Charger(const rubric::Rubric& rubric, const check::Answer& original, const mend::Mended& mended,
            Findings& findings)
        : rubric_(rubric), original_(original), mended_(mended), findings_(findings) {
        std::ranges::transform(findings, std::back_inserter(earned_), &check::Finding::is_yes);
    }

    /// False if no mark depends on the line.
    bool charge(const mend::Mend& slip, const std::string& message) {
        const auto index = criterion_served_by(slip);
        if (!index || !findings_[*index].is_yes()) {
            return false;
        }
        findings_[*index] =
            check::Finding::no({.message = message + " The slip costs this mark only.",
                                .source = SourceLine{slip.file, slip.line, slip.before}});
        return true;
    }

private:
    using Index = std::optional<std::size_t>;

    template <typename Test>
    Index first_criterion(Test test) const {
        for (std::size_t index = 0; index < findings_.size(); ++index) {
            if (test(index)) {
                return index;
            }
        }
        return std::nullopt;
    }

    Index criterion_served_by(const mend::Mend& slip) const {
        if (const auto named = rubric_.mend_charges.find(slip.kind);
            named != rubric_.mend_charges.end()) {
            return first_criterion([&](std::size_t index) {
                return rubric_.criteria[index].about.id == named->second;
            });
        }
        if (slip.header) {
            if (const Index citing = first_criterion([&](std::size_t index) {
                    const auto& source = findings_[index].evidence.source;
                    return source && source->number == slip.line;
                })) {
                return citing;
            }
        }
        // A wrong test can spoil the branches after it too, but it serves its own.
        static const RE2 branch(R"(^\W*(else\s+)?(el)?if\b)");
        Index found = first_lost_in(!slip.syntax && RE2::PartialMatch(slip.before, branch) &&
                                            slip.kind != "local_copy"
                                        ? with_lines_knocked_out(slip)
                                        : mended_.without(slip.kind));
        if (!found && slip.syntax) {
            for (const languages::Sources& variant : mended_.without_neighbours(slip.kind)) {
                found = found ? found : first_lost_in(variant);
            }
        }
        return found;
    }

    languages::Sources with_lines_knocked_out(const mend::Mend& first) const {
        languages::Sources sources = mended_.sources;
        std::string& text = std::ranges::find(sources.files, first.file, &File::path)->content;
        const syntax::Outline outline(
            syntax::Tree(syntax::grammar_of(original_.language().name()).value(), text));
        std::vector<syntax::Edit> edits;
        for (const mend::Mend& slip : mended_.mends) {
            if (slip.kind == first.kind && slip.file == first.file) {
                std::ranges::move(mend::knock_out(outline, slip.line), std::back_inserter(edits));
            }
        }
        text = syntax::apply_edits(text, std::move(edits));
        return sources;
    }

    Index first_lost_in(const languages::Sources& sources) const {
        check::Answer variant(original_.context(), original_.sandbox(), original_.language(),
                              sources);
        if (sources.files == mended_.sources.files || variant.obstacle()) {
            return std::nullopt;
        }
        return first_criterion([&](std::size_t index) {
            return judge(rubric_.criteria[index], variant).is_no() && earned_[index];
        });
    }

    const rubric::Rubric& rubric_;
    const check::Answer& original_;
    const mend::Mended& mended_;
    Findings& findings_;
    std::vector<bool> earned_;
};

}  // namespace

std::optional<Findings> judge_mended(const rubric::Rubric& rubric, check::Answer& answer) {
    using Outcome = mend::Mended::Outcome;
    const mend::Mended mended = mend::mend(answer.sandbox(), answer.language(), answer.sources(),
                                           rubric.context.build_options(answer.language()),
                                           watched_names(answer), answer.build());
    if (mended.outcome == Outcome::sound || mended.outcome == Outcome::beyond) {
        return std::nullopt;
    }
    check::Answer copy(rubric.context, answer.sandbox(), answer.language(), mended.sources);
    Findings findings;
    for (const rubric::Criterion& criterion : rubric.criteria) {
        findings.push_back(judge(criterion, copy));
    }
    const bool by_reading = mended.outcome == Outcome::too_many;
    if (by_reading) {
        answer.note(
            "Your program does not run as it stands. It was marked for what it plainly means.");
        // With so much guessed, code that is there but goes wrong may be our guess's fault.
        for (check::Finding& finding : findings) {
            if (finding.is_forgivable()) {
                finding = check::Finding::cannot_tell(finding.evidence);
            }
        }
    }
    Charger charger(rubric, answer, mended, findings);
    for (const std::string& kind : mended.kinds()) {
        const mend::Mend& first = *std::ranges::find(mended.mends, kind, &mend::Mend::kind);
        const auto repeats = std::ranges::count(mended.mends, kind, &mend::Mend::kind) - 1;
        const std::string message =
            (told(first) + (repeats > 0
                                ? fmt::format(" The same slip is on {}.",
                                              counted(static_cast<double>(repeats), "more line"))
                                : ""));
        if ((by_reading && first.syntax) || !charger.charge(first, message)) {
            answer.note(message);
        }
    }
    std::ranges::for_each(copy.notes(), [&](const std::string& note) { answer.note(note); });
    return findings;
}

}  // namespace grader::marking
