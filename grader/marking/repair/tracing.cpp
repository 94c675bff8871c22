#include "grader/marking/repair/tracing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/marking/crashes.hpp"
#include "grader/marking/repair/follow_through.hpp"
#include "grader/marking/repair/part_marks.hpp"
#include "grader/marking/repair/search.hpp"
#include "grader/program/mend/mend.hpp"

namespace grader::marking {
namespace {

using check::Finding;
using repair::Change;
using repair::Changes;

constexpr std::size_t longest_quote = 1200;

bool is_lost_to(const Finding& finding, Fault::Kind kind) {
    return finding.is_no() && finding.faults.front().kind == kind;
}

/// Lines without the indent that they all have.
std::pair<std::string, std::string> set_left(const std::string& before, const std::string& after) {
    std::size_t indent = std::string::npos;
    for (const std::string& line : lines_of(before + "\n" + after)) {
        indent = std::min(indent, line.find_first_not_of(" \t"));
    }
    const auto shifted = [&](const std::string& text) {
        Strings lines;
        for (const std::string& line : lines_of(text)) {
            if (!trim(line).empty()) {
                lines.push_back(line.substr(indent));
            }
        }
        return shorten(join(lines, "\n"), longest_quote);
    };
    return {shifted(before), shifted(after)};
}

class Tracer {
public:
    Tracer(const rubric::Rubric& rubric, check::Answer& answer, Findings& findings)
        : rubric_(rubric),
          answer_(answer),
          findings_(findings),
          traces_(findings.size()),
          start_(findings),
          needed_(findings.size()) {}

    std::vector<Traced> trace() {
        check::Answer& base = built();
        Bench bench{rubric_, base, start_, Effort(base.variant(), rubric_.repairing.effort)};
        const Goals goals = goals_of(bench);
        const std::vector<Changes> own = meet(bench, goals);
        attribute(bench, goals, own);
        std::vector<Standing> standings;
        for (std::size_t index = 0; is_partial() && index < goals.size(); ++index) {
            standings.push_back(
                standing_of(bench, *goals[index], fixes_for(*goals[index], own[index], index)));
            standings.back().lines_lent =
                static_cast<std::size_t>(std::ranges::count_if(own[index], repair::lends_a_line));
        }
        for (std::size_t place = 0; place < findings_.size(); ++place) {
            tell(place, base.variant());
        }
        if (rubric_.mend && rubric_.repairing.follows_through) {
            follow_through(bench, made_, needed_, findings_);
        }
        for (std::size_t place = 0; place < findings_.size(); ++place) {
            if (rubric_.criteria[place].partial && findings_[place].is_no()) {
                give_part_mark(place, standings);
            }
        }
        return traces_;
    }

private:
    bool is_partial() const {
        return std::ranges::any_of(rubric_.criteria, &rubric::Criterion::partial);
    }

    /// Under `partial`, a slip that stops the build is one more small fix.
    check::Answer& built() {
        const auto does_not_build = [](const Finding& one) {
            return is_lost_to(one, Fault::Kind::build);
        };
        if (rubric_.mend || !is_partial() || std::ranges::none_of(findings_, does_not_build)) {
            return answer_;
        }
        mend::Mended mended = mend::mend(answer_.variant(), {});
        if (mended.mends.empty() || mended.faulty_lines() > rubric_.most_faulty_lines) {
            return answer_;
        }
        for (const std::string& kind : mended.kinds()) {
            const mend::Mend& first = *std::ranges::find(mended.mends, kind, &mend::Mend::kind);
            slips_.push_back({{first.file, first.line, first.before},
                              first.explanation,
                              std::string(trim(first.before)),
                              std::string(trim(first.after)),
                              true});
        }
        check::Answer& copy = mended_.emplace(rubric_.context, mended.copy);
        start_ = judge_every(rubric_, copy);
        return copy;
    }

    Goals goals_of(Bench& bench) {
        // What was lost for a slip is right in the mended copy, which is the one searched.
        for (Finding& finding : start_) {
            finding = is_lost_to(finding, Fault::Kind::slip) ? Finding::yes() : finding;
        }
        Goals goals = table_goals(bench);
        std::ranges::move(run_goals(bench), std::back_inserter(goals));
        std::stable_partition(goals.begin(), goals.end(),
                              [](const auto& goal) { return goal->is_promising; });
        return goals;
    }

    /// For each goal, the changes that were made for it.
    std::vector<Changes> meet(Bench& bench, const Goals& goals) {
        std::vector<Changes> own(goals.size());
        is_met_.resize(goals.size());
        Places given_up;
        for (std::size_t index = 0; rubric_.repairing.effort > 0 && index < goals.size(); ++index) {
            Goal& goal = *goals[index];
            const auto has_same_cause = [&](std::size_t place) {
                return goal.functions.empty() &&
                       check::have_one_cause(start_[place], start_[goal.criteria.front()]);
            };
            if (std::ranges::any_of(given_up, has_same_cause)) {
                continue;
            }
            // The likeliest tries for a later goal are worth more than the unlikely for this one.
            const auto later = static_cast<double>(std::min<long>(
                std::count_if(goals.begin() + static_cast<long>(index) + 1, goals.end(),
                              [](const auto& one) { return one->is_promising; }),
                2));
            bench.effort.keep_back(later / (later + 1));
            if (auto changes = search(bench, goal, made_)) {
                is_met_[index] = true;
                own[index] = std::move(*changes);
                std::ranges::copy(own[index], std::back_inserter(made_));
            } else {
                given_up.push_back(goal.criteria.front());
            }
        }
        return own;
    }

