#include "grader/report/pages/class_table.hpp"

#include <cmath>

#include "grader/base/text.hpp"
#include "grader/report/pages/fields.hpp"

namespace grader::report {
namespace {

/// Rows are drawn this many at a time, so that a large class's fields are never all in memory.
constexpr std::size_t rows_at_once = 200;
/// A table with more is printed on its side.
constexpr std::size_t most_columns_upright = 28;

/// All that the teacher should know about this student's mark.
Fields::List tags_of(const store::StudentSummary& student) {
    Fields::List tags;
    const auto add = [&](bool applies, const std::string& words, std::string_view tone) {
        if (applies) {
            tags.emplace_back().text("words", words).text("tone", tone);
        }
    };
    add(student.status == Status::missing, "Missing", "lost");
    add(student.status == Status::error, "Not marked", "lost");
    add(student.pending > 0, format_number(student.pending) + " to review", "review");
    add(student.late,
        student.late_penalty > 0 ? "Late: −" + format_number(student.late_penalty) : "Late",
        "partial");
    add(student.stale, "Work changed", "review");
    return tags;
}

Fields row_of(const store::StudentSummary& student, const StudentLinks& links) {
    std::string marks;
    for (const store::Mark& mark : student.marks) {
        marks += store::name_of(mark.verdict).front();
    }
    Fields row;
    row.text("name", student.shown_name)
        .text("id", student.shown_id == student.shown_name ? "" : student.shown_id)
        .text("link", links.to(student))
        .text("total",
              has_any_verdict(student) ? format_number(student.final_mark.value_or(0)) : "–")
        .text("band", student.band)
        .list("tags", tags_of(student))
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
    const bool wide = columns.size() > most_columns_upright;
    return render("report/pages/assets/class_table.html",
                  Fields()
                      .flag("wide", wide)
                      .list("columns", std::move(columns))
                      .text("rows", draw_rows(facts, links)));
}

}  // namespace grader::report
