#include <fmt/core.h>

#include <map>

#include "grader/store/alias.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

/// Each criterion's id, and then "2" or "review".
Strings marks_by_criterion(const StudentView& student) {
    Strings marks;
    for (const SectionView& section : student.sections) {
        for (const CriterionView& criterion : section.criteria) {
            marks.push_back(criterion.id);
            marks.push_back(criterion.verdict == Verdict::review ? "review"
                                                                 : format_number(criterion.earned));
        }
    }
    return marks;
}

Strings criteria_that_changed(const Strings& before, const Strings& after) {
    if (before.empty() || after.empty()) {
        return {};
    }
    std::map<std::string, std::string> old_marks;
    for (std::size_t at = 0; at + 1 < before.size(); at += 2) {
        old_marks[before[at]] = before[at + 1];
    }
    Strings details;
    for (std::size_t at = 0; at + 1 < after.size(); at += 2) {
        const std::string& mark = after[at + 1];
        const auto old = old_marks.extract(after[at]);
        if (!old && mark != "0") {
            details.push_back(fmt::format("{} (new) {}", after[at], mark));
        } else if (old && old.mapped() != mark) {
            details.push_back(fmt::format("{} {} → {}", after[at], old.mapped(), mark));
        }
    }
    for (const auto& [id, mark] : old_marks) {
        if (mark != "0") {
            details.push_back(id + " (removed)");
        }
    }
    return details;
}

}  // namespace

std::string describe_mark(const StudentSummary& student) {
    if (!student.final_mark) {
        return std::string(name_of(student.status));
    }
    Strings asides;
    if (student.late_penalty > 0) {
        asides.push_back(fmt::format("{} earned, {} off for lateness",
                                     format_number(student.total.value_or(0)),
                                     format_number(student.late_penalty)));
    }
    if (student.pending > 0) {
        asides.push_back(format_number(student.pending) + " pending");
    }
    return format_number(*student.final_mark) +
           (asides.empty() ? "" : " (" + join(asides, "; ") + ")");
}

void Record::Tables::note_change(const std::string& id, const std::string& why,
                                 const Terms& terms) {
    const Strings state = column(
        "SELECT gone FROM students WHERE id = ?1 AND "
        "(gone OR NOT EXISTS (SELECT 1 FROM awaited WHERE id = ?1))",
        id);
    if (state.empty()) {
        return;
    }
    const bool gone = state.front() != "0";
    const StudentView student = plain_view(id, Depth::verdicts, terms);
    const Strings marks = gone ? Strings{} : marks_by_criterion(student);
    Change change{.to = gone ? "not in the class" : describe_mark(student)};
    Strings old_marks;
    if (Rows last =
            query("SELECT became, marks FROM changes WHERE student = ? ORDER BY batch DESC", id);
        last.next()) {
        change.from = last.text(0);
        old_marks = last.list(1);
    }
    change.details = criteria_that_changed(old_marks, marks);
    if (change.from == change.to && change.details.empty()) {
        return;
    }
    const bool same_marks = !marks.empty() && !old_marks.empty() && change.details.empty();
    change.why = same_marks && student.pending == 0 ? "the late penalty changed"
                 : !why.empty()                     ? why
                 : marks == old_marks               ? "the late penalty changed"
                                                    : "the rubric changed";
    run("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", id, next_batch(), change.from,
        change.to, change.why, change.details, marks);
}

void Record::Tables::note_changes(const Strings& ids, const std::string& why) {
    const auto held = terms();
    for (const std::string& id : ids) {
        note_change(id, why, *held);
    }
}

std::vector<Change> Record::changes(const std::string& id) const {
    return tables_->reading([&] {
        const auto terms = tables_->terms();
        std::vector<Change> all;
        Rows rows = tables_->query(
            "SELECT batch, student, was, became, why, details, "
            "EXISTS (SELECT 1 FROM students WHERE id = student AND NOT gone) FROM changes "
            "WHERE was != '' AND ? IN (student, '') ORDER BY batch",
            id);
        while (rows.next()) {
            const std::string student = rows.text(1);
            const std::string stem = file_stem_of(
                terms->rules.anonymous ? alias_of(terms->scheme.id, student) : student);
            all.push_back({on_the_wall(rows.integer(0) / 1000), student,
                           tables_->shown_name(student, *terms), rows.integer(6) != 0 ? stem : "",
                           rows.text(2), rows.text(3), rows.text(4), rows.list(5)});
        }
        return all;
    });
}

}  // namespace grader::store