    /// Finds which changes each lost criterion needs.
    void attribute(Bench& bench, const Goals& goals, const std::vector<Changes>& own) {
        std::vector<check::Answer> without;
        for (std::size_t index = 0; made_.size() > 1 && index < made_.size(); ++index) {
            Changes others = made_;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
            without.push_back(bench.copy(with_changes(bench.answer.variant(), others)));
        }
        std::size_t first = 0;
        for (std::size_t index = 0; index < goals.size(); first += own[index++].size()) {
            Places lost = goals[index]->criteria;
            std::erase_if(lost, [&](std::size_t place) { return !start_[place].is_no(); });
            for (const std::size_t place : is_met_[index] ? lost : Places()) {
                for (std::size_t change = 0; change < made_.size(); ++change) {
                    const bool is_own = change >= first && change < first + own[index].size();
                    const bool is_alone = is_own && lost.size() == 1;
                    const bool is_only = is_alone && own[index].size() == 1 &&
                                         rubric_.criteria[place].tables.empty();
                    if (without.empty() || is_only) {
                        needed_[place] = {change};
                    } else if (is_own || own[index].empty()) {
                        note_need(place, change, bench.judge(place, without[change]), is_alone);
                    }
                }
            }
        }
    }

    /// A criterion is never told of a change that only another needs, since that may be hidden.
    void note_need(std::size_t place, std::size_t change, const Finding& without_it,
                   bool is_alone) {
        Places& needed = needed_[place];
        if ((is_alone || !without_it.is_yes()) && std::ranges::count(needed, change) == 0) {
            // The one that the feedback's example shows comes first.
            const bool is_shown = without_it.evidence.message == start_[place].evidence.message;
            needed.insert(is_shown ? needed.begin() : needed.end(), change);
        }
    }

    std::size_t fixes_for(const Goal& goal, const Changes& own, std::size_t index) const {
        std::size_t fixes = own.size();
        for (const std::size_t place : own.empty() ? goal.criteria : Places()) {
            fixes = std::max(fixes, needed_[place].size());
        }
        return is_met_[index] ? std::max<std::size_t>(fixes + slips_.size(), 1) : 0;
    }

    void tell(std::size_t place, const program::Variant& base) {
        if (!findings_[place].is_no()) {
            return;
        }
        std::vector<Repair>& repairs = findings_[place].evidence.repairs;
        repairs = slips_;
        traces_[place].lesson = slips_.empty() ? "" : repair::flaws::slip.lesson;
        for (const std::size_t index : needed_[place]) {
            const Change& change = made_[index];
            const std::string& text = base.text(change.file);
            const auto [old_lines, new_lines] = repair::lines_changed(text, change.edits);
            auto [before, after] = set_left(old_lines, new_lines);
            const std::string line =
                split(text, '\n').at(static_cast<std::size_t>(change.line) - 1);
            std::string hint(change.flaw.hint);
            hint[0] = static_cast<char>(hint[0] - 'a' + 'A');
            repairs.push_back({{change.file, change.line, shorten(line, 300)},
                               std::move(hint),
                               std::move(before),
                               std::move(after),
                               rubric_.repairing.shows && !change.is_borrowed});
            if (repairs.size() == 1) {
                traces_[place].lesson = change.flaw.lesson;
            }
        }
    }

    void give_part_mark(std::size_t place, std::vector<Standing> standings) {
        if (start_[place].is_yes()) {  // Slips alone cost it.
            standings = {{"your program", {place}, std::max<std::size_t>(slips_.size(), 1)}};
        }
        const PartMark mark = part_mark(rubric_, findings_, place, standings);
        traces_[place].share = mark.share;
        findings_[place].evidence.working = mark.working;
    }

    const rubric::Rubric& rubric_;
    check::Answer& answer_;
    Findings& findings_;
    std::vector<Traced> traces_;
    std::optional<check::Answer> mended_;
    std::vector<Repair> slips_;  ///< Those that `mended_` is without.
    Findings start_;             ///< Of the copy that is searched.
    Changes made_;
    std::vector<bool> is_met_;    ///< By goal.
    std::vector<Places> needed_;  ///< By criterion: places in `made_`.
};

}  // namespace

std::vector<Traced> trace_faults(const rubric::Rubric& rubric, check::Answer& answer,
                                 Findings& findings) {
    Bench bench{rubric, answer, findings, Effort(answer.variant(), 1)};
    doubt_listed_answers(bench, findings);
    const bool bears_on_marks = (rubric.mend && rubric.repairing.follows_through) ||
                                std::ranges::any_of(rubric.criteria, &rubric::Criterion::partial);
    const char* refused = std::getenv("GRADER_NO_LINES");
    if (std::ranges::none_of(findings, &Finding::is_no) ||
        (!bears_on_marks && refused != nullptr && *refused != '\0')) {
        return {};
    }
    return Tracer(rubric, answer, findings).trace();
}

void add_traces(const rubric::Rubric& rubric, const std::vector<Traced>& traces,
                std::vector<CriterionResult>& results) {
    for (std::size_t place = 0; place < traces.size(); ++place) {
        CriterionResult& result = results[place];
        if (result.verdict != Verdict::lost) {
            result.evidence.working.clear();
            continue;
        }
        if (!result.evidence.repairs.empty()) {
            Fault& fault = result.faults.front();
            fault.line = result.evidence.repairs.front().line;
            fault.lesson = traces[place].lesson;
            if (fault.kind != Fault::Kind::crash || result.evidence.source == fault.line) {
                result.evidence.source.reset();
            }
        }
        const double marks = rubric.criteria[place].about.marks;
        // To the hundredth below, so that a fault always costs something.
        result.earned = std::floor(marks * traces[place].share * 100 + 1e-6) / 100;
        result.earned = result.earned < marks ? result.earned : 0;
        result.verdict = result.earned > 0 ? Verdict::partial : Verdict::lost;
    }
}

}  // namespace grader::marking
