#include <algorithm>

#include "grader/check/chance.hpp"
#include "grader/kinds/scenario/further.hpp"
#include "grader/marking/repair/further.hpp"
#include "grader/marking/repair/goal.hpp"

namespace grader::marking {
namespace {

using check::Finding;

/// The most changes in a switchboard that checks read, since following its values is not linear.
constexpr std::size_t most_rewritten = 30;

/// 1 for a yes, and more than 0 for a no that is on the way there.
double nearness_of(const Finding& finding) {
    if (!finding.is_no()) {
        return finding.is_yes() ? 1 : 0;
    }
    const Fault::Kind kind = finding.faults.front().kind;
    if (kind == Fault::Kind::crash || kind == Fault::Kind::limit || kind == Fault::Kind::build) {
        return 0;
    }
    const std::string& seen = finding.evidence.seen;
    const std::string& expected = finding.evidence.expected;
    const auto same = std::ranges::mismatch(seen, expected).in1 - seen.begin();
    const std::size_t size = std::max({seen.size(), expected.size(), std::size_t{1}});
    return 0.1 + 0.3 * static_cast<double>(same) / static_cast<double>(size);
}

/// Criteria of any kind, which are simply judged again on each copy.
class RunGoal : public Goal {
public:
    RunGoal(Bench& bench, Places places) : bench_(bench) {
        criteria = std::move(places);
        for (const std::size_t place : criteria) {
            if (bench.findings[place].is_no() || bench.findings[place].is_yes()) {
                tests_.push_back(place);
            }
        }
    }

    std::optional<Merit> merit_of(check::Answer& copy) override {
        Merit merit;
        for (const std::size_t place : tests_) {
            note(merit, &copy == &bench_.answer ? bench_.findings[place] : judge(place, copy));
        }
        return bench_.answer.obstacle() && is_batch() ? std::nullopt : std::optional(merit);
    }

    std::size_t batch_size() const override {
        const double affordable = bench_.effort.left() / bench_.effort.run_cost();
        // Where builds are dear, one must serve for all the tries.
        const double share = are_builds_dear() ? 0.7 : 0.25;
        const double most = bench_.is_rewritten ? most_rewritten : 300;
        return static_cast<std::size_t>(std::clamp(affordable * share, 10.0, most));
    }

    void screen(const program::Variant& /*base*/, repair::Switchboard& board, const Merit& now,
                const Listener& listener) override {
        const auto probe = static_cast<std::size_t>(
            std::ranges::find_if(now.parts, [](double part) { return part < 1; }) -
            now.parts.begin());
        const repair::Idioms& costs = bench_.effort.costs();
        double for_own_builds = bench_.effort.left() / 4;
        const bool builds_by_itself = bench_.answer.variant().builds();  // It may have no `main`.
        bool is_built = false;
        std::optional<check::Answer> twin;
        for (std::size_t index = 0; index < board.changes().size(); ++index) {
            // A dear build would be wasted if its tries were left for the sake of later goals.
            const bool is_paid_for = is_built && are_builds_dear() && board.holds(index);
            if (is_paid_for ? left_for_tries(now) <= 0 : !can_afford_a_build(now)) {
                continue;
            }
            while (bench_.is_rewritten && board.size() > most_rewritten) {
                board.leave_out({});
            }
            if (board.was_refused(index) ||
                (!board.holds(index) && (for_own_builds -= costs.build_cost) < 0)) {
                continue;
            }
            check::Answer copy = bench_.copy(board.copy_with(index, bench_.is_rewritten));
            const bool is_first = board.holds(index) && !std::exchange(is_built, true);
            if (is_first) {
                bench_.effort.spend(costs.edit_cost * static_cast<double>(board.size()));
            }
            if (builds_by_itself && !copy.variant().builds()) {
                if (board.holds(index)) {
                    board.leave_out(copy.build());
                    is_built = false;
                    --index;
                }
                continue;
            }
            const Finding& first =
                board.holds(index) ? judge_held(probe, copy, twin, is_first && needs_harness(now))
                                   : judge(tests_[probe], copy);
            if (const auto merit =
                    after(first, probe, now, copy, board.changes()[index].is_evident);
                merit && !listener(index, *merit)) {
                return;
            }
        }
    }

    bool is_met_by(check::Answer& copy) override {
        return std::ranges::all_of(
                   tests_, [&](std::size_t place) { return judge(place, copy).is_yes(); }) &&
               holds_further(copy);
    }

    std::optional<Tally> tally() override {
        if (!is_batch()) {
            return std::nullopt;
        }
        Tally tally{.tests = tests_.size()};
        std::set<std::string> outputs;
        std::map<std::string, std::size_t> wanted;
        for (const std::size_t place : tests_) {
            const Finding& finding = bench_.findings[place];
            const std::vector<Utterance>& said = finding.evidence.conversation;
            tally.passed += finding.is_yes() ? 1 : 0;
            outputs.insert(said.empty() || said.back().typed ? "" : said.back().text);
            tally.by_chance =
                std::max(tally.by_chance,
                         ++wanted[finding.is_yes() && !said.empty() ? said.back().text
                                                                    : finding.evidence.expected]);
        }
        tally.by_chance = wanted.size() > 1 ? tally.by_chance : 0;
        tally.is_idle = outputs.size() == 1 && wanted.size() > 1 && !outputs.begin()->empty();
        return tally;
    }

private:
    bool is_batch() const { return bench_.rubric.criteria[criteria.front()].is_batch; }

    bool are_builds_dear() const {
        const repair::Idioms& costs = bench_.effort.costs();
        return costs.build_cost > 5 * costs.run_cost && costs.run_cost > 10;
    }

    static bool needs_harness(const Merit& now) { return !now.clues.runs_main; }

