#include <fmt/format.h>
#include <sys/mman.h>
#include <xlsxwriter.h>

#include <memory>
#include <variant>

#include "grader/base/descriptor.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/gradebook/formats.hpp"

namespace grader::gradebook {
namespace {

/// Text is always written as text, so a name such as "=1+1" is never a formula.
using Cell = std::variant<std::string, std::optional<double>>;
using Cells = std::vector<Cell>;

Cells heading_cells(const Scheme& scheme) {
    Cells cells{"ID",
                "Name",
                "Status",
                "Earned",
                "Pending",
                "Late penalty",
                fmt::format("Mark /{}", format_number(scheme.total)),
                "Band",
                "Handed in",
                "Comment"};
    for (const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            cells.emplace_back(fmt::format("{} /{}", criterion.id, format_number(criterion.marks)));
        }
    }
    return cells;
}

Cells student_cells(const store::StudentSummary& student) {
    const auto if_marked = [&](double number) {
        return student.total ? std::optional(number) : std::nullopt;
    };
    Cells cells{student.shown_id,
                student.shown_name,
                std::string(store::name_of(student.status)),
                student.total,
                if_marked(student.pending),
                if_marked(student.late_penalty),
                unsettled_reason(student).empty() ? student.final_mark : std::nullopt,
                student.band,
                student.handed_in ? store::format_time(*student.handed_in) : "",
                student.comment};
    for (const store::Mark& mark : student.marks) {
        cells.push_back(mark.verdict == Verdict::review ? Cell("review")
                                                        : Cell(std::optional(mark.earned)));
    }
    return cells;
}

void check_workbook(lxw_error error) {
    if (error != LXW_NO_ERROR) {
        throw GraderFault(std::string("cannot make the workbook: ") + lxw_strerror(error));
    }
}

void write_cells(lxw_worksheet* sheet, lxw_row_t row, const Cells& cells, lxw_format* format) {
    constexpr std::size_t longest_text = 32'000;
    lxw_col_t column = 0;
    for (const Cell& cell : cells) {
        if (const auto* text = std::get_if<std::string>(&cell)) {
            const std::string safe = shorten(printable(*text), longest_text);
            check_workbook(worksheet_write_string(sheet, row, column, safe.c_str(), format));
        } else if (const auto number = std::get<std::optional<double>>(cell)) {
            check_workbook(worksheet_write_number(sheet, row, column, *number, format));
        }
        ++column;
    }
}

}  // namespace

std::string workbook(const store::Record& record) {
    // libxlsxwriter writes only to a path.
    const Descriptor memory(::memfd_create("workbook", MFD_CLOEXEC));
    const std::string path = fmt::format("/proc/self/fd/{}", memory.get());
    std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> book(workbook_new(path.c_str()),
                                                                     &lxw_workbook_free);
    lxw_worksheet* sheet = workbook_add_worksheet(book.get(), "Marks");
    lxw_format* bold = workbook_add_format(book.get());
    format_set_bold(bold);
    const Cells headings = heading_cells(record.scheme());
    const auto last_column = static_cast<lxw_col_t>(headings.size() - 1);
    write_cells(sheet, 0, headings, bold);
    lxw_row_t row = 0;
    for (const store::StudentSummary& student : record.summaries()) {
        write_cells(sheet, ++row, student_cells(student), nullptr);
    }
    worksheet_set_column(sheet, 0, 1, 24, nullptr);
    worksheet_set_column(sheet, 2, last_column, 16, nullptr);
    worksheet_freeze_panes(sheet, 1, 2);
    worksheet_autofilter(sheet, 0, 0, row, last_column);
    check_workbook(workbook_close(book.release()));
    return read_file(path);
}

}  // namespace grader::gradebook
