#include "grader/marking/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/lists.hpp"
#include "grader/kinds/suite/suite.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::marking {
namespace {

/// A criterion that earns part of its marks was still failed.
Verdict in_whole_marks(Verdict verdict) {
    return verdict == Verdict::partial ? Verdict::lost : verdict;
}

class Verifier {
public:
    explicit Verifier(const Marker& marker) : marker_(marker), rubric_(marker.rubric()) {}

    Verification outcome;

    void try_reference(const Submission& reference) {
        const std::size_t faults_before = outcome.faults.size();
        sandbox::Sandbox sandbox(rubric_.context.view());
        check::Answer answer = check::rubric_program(rubric_.context, sandbox, reference);
        if (const auto obstacle = answer.obstacle()) {
            add_fault(rubric_.file, reference, "cannot be built", obstacle->evidence);
            return;
        }
        for (const rubric::Transcript& transcript : rubric_.transcripts) {
            if (const check::Finding finding = transcript.check->judge(answer); !finding.is_yes()) {
                add_fault(transcript.place, reference, "does not reproduce this transcript",
                          finding.evidence);
            }
        }
        const auto results = marked(reference, rubric_.file);
        for (std::size_t index = 0; index < results.size(); ++index) {
            if (in_whole_marks(results[index].verdict) == Verdict::lost ||
                std::ranges::count(results[index].faults, check::fault_of_the_suite()) > 0) {
                add_fault(rubric_.criteria[index].place, reference, "loses " + results[index].id,
                          results[index].evidence);
            }
        }
        note_reviews(reference, results);
        if (outcome.faults.size() == faults_before) {
            outcome.passed.push_back(
                summary(reference, results) +
                (rubric_.transcripts.empty()
                     ? ""
                     : fmt::format(", and reproduces {}",
                                   counted(static_cast<double>(rubric_.transcripts.size()),
                                           "transcript"))));
        }
    }

    void try_known_answer(const rubric::KnownAnswer& known) {
        const std::size_t faults_before = outcome.faults.size();
        const auto results = marked(known.submission, known.place);
        if (known.total && !results.empty() && std::abs(earned(results) - *known.total) > 1e-6) {
            add_fault(known.place, known.submission,
                      fmt::format("gets {}, not {}", format_number(earned(results)),
                                  format_number(*known.total)),
                      {});
        }
        for (const CriterionResult& result : results) {
            if (!known.lost) {
                continue;
            }
            const Verdict wanted = is_among(result.id, known.review)  ? Verdict::review
                                   : is_among(result.id, *known.lost) ? Verdict::lost
                                                                      : Verdict::earned;
            if (in_whole_marks(result.verdict) != wanted) {
                add_fault(known.place, known.submission,
                          fmt::format("has {} {}, not {}", result.id,
                                      word_for(in_whole_marks(result.verdict)), word_for(wanted)),
                          result.evidence);
            }
        }
        if (outcome.faults.size() == faults_before) {
            outcome.passed.push_back(summary(known.submission, results) + ", as expected");
        }
    }

private:
    void note_reviews(const Submission& reference, const std::vector<CriterionResult>& results) {
        double marks = 0;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const CriterionResult& result = results[index];
            if (result.verdict != Verdict::review) {
                continue;
            }
            marks += rubric_.criteria[index].about.marks;
            if (result.evidence.doubt != Unsure::question) {
                outcome.doubts.push_back(
                    fmt::format("{}: warning: `{}` goes to review even for {}, so it will for "
                                "answers like it. {}",
                                rubric_.criteria[index].place, result.id, reference.name,
                                result.evidence.message));
            }
        }
        outcome.marks_for_review = std::max(outcome.marks_for_review, marks);
    }

    static const char* word_for(Verdict verdict) {
        if (verdict == Verdict::review) {
            return "for review";
        }
        return verdict == Verdict::lost ? "lost" : "earned";
    }

    static double earned(const std::vector<CriterionResult>& results) {
        double sum = 0;
        for (const CriterionResult& result : results) {
            sum += result.earned;
        }
        return sum;
    }

    std::string summary(const Submission& program,
                        const std::vector<CriterionResult>& results) const {
        Strings pending;
        for (const CriterionResult& result : results) {
            if (result.verdict == Verdict::review) {
                pending.push_back(result.id);
            }
        }
        return fmt::format("{} gets {} of {}{}", program.name, format_number(earned(results)),
                           format_number(rubric_.scheme.total),
                           pending.empty() ? "" : " with " + in_words(pending) + " for review");
    }

    /// Empty, with a fault noted, if the rubric could not mark it.
    std::vector<CriterionResult> marked(const Submission& program, const std::string& place) {
        StudentResult result = marker_.mark(program);
        if (result.status != Status::marked) {
            add_fault(place, program, "cannot be marked", {result.error});
        }
        return std::move(result.criteria);
    }

    void add_fault(const std::string& place, const Submission& program, const std::string& what,
                   const Evidence& evidence) {
        outcome.faults.emplace_back(trim(fmt::format("{}: {} {}. {}\n{}", place, program.name, what,
                                                     evidence.message, evidence.report)));
    }

    const Marker& marker_;
    const rubric::Rubric& rubric_;
};

}  // namespace

Verification verify(const Marker& marker, const std::function<bool()>& is_wanted) {
    Verifier verifier(marker);
    for (const Submission& reference : marker.rubric().context.references) {
        if (!is_wanted || is_wanted()) {
            verifier.try_reference(reference);
        }
    }
    for (const rubric::KnownAnswer& known : marker.rubric().known_answers) {
        if (!is_wanted || is_wanted()) {
            verifier.try_known_answer(known);
        }
    }
    return verifier.outcome;
}

}  // namespace grader::marking