    /// Confirming a repair builds its harness again.
    double left_for_tries(const Merit& now) const {
        const double confirming = needs_harness(now) ? bench_.effort.costs().build_cost : 0;
        return bench_.effort.all_left() - confirming;
    }

    /// Dear builds are begun only if there will be something left to try in them.
    bool can_afford_a_build(const Merit& now) const {
        const repair::Idioms& costs = bench_.effort.costs();
        const double price = (needs_harness(now) ? 2 : 1) * costs.build_cost + 5 * costs.run_cost;
        return !bench_.effort.is_spent() && (!are_builds_dear() || left_for_tries(now) >= price);
    }

    const Finding& judge(std::size_t place, check::Answer& copy) {
        const check::scenario::FurtherNumbers asked(copy);
        return bench_.judge(place, copy);
    }

    static void note(Merit& merit, const Finding& finding) {
        if (merit.is_full() && !finding.is_yes()) {
            const std::optional<SourceLine>& line = finding.evidence.source;
            merit.clues = {.crash_line = line ? line->number : 0,
                           .crash = finding.evidence.report,
                           .expected = finding.evidence.expected,
                           .seen = finding.evidence.seen,
                           .told = finding.evidence.message,
                           .runs_main = !finding.evidence.conversation.empty()};
            for (const Utterance& utterance : finding.evidence.conversation) {
                merit.clues.told += utterance.typed ? "\n" + utterance.text : "";
            }
        }
        merit.parts.push_back(nearness_of(finding));
    }

    /// Of a try that is built into a switchboard. Where checks read that itself, all such tries
    /// have one text, and `twin` keeps what was found in it. A harness is built once for all
    /// the tries, so that build is no sign of rewriting.
    const Finding& judge_held(std::size_t test, check::Answer& copy,
                              std::optional<check::Answer>& twin, bool builds_harness) {
        if (bench_.is_rewritten) {
            if (!twin || twin->sources().files != copy.sources().files) {
                twin.emplace(bench_.copy(copy.variant()));
            }
            check::steer_like(copy, *twin);
        }
        const long builds = copy.variant().work().builds + (builds_harness ? 1 : 0);
        const Finding& finding = judge(tests_[test], copy);
        if (!copy.language().syntax()->table().is_script && copy.variant().work().builds > builds) {
            bench_.is_rewritten = true;
        }
        return finding;
    }

    /// The merit of a try, from what the first failing test made of it. Nothing if it is no better.
    std::optional<Merit> after(const Finding& first, std::size_t probe, const Merit& now,
                               check::Answer& copy, bool is_evident) {
        Merit merit;
        if (!first.is_yes()) {
            note(merit, first);
            const double nearness = merit.parts.front();
            merit.parts = now.parts;
            merit.parts[probe] = nearness;
            return nearness > now.parts[probe] || is_evident ? std::optional(merit) : std::nullopt;
        }
        for (std::size_t test = 0; test < tests_.size(); ++test) {
            note(merit, test == probe ? first : judge(tests_[test], copy));
            if (merit.parts.back() < 1 && now.parts[test] == 1) {
                return std::nullopt;
            }
        }
        // The plain copy is put through them all, so a try takes only as many as may save a build.
        const repair::Idioms& costs = bench_.effort.costs();
        if (bench_.spoils_a_conversation(
                copy, 2 + static_cast<std::size_t>(costs.build_cost / costs.run_cost / 2))) {
            return std::nullopt;
        }
        return merit.is_full() && !holds_further(copy) ? std::nullopt : std::optional(merit);
    }

    bool holds_further(check::Answer& copy) {
        std::vector<const Evidence*> conversations;
        for (const std::size_t place : tests_) {
            conversations.push_back(&bench_.findings[place].evidence);
        }
        check::Answer faulty = bench_.copy(bench_.answer.variant().as_try({}));
        return holds_on_further_input(copy, faulty, conversations, is_batch());
    }

    Bench& bench_;
    Places tests_;
};

/// A run went wrong. Code that is missing, or that does not build, is no matter of small edits.
bool went_wrong(const Finding& finding) {
    if (!finding.is_no() || finding.faults.front().is_obstacle) {
        return false;
    }
    const Fault& fault = finding.faults.front();
    const bool has_run = !finding.evidence.conversation.empty();
    switch (fault.kind) {
    case Fault::Kind::wrong:
        return has_run || !fault.name.empty();  // A remark on style has neither.
    case Fault::Kind::limit:
        return fault.name == "time" || fault.name == "output";
    case Fault::Kind::unmet:
        return has_run;
    default:
        return fault.kind == Fault::Kind::crash;
    }
}

}  // namespace

Goals run_goals(Bench& bench) {
    Goals goals;
    Places batches;
    bool has_lost_batch = false;
    for (std::size_t place = 0; place < bench.findings.size(); ++place) {
        const rubric::Criterion& criterion = bench.rubric.criteria[place];
        const Finding& finding = bench.findings[place];
        if (criterion.is_batch) {
            batches.push_back(place);
            has_lost_batch = has_lost_batch || finding.is_no();
        } else if (finding.is_no() && !asks_for_results(criterion)) {
            goals.push_back(std::make_unique<RunGoal>(bench, Places{place}));
            goals.back()->is_promising = went_wrong(finding) || !criterion.tables.empty();
        }
    }
    if (has_lost_batch) {
        const bool is_promising = std::ranges::any_of(
            batches, [&](std::size_t place) { return went_wrong(bench.findings[place]); });
        goals.insert(goals.begin(), std::make_unique<RunGoal>(bench, std::move(batches)));
        goals.front()->is_promising = is_promising;
    }
    return goals;
}

}  // namespace grader::marking
