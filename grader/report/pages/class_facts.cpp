#include "grader/report/pages/class_facts.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace grader::report {
namespace {

/// The students who lost one criterion with the same message.
struct Alike {
    std::size_t count = 0;
    /// The one with the highest total, whose example is the clearest.
    struct {
        std::size_t student = 0;
        std::size_t criterion = 0;
    } best;
};

/// One student's loss of one criterion.
struct Loss {
    std::size_t student = 0;
    std::size_t criterion = 0;
    std::size_t message = 0;  ///< Its hash.
    std::string lesson;
};

struct Tally {
    Mistake mistake;
    std::unordered_map<std::size_t, Alike> by_message;
    Alike commonest;
};

void count_loss(Tally& tally, const Loss& loss,
                const std::vector<store::StudentSummary>& students) {
    std::vector<std::size_t>& counted = tally.mistake.students;
    if (!counted.empty() && counted.back() == loss.student) {
        return;
    }
    counted.push_back(loss.student);
    Alike& alike = tally.by_message[loss.message];
    if (alike.count++ == 0 || students[loss.student].total > students[alike.best.student].total) {
        alike.best = {loss.student, loss.criterion};
    }
    if (std::pair(alike.count, students[alike.best.student].total) >
        std::pair(tally.commonest.count, students[tally.commonest.best.student].total)) {
        tally.commonest = alike;
    }
}

/// By the fault itself where several students share one, and otherwise by the criterion.
void group_losses(ClassFacts& facts, const std::vector<Loss>& losses) {
    std::map<std::string, std::set<std::size_t>> learners;
    for (const Loss& loss : losses) {
        learners[loss.lesson].insert(loss.student);
    }
    std::map<std::pair<std::size_t, std::string>, Tally> tallies;
    for (const Loss& loss : losses) {
        const std::string lesson = learners[loss.lesson].size() > 1 ? loss.lesson : "";
        count_loss(tallies[{lesson.empty() ? loss.criterion : 0, lesson}], loss, facts.students);
    }
    for (auto& [key, tally] : tallies) {
        tally.mistake.lesson = key.second;
        tally.mistake.criterion = tally.commonest.best.criterion;
        tally.mistake.example = tally.commonest.best.student;
        facts.mistakes.push_back(std::move(tally.mistake));
    }
    std::ranges::stable_sort(facts.mistakes, std::greater(),
                             [](const Mistake& mistake) { return mistake.students.size(); });
}

void add_final_marks(ClassFacts& facts) {
    std::vector<double> so_far;
    for (const store::StudentSummary& student : facts.students) {
        if (has_any_verdict(student)) {
            (student.pending > 0 ? so_far : facts.final_marks)
                .push_back(student.final_mark.value_or(0));
        }
    }
    facts.provisional = facts.final_marks.empty() && !so_far.empty();
    if (facts.provisional) {
        facts.final_marks = std::move(so_far);
    }
    std::ranges::sort(facts.final_marks);
}

}  // namespace

bool has_any_verdict(const store::StudentSummary& student) {
    return std::ranges::any_of(
        student.marks, [](const store::Mark& mark) { return mark.verdict != Verdict::review; });
}

ClassFacts gather_facts(const store::Record& record) {
    ClassFacts facts{.scheme = record.scheme()};
    for (const Scheme::Section& section : facts.scheme.sections) {
        facts.criteria.insert(facts.criteria.end(), section.criteria.begin(),
                              section.criteria.end());
        facts.section_titles.resize(facts.criteria.size(), section.title);
    }
    std::vector<Loss> losses;
    record.each_student([&](const store::StudentView& student) {
        facts.students.push_back(static_cast<const store::StudentSummary&>(student));
        std::size_t place = 0;
        for (const store::SectionView& section : student.sections) {
            for (const store::CriterionView& criterion : section.criteria) {
                const bool lost =
                    criterion.verdict == Verdict::lost || criterion.verdict == Verdict::partial;
                if (lost && criterion.same_fault_as.empty() && place < facts.criteria.size()) {
                    losses.push_back(
                        {facts.students.size() - 1, place,
                         std::hash<std::string>()(criterion.evidence.message),
                         criterion.faults.empty() ? "" : criterion.faults.front().lesson});
                }
                ++place;
            }
        }
    });
    add_final_marks(facts);
    group_losses(facts, losses);
    return facts;
}

double pending_marks(const std::vector<store::StudentSummary>& students) {
    double pending = 0;
    for (const store::StudentSummary& student : students) {
        pending += student.pending;
    }
    return pending;
}

}  // namespace grader::report
