#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/base/error.hpp"
#include "grader/intake/table.hpp"
#include "grader/report/text/explanation.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/pages/marks.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

/// Whether a decision applies to a student, who has this mark on its criterion.
using Chosen = std::function<bool(const store::StudentSummary&, const store::Mark&)>;

double marks_in(const std::string& text) {
    const std::optional<double> marks = intake::parse_decimal(trim(text));
    if (!marks) {
        throw InputError("give the marks as a number, such as 1 or 0.5");
    }
    return *marks;
}

std::string joined_notes(const std::string& earlier, const std::string& later) {
    if (contains(later, earlier) || contains(earlier, later)) {
        return later.size() > earlier.size() ? later : earlier;
    }
    return earlier + " " + later;
}

store::CriterionView criterion_of(const store::Record& record, const std::string& student,
                                  const std::string& id) {
    store::StudentView view = record.student(student);
    if (view.status != Status::marked) {
        view.sections = std::move(view.unmarked_sections);
    }
    const store::CriterionView* criterion = report::find_criterion(view, id);
    if (criterion == nullptr) {
        throw InputError(fmt::format("the rubric has no criterion `{}`; load the page again", id));
    }
    return *criterion;
}

/// What a student's page asks for. Of the marks and the note, only one that differs from its `was_`
/// field has been typed: the other may have changed in another tab, and stays as it is stored.
store::Ruling ruling_for(const Request& request, const store::CriterionView& now,
                         const std::string& stored_note) {
    const auto text = [&](const std::string& name) {
        return std::string(trim(request.field(name)));
    };
    const auto typed = [&](const std::string& name) {
        return request.fields.contains(name) &&
               (!request.fields.contains("was_" + name) || text(name) != text("was_" + name));
    };
    store::Ruling ruling{.criterion = now.id, .note = stored_note};
    if (typed("note")) {
        const bool overtaken =
            request.fields.contains("was_note") && text("was_note") != stored_note;
        ruling.note = overtaken ? joined_notes(stored_note, text("note")) : text("note");
    }
    const bool emptied =
        typed("marks") && text("marks").empty() && request.fields.contains("was_marks");
    if (emptied || !request.field("withdraw").empty()) {
        return ruling;
    }
    if (typed("marks")) {
        ruling.marks = marks_in(text("marks"));
    } else if (now.verdict != Verdict::review) {
        ruling.marks = now.earned;
    }
    return ruling;
}

Strings students_of(const auto& rulings) {
    Strings ids;
    for (const store::Ruling& ruling : rulings) {
        ids.push_back(ruling.student);
    }
    return ids;
}

std::string saved(const store::Ruling& ruling, const std::string& who) {
    return fmt::format("Saved: {} on {} for {}.",
                       ruling.marks ? counted(*ruling.marks, "mark") : "the grader’s verdict",
                       ruling.criterion, who);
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

/// Gives the form's marks, on the form's criterion, to the students who are chosen. Its note joins
/// any that they have.
Response decide(const Visit& visit, const Chosen& chosen, const std::string& if_no_one) {
    const Request& request = visit.request;
    const auto room = visit.room();
    const std::string criterion = request.field("criterion");
    const std::string note(trim(request.field("note")));
    std::optional<double> marks;
    if (request.field("withdraw").empty()) {
        marks = marks_in(request.field(request.fields.contains("marks") ? "marks" : "part"));
    }
    const std::size_t place = place_in(room->record().scheme(), criterion);
    std::vector<store::Ruling> rulings;
    std::string who;
    double replaced = 0;
    const auto students = room->students();
    for (const store::StudentSummary& student : *students) {
        if (place < student.marks.size() && chosen(student, student.marks[place])) {
            const store::Record& record = room->record();
            const std::string own =
                note_on(record, student.id, criterion_of(record, student.id, criterion));
            rulings.push_back({student.id, criterion, marks, joined_notes(own, note)});
            replaced +=
                student.marks[place].decided && student.marks[place].earned != marks ? 1 : 0;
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
    std::string message = saved(rulings.front(), who);
    if (replaced > 0) {
        message += fmt::format(" That replaces {} of yours.", counted(replaced, "mark"));
    }
    if (marks && !request.field("keep").empty()) {
        return keep_decisions(visit, rulings, batch, message);
    }
    return reply({{"message", message}, {"undo", std::to_string(batch)}});
}

}  // namespace

Response decide_for_student(const Visit& visit) {
    const Request& request = visit.request;
    const store::StudentSummary student = visit.student();
    std::map<std::string, std::string> answer;
    visit.room()->change([&](store::Record& record) {
        const store::CriterionView now =
            criterion_of(record, student.id, request.field("criterion"));
        const std::string stored_note = note_on(record, student.id, now);
        store::Ruling ruling = ruling_for(request, now, stored_note);
        ruling.student = student.id;
        if (request.fields.contains("was_note") && ruling.note != trim(request.field("note"))) {
            answer["merged"] = ruling.note;
        }
        // A page may send one change twice: as it is left, and again from the next page.
        const bool same_marks = now.decided ? ruling.marks == now.earned : !ruling.marks;
        if (!same_marks || ruling.note != stored_note || !request.fields.contains("was_marks")) {
            answer["undo"] = std::to_string(record.decide({ruling}));
            answer["message"] = same_marks && ruling.note != stored_note
                                    ? "Your note is saved."
                                    : saved(ruling, student.shown_name);
        }
        return Strings{student.id};
    });
    return reply(answer);
}

Response decide_question(const Visit& visit) {
    const Strings ticked = visit.request.all("student");
    const std::set<std::string> stems(ticked.begin(), ticked.end());
    // A page that has fallen behind must not overrule what was decided since.
    return decide(
        visit,
        [&](const store::StudentSummary& student, const store::Mark& mark) {
            return mark.verdict == Verdict::review && stems.contains(student.file_stem);
        },
        stems.empty() ? "tick at least one student"
                      : "this has been decided already; load the page again");
}

Response decide_for_everyone(const Visit& visit) {
    const std::string whom = visit.request.field("whom");
    const bool waiting = whom != "all" && whom != "undecided";
    return decide(
        visit,
        [&](const store::StudentSummary&, const store::Mark& mark) {
            return waiting ? mark.verdict == Verdict::review : whom == "all" || !mark.decided;
        },
        waiting ? "no one is waiting for review on that criterion"
                : "there is no one to decide for");
}

Response undo_decision(const Visit& visit) {
    const std::optional<std::int64_t> batch = whole_number(visit.request.field("batch"));
    const auto room = visit.room();
    // The key alone never undoes a correction, which the page at hand does not show.
    if (batch && std::ranges::count(room->record().corrections(), *batch,
                                    &store::CorrectionMade::batch) > 0) {
        return undo_correction(visit, *batch);
    }
    std::vector<store::Decision> undone;
    room->change([&](store::Record& record) {
        undone = record.undo(batch);
        return students_of(undone);
    });
    if (undone.empty()) {
        throw InputError("there is no decision to undo");
    }
    const store::StudentView first = room->record().student(undone.front().student);
    const std::string& criterion = undone.front().criterion;
    const std::string who =
        undone.size() == 1 ? first.shown_name : fmt::format("{} students", undone.size());
    return reply({{"message", fmt::format("Undone: {} for {}.", criterion, who)},
                  {"question", room->url(fmt::format("review?criterion={}&student={}",
                                                     url_encoded(criterion), first.file_stem))}});
}

}  // namespace grader::web
