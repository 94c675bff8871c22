#include "grader/marking/marker.hpp"

#include <algorithm>

#include "grader/base/cache.hpp"
#include "grader/base/disk.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/needs.hpp"
#include "grader/check/salvage.hpp"
#include "grader/languages/detect.hpp"
#include "grader/marking/crashes.hpp"
#include "grader/marking/judging.hpp"
#include "grader/marking/mending.hpp"
#include "grader/marking/pictures.hpp"
#include "grader/marking/precedents.hpp"
#include "grader/marking/repair/tracing.hpp"
#include "grader/marking/second_look.hpp"
#include "grader/rubric/load.hpp"
#include "grader/rubric/locate.hpp"
#include "grader/sandbox/journal.hpp"

namespace grader::marking {
namespace {

/// A new build of the grader may judge differently, so it reuses nothing.
std::string with_this_build(const std::string& key) {
    return fingerprint(build_identity() + key);
}

std::string basis_of(const rubric::Criterion& criterion) {
    return with_this_build(criterion.basis);
}

const CriterionResult* still_valid(const rubric::Criterion& criterion,
                                   const StudentResult& earlier) {
    const auto found =
        std::ranges::find(earlier.criteria, criterion.about.id, &CriterionResult::id);
    // A second look, a repair and a part mark depend on the other criteria too.
    const bool holds = found != earlier.criteria.end() && found->basis == basis_of(criterion) &&
                       found->evidence.doubt != Unsure::second_look &&
                       found->evidence.doubt != Unsure::decided &&
                       found->evidence.repairs.empty() && found->evidence.working.empty();
    return holds ? &*found : nullptr;
}

bool wholly_valid(const rubric::Rubric& rubric, const StudentResult& earlier) {
    return std::ranges::equal(rubric.criteria, earlier.criteria,
                              [](const rubric::Criterion& now, const CriterionResult& then) {
                                  return now.about.id == then.id && basis_of(now) == then.basis;
                              });
}

/// The teacher may since have installed what it lacked.
bool lacked_something(const StudentResult& earlier) {
    return std::ranges::any_of(earlier.criteria, [](const CriterionResult& result) {
        return result.evidence.doubt == Unsure::lack;
    });
}

bool tells_of_a_crash(const StudentResult& earlier) {
    return std::ranges::any_of(earlier.criteria, [](const CriterionResult& result) {
        return std::ranges::count(result.faults, Fault::Kind::crash, &Fault::kind) > 0;
    });
}

Findings without_a_program(const rubric::Rubric& rubric, const languages::Detection& found) {
    const bool unreadable = found.outcome == languages::Detection::Outcome::unreadable;
    Findings findings(rubric.criteria.size(),
                      unreadable ? check::Finding::cannot_tell({found.message}).named("unreadable")
                                 : check::Finding::no(check::Proof::search({}, {}), {found.message},
                                                      Fault::absent("program"))
                                       .as_obstacle());
    return findings;
}

/// False, with nothing entered, if a verdict would then rest on runs that were not made.
bool judge_what_changed(const rubric::Rubric& rubric, check::Answer& answer,
                        const StudentResult& earlier) {
    // What a crash costs depends on every criterion that meets it.
    if (rubric.mend && tells_of_a_crash(earlier)) {
        return false;
    }
    const check::Ledger before = answer.ledger;
    PastCrashes past(rubric, answer);
    for (const rubric::Criterion& criterion : rubric.criteria) {
        if (const CriterionResult* kept = still_valid(criterion, earlier)) {
            answer.ledger.findings.emplace_back(*kept);
            std::ranges::for_each(kept->notes, [&](auto& note) { answer.note(note); });
        } else {
            past.judge(criterion);
        }
    }
    past.settle();
    if (std::ranges::any_of(answer.ledger.findings, check::is_held_back)) {
        answer.ledger = before;
        return false;
    }
    return true;
}

Findings judge_all(const rubric::Rubric& rubric, check::Answer& answer,
                   const StudentResult* earlier) {
    if (earlier == nullptr || !judge_what_changed(rubric, answer, *earlier)) {
        judge_every(rubric, answer);
    }
    if (rubric.mend) {
        doubt_what_is_past_mending(answer);
    }
    return answer.ledger.findings;
}

void mark_files(const rubric::Rubric& rubric, const sandbox::View& view,
                const Submission& submission, const StudentResult* earlier, StudentResult& result) {
    languages::Detection found = languages::detect(submission, rubric.context.languages);
    result.notes = found.notes;
    Findings findings;
    std::vector<Traced> traces;
    if (found.outcome == languages::Detection::Outcome::found) {
        result.language = found.language->name();
        result.main_file = found.sources.main_file;
        result.other_main_files = found.other_main_files;
        result.isolation = sandbox::isolation();
        sandbox::Sandbox sandbox(view);
        // Only marking again draws on earlier runs, so a new results folder starts afresh.
        const Cache journals("runs");
        const std::string work = with_this_build(fingerprint(submission.files));
        if (const auto saved = earlier != nullptr ? journals.recall(work) : std::nullopt) {
            sandbox.journal().load(*saved);
        }
        check::Answer answer(rubric.context, sandbox, *found.language, std::move(found.sources));
        std::ranges::for_each(found.notes, [&](auto& note) { answer.note(note); });
        if (const auto rest = check::without_broken_parts(answer)) {
            answer.enter(*rest);
            answer.replace(rest->copy);
        }
        auto mended = rubric.mend ? judge_mended(rubric, answer) : std::nullopt;
        findings = mended ? std::move(*mended) : judge_all(rubric, answer, earlier);
        traces = trace_faults(rubric, answer, findings);
        take_second_look(rubric, answer, findings);
        result.notes = answer.notes();
        add_pictures(answer, findings, result);
        if (sandbox.journal().has_grown()) {
            journals.remember(work, sandbox.journal().saved());
        }
    } else {
        findings = without_a_program(rubric, found);
    }
    result.criteria = verdicts(rubric, findings);
    add_traces(rubric, traces, result.criteria);
    follow_precedents(rubric, submission.files, result);
    for (std::size_t index = 0; index < result.criteria.size(); ++index) {
        result.criteria[index].basis = basis_of(rubric.criteria[index]);
    }
}

}  // namespace

Marker::Marker(const std::string& rubric, std::vector<std::string> private_paths)
    : rubric_(rubric::load(rubric::locate(rubric))), private_paths_(std::move(private_paths)) {}

Marker::~Marker() = default;

const Scheme& Marker::scheme() const {
    return rubric_->scheme;
}

std::string Marker::rubric_path() const {
    return fs::absolute(rubric_->file).lexically_normal();
}

StudentResult Marker::mark(const Submission& submission, const StudentResult* earlier) const {
    if (earlier != nullptr && lacked_something(*earlier)) {
        earlier = nullptr;
    }
    StudentResult result;
    if (submission.files.empty()) {
        result.status = Status::missing;
    } else if (earlier != nullptr && wholly_valid(*rubric_, *earlier)) {
        result = *earlier;
    } else {
        try {
            mark_files(*rubric_, rubric_->context.view(private_paths_), submission, earlier,
                       result);
        } catch (const std::exception& fault) {
            result.status = Status::error;
            result.error = valid_utf8(fault.what());
        }
    }
    result.id = submission.id;
    result.name = submission.name;
    return result;
}

}  // namespace grader::marking
