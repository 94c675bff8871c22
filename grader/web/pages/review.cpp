#include <algorithm>
#include <map>

#include "grader/base/hash.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/report/pages/student.hpp"
#include "grader/report/text/explanation.hpp"
#include "grader/rubric/precedents.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/pages/comments.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/marks.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/pages/work.hpp"

namespace grader::web {
namespace {

constexpr int highest_key = 9;

/// A button for each whole number of marks between none and all that has a key, and for half.
Fields::List part_marks(double max) {
    std::map<double, Strings> keys{{max / 2, {"H"}}};
    for (int marks = 1; marks < max && marks <= highest_key; ++marks) {
        keys[marks].push_back(std::to_string(marks));
    }
    Fields::List parts;
    for (const auto& [marks, own] : keys) {
        parts.emplace_back()
            .number("marks", marks)
            .text("keys", join(own, " "))
            .flag("fraction", own == Strings{"H"});
    }
    return parts;
}

/// From 1: the question on this criterion for this student, or else the one at this place.
std::size_t question_number(const std::vector<Question>& questions, const Request& request) {
    const std::string criterion = request.field("criterion");
    const std::string stem = request.field("student");
    for (std::size_t index = 0; index < questions.size(); ++index) {
        if (questions[index].criterion == criterion &&
            std::ranges::count(questions[index].students, stem, &Waiting::file_stem) > 0) {
            return index + 1;
        }
    }
    // Past the end, the queue comes round to those that were skipped.
    const double at = parse_number(request.field("at")).value_or(1);
    return at >= 1 && at <= static_cast<double>(questions.size()) ? static_cast<std::size_t>(at)
                                                                  : 1;
}

std::string section_title(const store::StudentView& student, const std::string& criterion) {
    const auto section = std::ranges::find_if(student.sections, [&](const store::SectionView& one) {
        return std::ranges::count(one.criteria, criterion, &store::CriterionView::id) > 0;
    });
    return section == student.sections.end() ? "" : section->title;
}

Fields::List members_of(const Question& question, const Waiting& shown) {
    Fields::List members;
    for (const Waiting& student : question.students) {
        members.emplace_back()
            .text("name", student.shown_name)
            .text("stem", student.file_stem)
            .flag("shown", student.id == shown.id);
    }
    return members;
}

std::string draw_question(const Classroom& room, const Question& question, std::size_t number,
                          const std::string& asked_stem) {
    const auto asked = std::ranges::find(question.students, asked_stem, &Waiting::file_stem);
    const Waiting& shown = asked == question.students.end() ? question.students.front() : *asked;
    const store::StudentView student = room.record().student(shown.id);
    const store::CriterionView* criterion = report::find_criterion(student, question.criterion);
    if (criterion == nullptr) {
        throw NotFound("The rubric has just changed. Load this page again.");
    }
    const Evidence evidence = report::for_teacher(criterion->evidence);
    const Files files = room.record().shown_files(student.id);
    const auto flagged =
        evidence.source ? std::vector{*evidence.source} : std::vector<SourceLine>();
    const auto size = static_cast<double>(question.students.size());
    return draw("question",
                Fields()
                    .text("base", room.url())
                    .number("number", static_cast<double>(number))
                    .text("id", criterion->id)
                    .text("key", fingerprint(question.criterion + question.likeness))
                    .text("others", counted(size - 1, "other"))
                    .text("section", report::draw_prose(section_title(student, criterion->id)))
                    .text("title", report::draw_prose(criterion->title))
                    .number("max", criterion->max)
                    .text("returned", about_returned(*criterion))
                    .text("worth", counted(criterion->max, "mark"))
                    .list("parts", part_marks(criterion->max))
                    .text("evidence", report::draw_evidence(evidence, files))
                    .text("unknowns", draw_unknowns(room, evidence.unknowns))
                    .flag("of_words", rubric::is_about_words(evidence.unknowns))
                    .flag("has_work", !files.empty())
                    .text("name", shown.shown_name)
                    .text("stem", shown.file_stem)
                    .text("together", size > 1 ? format_number(size) : "")
                    .list("members", members_of(question, shown))
                    .text("work", draw_work(room, student, files, flagged)));
}

Fields::List criterion_options(const Scheme& scheme, const std::string& selected) {
    Fields::List options;
    for (const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            options.emplace_back()
                .text("id", criterion.id)
                .text("title", replace_all(criterion.title, "`", ""))
                .text("worth", counted(criterion.marks, "mark"))
                .flag("selected", criterion.id == selected);
        }
    }
    return options;
}

}  // namespace

Response review_page(const Visit& visit) {
    const auto room = visit.room();
    const std::vector<Question> questions = room->questions();
    Fields fields;
    std::string criterion;
    if (!questions.empty()) {
        const auto count = static_cast<double>(questions.size());
        const std::size_t number = question_number(questions, visit.request);
        const Question& question = questions[number - 1];
        criterion = question.criterion;
        fields
            .text("question",
                  draw_question(*room, question, number, visit.request.field("student")))
            .number("number", static_cast<double>(number))
            .number("count", count)
            .flag("several", count > 1)
            .text("previous", std::to_string(number > 1 ? number - 1 : questions.size()))
            .text("next", std::to_string(number % questions.size() + 1));
    }
    fields.text("suggestions", draw_suggestions(*room))
        .list("criteria", criterion_options(room->record().scheme(), criterion));
    return framed({"Review", "review", fields, Tab::review}, room.get());
}

}  // namespace grader::web
