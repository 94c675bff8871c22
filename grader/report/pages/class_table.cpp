#include "grader/report/pages/class_table.hpp"

#include <cmath>

#include "grader/base/text.hpp"
#include "grader/report/pages/fields.hpp"

namespace grader::report {
namespace {

/// Rows are drawn this many at a time, so that a large class's fields are never all in memory.
constexpr std::size_t rows_at_once = 200;

/// The words and the tone of what the teacher should most know about this student.
std::pair<std::string, std::string_view> state_of(const store::StudentSummary& student) {
    if (student.status != Status::marked) {
        return {student.status == Status::missing ? "Missing" : "Not marked", "lost"};
    }
    if (student.pending > 0) {
        return {format_number(student.pending) + " to review", "review"};
    }
    if (student.stale) {
        return {"Work changed", "review"};
    }
    if (student.late_penalty > 0) {
        return {"Late: −" + format_number(student.late_penalty), "partial"};
    }
    return {student.late ? "Late" : "", "partial"};
}

Fields row_of(const store::StudentSummary& student, const StudentLinks& links) {
    std::string marks;
    for (const store::Mark& mark : student.marks) {
        marks += store::name_of(mark.verdict).front();
    }
    const auto [state, tone] = state_of(student);
    Fields row;
    row.text("name", student.shown_name)
        .text("id", student.shown_id == student.shown_name ? "" : student.shown_id)
        .text("link", links.to(student))
        .text("total", student.total ? format_number(*student.total) : "–")
        .text("band", student.band)
        .text("state", state)
        .text("tone", tone)
        .text("marks", marks);
    return row;
}

std::string draw_rows(const ClassFacts& facts, const StudentLinks& links) {
    std::string html;
    Fields::List rows;
    for (const store::StudentSummary& student : facts.students) {
        rows.push_back(row_of(student, links));
        if (rows.size() == rows_at_once || &student == &facts.students.back()) {
            html += render("report/pages/assets/class_rows.html",
                           Fields().list("rows", std::exchange(rows, {})));
        }
    }
    return html;
}

/// The percentage of a criterion's decided marks that the class earned.
std::string success_at(const ClassFacts& facts, std::size_t place) {
    double earned = 0;
    double possible = 0;
    for (const store::StudentSummary& student : facts.students) {
        if (place < student.marks.size() && student.marks[place].verdict != Verdict::review) {
            earned += student.marks[place].earned;
            possible += facts.criteria[place].marks;
        }
    }
    return possible > 0 ? format_number(std::round(100 * earned / possible)) : "–";
}

}  // namespace

std::string draw_class_table(const ClassFacts& facts, const StudentLinks& links) {
    Fields::List columns;
    for (const Scheme::Section& section : facts.scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            const std::string success = success_at(facts, columns.size());
            columns.emplace_back()
                .text("id", criterion.id)
                .text("title", replace_all(criterion.title, "`", ""))
                .text("success", success)
                .flag("long", criterion.id.size() > 3)
                .flag("first", &criterion == section.criteria.data());
        }
    }
    return render(
        "report/pages/assets/class_table.html",
        Fields().list("columns", std::move(columns)).text("rows", draw_rows(facts, links)));
}

}  // namespace grader::report
