#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/base/error.hpp"
#include "grader/intake/table.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

/// Whether a decision applies to a student. `waiting`: their mark on its criterion is in review.
using Chosen = std::function<bool(const store::StudentSummary&, bool waiting)>;

std::optional<double> marks_in(const Request& request) {
    if (!request.field("withdraw").empty()) {
        return std::nullopt;
    }
    const std::optional<double> marks = intake::parse_decimal(trim(request.field("marks")));
    if (!marks) {
        throw InputError("give the marks as a number, such as 1 or 0.5");
    }
    return marks;
}

Strings students_of(const auto& rulings) {
    Strings ids;
    for (const store::Ruling& ruling : rulings) {
        ids.push_back(ruling.student);
    }
    return ids;
}

std::size_t place_in(const Scheme& scheme, const std::string& id) {
    std::size_t place = 0;
    for (const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            if (criterion.id == id) {
                return place;
            }
            ++place;
        }
    }
    throw InputError(fmt::format("the rubric has no criterion `{}`; load the page again", id));
}

/// Gives the form's marks and note, on the form's criterion, to the students who are chosen.
Response decide(const Visit& visit, const Chosen& chosen, const std::string& if_no_one) {
    const auto room = visit.room();
    store::Ruling ruling{.criterion = visit.request.field("criterion"),
                         .marks = marks_in(visit.request),
                         .note = std::string(trim(visit.request.field("note")))};
    const std::size_t place = place_in(room->record().scheme(), ruling.criterion);
    std::vector<store::Ruling> rulings;
    std::string who;
    const auto students = room->students();
    for (const store::StudentSummary& student : *students) {
        const bool waiting =
            place < student.marks.size() && student.marks[place].verdict == Verdict::review;
        if (chosen(student, waiting)) {
            ruling.student = student.id;
            rulings.push_back(ruling);
            who = rulings.size() == 1 ? student.shown_name
                                      : fmt::format("{} students", rulings.size());
        }
    }
    if (rulings.empty()) {
        throw InputError(if_no_one);
    }
    std::int64_t batch = 0;
    room->change([&](store::Record& record) {
        batch = record.decide(rulings);
        return students_of(rulings);
    });
    const std::string what = ruling.marks ? counted(*ruling.marks, "mark") : "the grader’s verdict";
    return reply({{"message", fmt::format("Saved: {} on {} for {}.", what, ruling.criterion, who)},
                  {"undo", std::to_string(batch)}});
}

}  // namespace

Response decide_for_student(const Visit& visit) {
    const std::string id = visit.student().id;
    return decide(
        visit, [&](const store::StudentSummary& student, bool) { return student.id == id; },
        "this student is no longer in the class");
}

Response decide_question(const Visit& visit) {
    const Strings ticked = visit.request.all("student");
    const std::set<std::string> stems(ticked.begin(), ticked.end());
    // A page that has fallen behind must not overrule what was decided since.
    return decide(
        visit,
        [&](const store::StudentSummary& student, bool waiting) {
            return waiting && stems.contains(student.file_stem);
        },
        stems.empty() ? "tick at least one student"
                      : "this has been decided already; load the page again");
}

Response decide_for_everyone(const Visit& visit) {
    const bool all = visit.request.field("whom") == "all";
    return decide(
        visit,
        [&](const store::StudentSummary& student, bool waiting) {
            return all ? student.status == Status::marked : waiting;
        },
        all ? "no one has been marked yet" : "no one is waiting for review on that criterion");
}

Response comment_on_student(const Visit& visit) {
    const std::string id = visit.student().id;
    visit.room()->change([&](store::Record& record) {
        record.set_comment(id, std::string(trim(visit.request.field("comment"))));
        return Strings{id};
    });
    return reply({{"message", "Your comment is saved."}});
}

Response undo_decision(const Visit& visit) {
    std::optional<std::int64_t> batch;
    if (const auto number = parse_number(visit.request.field("batch"))) {
        batch = static_cast<std::int64_t>(std::clamp(*number, 0.0, 1e18));
    }
    const auto room = visit.room();
    std::vector<store::Decision> undone;
    room->change([&](store::Record& record) {
        undone = record.undo(batch);
        return students_of(undone);
    });
    if (undone.empty()) {
        throw InputError("there is no decision to undo");
    }
    const std::string who = undone.size() == 1
                                ? room->record().student(undone.front().student).shown_name
                                : fmt::format("{} students", undone.size());
    return reply({{"message", fmt::format("Undone: {} for {}.", undone.front().criterion, who)}});
}

}  // namespace grader::web
