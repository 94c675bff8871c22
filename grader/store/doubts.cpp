#include "grader/store/doubts.hpp"

#include <algorithm>
#include <set>

#include "grader/store/alias.hpp"

namespace grader::store {
namespace {

using DoubtKind = Doubt::Kind;

void add_doubts_of_the_class(std::vector<Doubt>& all, const Record& record) {
    const Coverage coverage = record.coverage();
    if (coverage.unfinished) {
        const bool anonymous = record.rules().anonymous;
        const std::string rubric = record.scheme().id;
        Doubt& doubt = all.emplace_back(Doubt{DoubtKind::unfinished, "The marking is unfinished"});
        for (const Awaited& student : record.awaited()) {
            const intake::Person& person = student.person;
            doubt.about.push_back(anonymous             ? alias_of(rubric, person.id)
                                  : person.name.empty() ? person.id
                                                        : person.name);
        }
    }
    if (!coverage.shares.empty()) {
        all.push_back({DoubtKind::share,
                       "This is not the whole class, but only share " + in_words(coverage.shares)});
    }
    Doubt unclaimed{DoubtKind::unclaimed, "Work that matches no student is not marked"};
    for (const KeptHandIn& hand_in : record.hand_ins()) {
        unclaimed.about.push_back(record.shown_text(hand_in.label));
    }
    if (!unclaimed.about.empty()) {
        all.push_back(std::move(unclaimed));
    }
}

void add_unknown_students(std::vector<Doubt>& all, const Record& record, const ClassRules& rules) {
    std::set<std::string> unknown;
    for (const auto& [id, extension] : rules.extensions) {
        unknown.insert(id);
    }
    for (const auto& [id, time] : rules.times) {
        unknown.insert(id);
    }
    if (unknown.empty() || !record.coverage().shares.empty()) {
        return;
    }
    for (const Enrolment& student : record.enrolments()) {
        unknown.erase(student.person.id);
    }
    if (!unknown.empty()) {
        all.push_back({DoubtKind::unknown_students,
                       "An extension or a hand-in time is for nobody in the class",
                       rules.anonymous ? Strings{} : Strings(unknown.begin(), unknown.end())});
    }
}

}  // namespace

std::vector<Doubt> doubts(const Record& record, const std::vector<StudentSummary>& students) {
    std::vector<Doubt> all;
    add_doubts_of_the_class(all, record);
    const auto add = [&](DoubtKind kind, const char* text, const auto& holds) {
        Doubt doubt{kind, text};
        for (const StudentSummary& student : students) {
            if (holds(student)) {
                doubt.about.push_back(student.shown_name);
                doubt.file_stems.push_back(student.file_stem);
            }
        }
        if (!doubt.about.empty()) {
            all.push_back(std::move(doubt));
        }
    };
    add(DoubtKind::not_marked, "Could not be marked",
        [](const auto& student) { return student.status == Status::error; });
    add(DoubtKind::outdated, "Marked by an older rubric",
        [](const auto& student) { return student.outdated; });
    add(DoubtKind::pending, "Marks for you to review",
        [](const auto& student) { return student.pending > 0; });
    add(DoubtKind::returned, "A decision is back in review, as its criterion or its file changed",
        [](const auto& student) { return student.returned; });
    add(DoubtKind::stale, "Decided on code that has since changed",
        [](const auto& student) { return student.stale; });
    add(DoubtKind::lapsed, "A decision no longer counts, as its criterion has left the rubric",
        [](const auto& student) { return student.lapsed; });
    add(DoubtKind::several_programs, "Several files could be the program", [](const auto& student) {
        return !student.other_main_files.empty() && student.chosen_main_file.empty();
    });
    const ClassRules rules = record.rules();
    if (rules.deadline || rules.late_penalty) {
        add(DoubtKind::unknown_times, "No penalty, as the hand-in time is unknown",
            [](const auto& student) {
                return student.total && !student.handed_in && student.late_penalty == 0;
            });
        add(DoubtKind::older_times, "The work changed, but its hand-in time is the old one",
            [](const auto& student) { return student.total && student.time_is_older; });
    }
    if (rules.late_penalty && !rules.deadline) {
        all.push_back({DoubtKind::no_deadline,
                       "With no deadline, only work that the platform calls late is penalised"});
    }
    add_unknown_students(all, record, rules);
    return all;
}

}  // namespace grader::store
