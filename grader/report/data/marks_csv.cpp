#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/report/data/results.hpp"

namespace grader::report {
namespace {

/// Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_cell(const std::string& text) {
    std::string cell = printable(text);
    const std::string_view start = trim(cell).substr(0, 1);
    if (!start.empty() && contains("=+-@", start)) {
        cell.insert(0, "'");
    }
    if (cell.find_first_of(",;\t\"\n\r") == std::string::npos) {
        return cell;
    }
    return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string csv_marks(std::optional<double> marks) {
    return marks ? format_number(*marks) : "";
}

Strings csv_header(const Scheme& scheme) {
    const Strings fixed{"id",           "name",  "status", "total",     "pending", "max",
                        "late_penalty", "final", "band",   "handed_in", "flags",   "comment"};
    Strings header = fixed;
    for (const Scheme::Section& section : scheme.sections) {
        header.push_back(csv_cell("section " + section.id));
        for (const Scheme::Criterion& criterion : section.criteria) {
            const bool taken = std::ranges::find(fixed, criterion.id) != fixed.end();
            header.push_back(csv_cell(taken ? "criterion " + criterion.id : criterion.id));
        }
    }
    return header;
}

std::string csv_flags(const store::StudentSummary& student) {
    Strings flags;
    if (student.late) {
        flags.emplace_back("late");
    }
    if (student.stale) {
        flags.emplace_back("stale");
    }
    if (student.returned) {
        flags.emplace_back("returned");
    }
    if (student.outdated) {
        flags.emplace_back("outdated");
    }
    return join(flags, " ");
}

Strings csv_row(const store::StudentView& student) {
    Strings row{csv_cell(student.shown_id),
                csv_cell(student.shown_name),
                std::string(store::name_of(student.status)),
                csv_marks(student.total),
                csv_marks(student.pending),
                csv_marks(student.max),
                csv_marks(student.late_penalty),
                csv_marks(student.final_mark),
                csv_cell(student.band),
                student.handed_in ? store::format_time(*student.handed_in) : "",
                csv_flags(student),
                csv_cell(student.comment)};
    for (const store::SectionView& section : student.sections) {
        row.push_back(csv_marks(section.earned));
        for (const store::CriterionView& criterion : section.criteria) {
            row.push_back(criterion.verdict == Verdict::review ? "review"
                                                               : csv_marks(criterion.earned));
        }
    }
    return row;
}

}  // namespace

std::string marks_csv(const store::Record& record) {
    const Strings header = csv_header(record.scheme());
    std::string text = join(header, ",") + "\n";
    record.each_student([&](const store::StudentView& student) {
        Strings row = csv_row(student);
        row.resize(header.size());
        text += join(row, ",") + "\n";
    });
    // Excel needs a byte-order mark to read accents; a script is better off without one.
    const bool ascii =
        std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 128; });
    return ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace grader::report
