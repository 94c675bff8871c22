#include "grader/marking/repair/search.hpp"

#include <algorithm>
#include <deque>

#include "grader/check/code/files.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/program/mend/mend.hpp"

namespace grader::marking {
namespace {

using repair::Change;
using repair::Changes;

constexpr std::size_t most_changes = 3;

Changes joined(Changes first, const Changes& second) {
    std::ranges::copy(second, std::back_inserter(first));
    return first;
}

/// A copy that came nearer, and the changes to it that have yet to be tried.
struct Lead {
    Changes changes;
    Merit merit;
    double promise = 0;
    std::unique_ptr<check::Answer> copy;  ///< Made when it is first followed.
    Changes untried;
};

class Search {
public:
    Search(Bench& bench, Goal& goal, const Changes& made)
        : bench_(bench), goal_(goal), made_(made) {}

    std::optional<Changes> run() {
        const Changes differences = differences_from_models();
        const bool may_edit = goal_.is_promising && bench_.answer.language().idioms() != nullptr;
        if (differences.empty() && made_.empty() && !may_edit) {
            return std::nullopt;
        }
        check::Answer& start = made_.empty() ? bench_.answer : bench_.repaired(made_);
        const std::optional<Merit> merit = goal_.merit_of(start);
        if (merit && merit->is_full()) {
            return made_.empty() || !goal_.is_met_by(start) ? std::nullopt
                                                            : std::optional(Changes());
        }
        if (!merit || bench_.effort.is_spent()) {
            return std::nullopt;
        }
        leads_.push_back({.merit = *merit, .promise = merit->value()});
        try_differences(differences);
        while (may_edit && !found_ && !bench_.effort.is_spent()) {
            Lead& best = *std::ranges::max_element(leads_, {}, &Lead::promise);
            if (best.promise < -1) {
                break;
            }
            follow(best);
        }
        if (found_) {
            drop_spare(*found_);
        }
        return found_;
    }

private:
    check::Answer copy_with(const Changes& changes) const {
        return bench_.copy(with_changes(bench_.answer.variant(), joined(made_, changes)));
    }

    Changes differences_from_models() const {
        for (const check::Answer& model : bench_.models()) {
            if (&model.language() != &bench_.answer.language()) {
                continue;
            }
            Changes differences = repair::differences_from(bench_.answer.sources().main(),
                                                           model.sources().main().content);
            std::erase_if(differences, [&](const Change& one) {
                return std::ranges::count(made_, one.line, &Change::line) > 0;
            });
            if (!differences.empty()) {
                return differences;
            }
        }
        return {};
    }

    /// An edit of our own that does the same says more, and borrows nothing.
    Change in_own_terms(const Change& difference) {
        const std::string& text = bench_.answer.variant().text(difference.file);
        const std::string wanted = syntax::apply_edits(text, difference.edits);
        if (made_.empty() && bench_.answer.language().idioms() != nullptr) {
            for (const Change& change : opened(leads_.front()).untried) {
                if (change.line == difference.line && change.file == difference.file &&
                    syntax::apply_edits(text, change.edits) == wanted) {
                    return change;
                }
            }
        }
        return difference;
    }

    void try_differences(const Changes& differences) {
        for (std::size_t index = 0; !found_ && index < differences.size(); ++index) {
            if (is_repair({differences[index]})) {
                found_ = {in_own_terms(differences[index])};
            }
        }
        if (!found_ && differences.size() > 1 && is_repair(differences)) {
            std::ranges::transform(differences, std::back_inserter(found_.emplace()),
                                   [&](const Change& one) { return in_own_terms(one); });
        }
    }

    Lead& opened(Lead& lead) {
        if (lead.copy) {
            return lead;
        }
        lead.copy = std::make_unique<check::Answer>(copy_with(lead.changes));
        repair::Clues clues = lead.merit.clues;
        for (const check::Answer& model : bench_.models()) {
            for (const check::SourceFile& file : check::source_files(model)) {
                clues.any_models.push_back(&file.outline);
                if (&model.language() == &bench_.answer.language()) {
                    clues.models.push_back(&file.outline);
                }
            }
        }
        for (const check::SourceFile& file : check::source_files(*lead.copy)) {
            if (file.outline.tree().text().size() <= mend::largest_mended_file) {
                std::ranges::move(
                    repair::changes_in(lead.copy->language(), file.path, file.outline, clues),
                    std::back_inserter(lead.untried));
            }
        }
        std::ranges::stable_sort(lead.untried, {}, &Change::rarity);
        bench_.effort.spend(2 + 0.02 * static_cast<double>(lead.untried.size()));
        return lead;
    }

