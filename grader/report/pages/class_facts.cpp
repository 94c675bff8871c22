#include "grader/report/pages/class_facts.hpp"

#include <algorithm>
#include <unordered_map>

namespace grader::report {
namespace {

/// The students who lost one criterion with the same message.
struct Alike {
    std::size_t count = 0;
    std::size_t best = 0;  ///< The one with the highest total, whose example is the clearest.
};

struct Tally {
    std::vector<std::size_t> students;
    std::unordered_map<std::size_t, Alike> by_message;
    Alike commonest;
};

void count_loss(Tally& tally, const store::CriterionView& criterion,
                const std::vector<store::StudentSummary>& students) {
    const std::size_t place = students.size() - 1;
    tally.students.push_back(place);
    Alike& alike = tally.by_message[std::hash<std::string>()(criterion.evidence.message)];
    if (alike.count++ == 0 || students[place].total > students[alike.best].total) {
        alike.best = place;
    }
    if (std::pair(alike.count, students[alike.best].total) >
        std::pair(tally.commonest.count, students[tally.commonest.best].total)) {
        tally.commonest = alike;
    }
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
    std::vector<Tally> tallies(facts.criteria.size());
    record.each_student([&](const store::StudentView& student) {
        facts.students.push_back(static_cast<const store::StudentSummary&>(student));
        std::size_t place = 0;
        for (const store::SectionView& section : student.sections) {
            for (const store::CriterionView& criterion : section.criteria) {
                const bool lost =
                    criterion.verdict == Verdict::lost || criterion.verdict == Verdict::partial;
                if (lost && criterion.same_fault_as.empty() && place < tallies.size()) {
                    count_loss(tallies[place], criterion, facts.students);
                }
                ++place;
            }
        }
    });
    add_final_marks(facts);
    for (std::size_t place = 0; place < tallies.size(); ++place) {
        if (Tally& tally = tallies[place]; !tally.students.empty()) {
            facts.mistakes.push_back({place, std::move(tally.students), tally.commonest.best});
        }
    }
    std::ranges::stable_sort(facts.mistakes, std::greater(),
                             [](const Mistake& mistake) { return mistake.students.size(); });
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
