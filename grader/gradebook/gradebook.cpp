#include "grader/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "grader/base/error.hpp"
#include "grader/gradebook/columns.hpp"
#include "grader/gradebook/placing.hpp"
#include "grader/gradebook/who.hpp"

namespace grader::gradebook {
namespace {

using store::StudentSummary;

intake::Register read_gradebook(const File& gradebook) {
    intake::Register book = intake::parse_register(gradebook.content, gradebook.path);
    if (book.people.empty()) {
        throw InputError(intake::no_people_message(book.table));
    }
    return book;
}

/// Even under anonymous marking, for a teacher who must find the student's row by hand.
std::string real_label(const StudentSummary& student) {
    return intake::label({student.id, student.name});
}

void check_is_this_class(const intake::Register& book, const std::vector<Placing>& placings) {
    if (std::ranges::any_of(placings, [](const Placing& one) { return !one.match.rows.empty(); })) {
        return;
    }
    const std::string first =
        placings.empty() ? "not marked yet" : real_label(*placings[0].student);
    throw InputError(book.table.at(
        book.table.rows[book.rows.front()],
        fmt::format("no row matches a marked student: the first row is {}, and the first "
                    "student is {}; use this class's gradebook{}",
                    intake::label(book.people.front()), first,
                    book.name_columns.empty() ? ", exported with the students' names" : "")));
}

class Filling {
public:
    Filling(const File& gradebook, const Options& options)
        : book_(read_gradebook(gradebook)),
          column_(choose_column(book_, options.column)),
          maximum_(options.maximum ? options.maximum : column_maximum(book_, column_)),
          scale_(options.scale || options.maximum.has_value()),
          decimal_mark_(decimal_mark(book_.table)) {
        filled_.column = book_.table.header.cells[column_];
        if (scale_ && !(maximum_ > 0.0 && maximum_ < 1e9)) {
            throw InputError(book_.table.at(
                book_.table.header,
                fmt::format(
                    "there is no maximum to scale \"{}\" to; give one above 0 with --out-of",
                    filled_.column)));
        }
    }

    Filled fill(const std::vector<StudentSummary>& students) {
        const std::vector<Placing> placings = place_students(students, book_.people);
        check_is_this_class(book_, placings);
        std::set<std::size_t> claimed;
        for (const auto& [student, match] : placings) {
            claimed.insert(match.rows.begin(), match.rows.end());
            enter(*student, match);
        }
        for (std::size_t person = 0; person < book_.people.size(); ++person) {
            if (!claimed.contains(person)) {
                filled_.left_out.push_back(
                    {"", intake::label(book_.people[person]), "no work was marked"});
            }
        }
        add_notes(students);
        filled_.written = cells_.size();
        filled_.bytes = book_.table.with_cells(column_, cells_);
        return std::move(filled_);
    }

private:
    const intake::Row& row_of(std::size_t person) const {
        return book_.table.rows[book_.rows[person]];
    }

    void enter(const StudentSummary& student, const intake::Match& match) {
        if (!match.certain && student.status == Status::missing) {
            filled_.left_out.push_back({student.id, who(student), unsettled_reason(student)});
            return;
        }
        if (!match.certain) {
            Strings lines;
            for (const std::size_t person : match.rows) {
                lines.push_back(std::to_string(row_of(person).line));
            }
            filled_.left_out.push_back(
                {student.id, real_label(student),
                 lines.empty() ? "not in the gradebook"
                               : fmt::format("the name is ambiguous (line {}); enter this by hand",
                                             in_words(lines, "or"))});
            return;
        }
        for (const std::size_t person : match.rows) {
            const std::string& old = row_of(person).cells[column_];
            std::string reason = old == "EX" ? "excused" : unsettled_reason(student);
            if (reason.empty()) {
                write(student, person, old);
                continue;
            }
            reason += old.empty() ? "" : fmt::format("; the cell still holds \"{}\"", old);
            filled_.left_out.push_back({student.id, who(student), reason});
        }
    }

    void write(const StudentSummary& student, std::size_t person, const std::string& old) {
        double mark = student.final_mark.value_or(0);
        if (scale_ && student.max > 0) {
            mark = std::round(mark * maximum_.value_or(0) / student.max * 100) / 100;
        }
        std::string text = format_number(mark);
        const std::optional<double> before = intake::parse_decimal(old);
        replaced_ += before && before != parse_number(text) ? 1 : 0;
        std::ranges::replace(text, '.', decimal_mark_);
        cells_[book_.rows[person]] = text;
    }

    void add_notes(const std::vector<StudentSummary>& students) {
        Strings& notes = filled_.notes;
        if (!scale_ && maximum_ && *maximum_ != students.front().max) {
            notes.push_back(fmt::format(
                "The column is out of {} and the marks are out of {}; --scale converts them.",
                format_number(*maximum_), format_number(students.front().max)));
        }
        if (replaced_ > 0) {
            notes.push_back(fmt::format("Replaced {} that the column held.",
                                        counted(replaced_, "different mark")));
        }
        const auto add_count = [&](bool StudentSummary::*flag, std::string_view text) {
            if (const auto count = std::ranges::count(students, true, flag); count > 0) {
                notes.push_back(
                    fmt::format("{}: {}.", text, counted(static_cast<double>(count), "student")));
            }
        };
        add_count(&StudentSummary::stale, "Decided on code that has since changed");
        add_count(&StudentSummary::outdated, "Marked by an earlier version of the rubric");
    }

    intake::Register book_;
    std::size_t column_;
    std::optional<double> maximum_;
    bool scale_;
    char decimal_mark_;
    std::map<std::size_t, std::string> cells_;
    int replaced_ = 0;
    Filled filled_;
};

}  // namespace

Filled fill(const File& gradebook, const std::vector<StudentSummary>& students,
            const Options& options) {
    return Filling(gradebook, options).fill(students);
}

Strings grade_columns(const File& gradebook) {
    const intake::Register book = read_gradebook(gradebook);
    Strings headings;
    for (const std::size_t column : find_grade_columns(book)) {
        headings.push_back(book.table.header.cells[column]);
    }
    return headings;
}

std::string unsettled_reason(const StudentSummary& student) {
    if (student.status == Status::missing) {
        return "missing: nothing was handed in";
    }
    if (student.status == Status::error || !student.final_mark) {
        return "error: " + student.error;
    }
    if (student.outdated) {
        return "marked by an older version of the rubric; mark again";
    }
    return student.pending > 0 ? counted(student.pending, "mark") + " still pending" : "";
}

}  // namespace grader::gradebook
