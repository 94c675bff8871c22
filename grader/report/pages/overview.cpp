#include "grader/report/pages/overview.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grader/report/pages/class_facts.hpp"
#include "grader/report/pages/class_table.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/fields.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/report/pages/histogram.hpp"
#include "grader/report/text/explanation.hpp"

namespace grader::report {
namespace {

constexpr std::size_t mistakes_shown = 5;
constexpr std::size_t names_shown = 18;

using Places = std::vector<std::size_t>;

/// The first few by name, and a button that narrows the table to all of them.
std::string draw_names(const ClassFacts& facts, const Places& places, const StudentLinks& links,
                       const std::string& label) {
    if (places.empty()) {
        return "";
    }
    Fields::List names;
    Strings rows;
    for (const std::size_t place : places) {
        rows.push_back(std::to_string(place));
        if (const store::StudentSummary& student = facts.students[place];
            names.size() < names_shown) {
            names.emplace_back()
                .text("name", student.shown_name)
                .text("link", links.to(student))
                .number("total", student.final_mark.value_or(0));
        }
    }
    const std::size_t more = places.size() - names.size();
    return render("report/pages/assets/names.html",
                  Fields()
                      .list("names", std::move(names))
                      .number("max", facts.scheme.total)
                      .text("more", more > 0 ? std::to_string(more) : "")
                      .text("rows", join(rows, " "))
                      .text("label", label));
}

void add_practice(Fields& fields, const ClassFacts& facts, const StudentLinks& links) {
    const Scheme& scheme = facts.scheme;
    const double below = scheme.advice ? scheme.advice->below : scheme.total / 2;
    Places surely;
    Places perhaps;
    for (std::size_t place = 0; place < facts.students.size(); ++place) {
        const store::StudentSummary& student = facts.students[place];
        // By what they earned: handing in late shows no need for practice.
        if (student.total && *student.total < below && has_any_verdict(student)) {
            (*student.total + student.pending < below ? surely : perhaps).push_back(place);
        }
    }
    std::ranges::stable_sort(surely, {},
                             [&](std::size_t place) { return facts.students[place].total; });
    fields.number("below", below)
        .number("practice_count", static_cast<double>(surely.size()))
        .text("practice", draw_names(facts, surely, links, "Needs more practice"))
        .text("perhaps", draw_names(facts, perhaps, links, "Depends on the review"));
}

void add_mistakes(Fields& fields, const ClassFacts& facts, const store::Record& record,
                  const StudentLinks& links) {
    Fields::List mistakes;
    for (const Mistake& mistake : facts.mistakes) {
        if (mistakes.size() == mistakes_shown) {
            break;
        }
        const Scheme::Criterion& criterion = facts.criteria[mistake.criterion];
        const store::StudentView example = record.student(facts.students[mistake.example].id);
        const auto* found = find_criterion(example, criterion.id);
        const auto count = static_cast<double>(mistake.students.size());
        const auto judged = std::ranges::count_if(facts.students, [&](const auto& student) {
            return mistake.criterion < student.marks.size() &&
                   student.marks[mistake.criterion].verdict != Verdict::review;
        });
        const bool is_fault = !mistake.lesson.empty();
        mistakes.emplace_back()
            .text("title", draw_prose(is_fault ? mistake.lesson : criterion.title))
            .text("section", draw_prose(is_fault ? "Traced to a line"
                                                 : facts.section_titles[mistake.criterion]))
            .text("count", counted(count, "student"))
            .number("share", std::round(100 * count / std::max(count, static_cast<double>(judged))))
            .text("hint", draw_prose(is_fault ? "" : criterion.hint))
            .text("names", draw_names(facts, mistake.students, links,
                                      is_fault ? mistake.lesson : "Lost: " + criterion.title))
            .text("example_name", example.shown_name)
            .text("example_link", links.to(example))
            .text("example", found == nullptr ? "" : draw_evidence(for_teacher(found->evidence)));
    }
    fields.list("mistakes", std::move(mistakes));
}

void add_figures(Fields& fields, const ClassFacts& facts) {
    const auto count = [&](auto test) {
        return static_cast<double>(std::ranges::count_if(facts.students, test));
    };
    const auto count_if_any = [&](std::string name, auto test) {
        const double found = count(test);
        fields.text(std::move(name), found > 0 ? counted(found, "student") : "");
    };
    using Summary = store::StudentSummary;
    count_if_any("missing", [](const Summary& one) { return one.status == Status::missing; });
    count_if_any("errors", [](const Summary& one) { return one.status == Status::error; });
    count_if_any("waiting", [](const Summary& one) { return one.pending > 0; });
    count_if_any("penalised", [](const Summary& one) { return one.late_penalty > 0; });
    count_if_any("stale", [](const Summary& one) { return one.stale; });
    count_if_any("outdated", [](const Summary& one) { return one.outdated; });
    const std::vector<double>& totals = facts.final_marks;
    fields.number("size", static_cast<double>(facts.students.size()))
        .number("marked", count([](const Summary& one) { return one.total.has_value(); }))
        .flag("provisional", facts.provisional)
        .text("counted", counted(static_cast<double>(totals.size()), "final mark"))
        .number("pending", pending_marks(facts.students))
        .number("max", facts.scheme.total);
    if (!totals.empty()) {
        const double mean =
            std::reduce(totals.begin(), totals.end()) / static_cast<double>(totals.size());
        fields.number("median", (totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2)
            .number("mean", std::round(mean * 10) / 10);
    }
    const auto failed = std::ranges::find(facts.students, Status::error, &Summary::status);
    fields.text("first_error", failed == facts.students.end() ? "" : draw_prose(failed->error));
}

}  // namespace

std::string draw_overview(const store::Record& record, const ClassFacts& facts,
                          const StudentLinks& links) {
    Fields fields;
    fields.text("histogram", draw_histogram(facts.scheme, facts.final_marks))
        .text("table", draw_class_table(facts, links));
    add_figures(fields, facts);
    add_practice(fields, facts, links);
    add_mistakes(fields, facts, record, links);
    return render("report/pages/assets/overview.html", fields);
}

}  // namespace grader::report