    /// Tries the likeliest of a lead's changes that are in one file.
    void follow(Lead& lead) {
        Changes& untried = opened(lead).untried;
        const std::string path = untried.empty() ? "" : untried.front().file;
        const repair::Edits earlier = repair::edits_to(path, joined(made_, lead.changes));
        const std::size_t size = goal_.batch_size();
        const bool is_blamed =
            !lead.changes.empty() && std::ranges::any_of(untried, &Change::is_blamed);
        Changes batch;
        Changes as_written;  // The same, as changes to the student's own text.
        Changes later;
        for (Change& change : untried) {
            if (batch.size() == size || change.file != path || (is_blamed && !change.is_blamed)) {
                later.push_back(std::move(change));
            } else if (auto own = repair::before_edits(change, bench_.answer.variant().text(path),
                                                       earlier)) {
                batch.push_back(std::move(change));
                as_written.push_back(std::move(*own));
            }
        }
        untried = std::move(later);
        lead.promise = untried.empty() ? -2 : lead.promise - (is_blamed ? 1 : 0.06);
        if (batch.empty()) {
            return;
        }
        const auto& files = check::source_files(*lead.copy);
        repair::Switchboard board(
            lead.copy->variant(),
            std::ranges::find(files, path, &check::SourceFile::path)->outline.tree(),
            std::move(batch));
        goal_.screen(lead.copy->variant(), board, lead.merit, [&](std::size_t index, Merit merit) {
            weigh(joined(lead.changes, {as_written[index]}), std::move(merit), lead);
            return !found_;
        });
    }

    void weigh(Changes changes, Merit merit, const Lead& from) {
        if (merit.is_full()) {
            if (refusals_ < most_refusals && is_repair(changes)) {
                found_ = std::move(changes);
            } else if (++refusals_ >= most_refusals) {
                bench_.effort.keep_back(1);  // The tries are no guide to the real checks.
            }
            return;
        }
        const double gain = merit.value() - from.merit.value();
        if (changes.size() == most_changes || (gain <= 0 && !changes.back().is_evident)) {
            return;
        }
        double promise = merit.value();
        for (const Change& change : changes) {
            promise +=
                (change.is_evident ? 0.2 : 0) + (change.is_blamed ? 0.2 : 0) - 0.02 * change.rarity;
        }
        // Many changes do just the same, and the likeliest was tried first.
        const auto does_the_same = [&](const Lead& lead) {
            return lead.merit.parts == merit.parts;
        };
        promise -= 0.04 * static_cast<double>(std::ranges::count_if(leads_, does_the_same));
        leads_.push_back({std::move(changes), std::move(merit), promise});
    }

    bool is_repair(const Changes& changes) {
        auto copy = std::make_unique<check::Answer>(copy_with(changes));
        if (!goal_.is_met_by(*copy) || bench_.spoils_a_mark(*copy)) {
            return false;
        }
        bench_.keep(std::move(copy));
        return true;
    }

    /// A change that only made up for a fault is not needed once a later one has cured it.
    void drop_spare(Changes& changes) {
        for (std::size_t index = 0; index + 1 < changes.size();) {
            Changes fewer = changes;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
            check::Answer quick = copy_with(fewer);
            const Change& left_out = changes[index];
            if (quick.language().idioms() != nullptr) {
                quick.replace(repair::counting_steps(quick.variant(), left_out.file));
            }
            const std::optional<Merit> merit = goal_.merit_of(quick);
            if (merit && merit->is_full() && is_repair(fewer)) {
                changes = std::move(fewer);
            } else {
                ++index;
            }
        }
    }

    static constexpr int most_refusals = 8;

    Bench& bench_;
    Goal& goal_;
    const Changes& made_;
    std::deque<Lead> leads_;
    std::optional<Changes> found_;
    int refusals_ = 0;
};

}  // namespace

std::optional<Changes> search(Bench& bench, Goal& goal, const Changes& made) {
    return Search(bench, goal, made).run();
}

}  // namespace grader::marking
