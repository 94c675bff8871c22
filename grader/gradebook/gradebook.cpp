#include "grader/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/gradebook/columns.hpp"
#include "grader/gradebook/filled_xlsx.hpp"
#include "grader/gradebook/placing.hpp"
#include "grader/gradebook/who.hpp"

namespace grader::gradebook {
namespace {

using Kind = intake::Warning::Kind;
using store::StudentSummary;

intake::Register read_gradebook(const File& gradebook) {
    intake::Register book = intake::parse_register(gradebook.content, gradebook.path);
    if (book.people.empty()) {
        throw intake::no_people_in(book.table);
    }
    return book;
}

/// Even under anonymous marking, for a teacher who must find the student's row by hand.
std::string real_label(const StudentSummary& student) {
    return intake::label({student.id, student.name});
}

/// The `missing` rows that a roster added match it whether or not any work does.
void check_is_this_class(const intake::Register& book, std::vector<Placing> placings) {
    const auto is_missing = [](const Placing& one) {
        return one.student->status == Status::missing;
    };
    if (!std::ranges::all_of(placings, is_missing)) {
        std::erase_if(placings, is_missing);
    }
    if (std::ranges::any_of(placings, [](const Placing& one) { return !one.match.rows.empty(); })) {
        return;
    }
    const intake::Row& row = book.table.rows[book.rows.front()];
    if (book.people.front().listed_by == intake::Platform::canvas &&
        std::ranges::any_of(placings, [](const Placing& one) {
            return intake::has_anonymous_id({one.student->id, one.student->name});
        })) {
        throw book.table.refusal(row,
                                 "the work was downloaded under anonymous grading, and anonymous "
                                 "ids are not in the gradebook; turn that off in Canvas, download "
                                 "the work again and mark it afresh",
                                 Kind::anonymous_ids);
    }
    const std::string first = placings.empty() ? "not marked yet" : who(*placings[0].student);
    throw book.table.refusal(
        row,
        fmt::format(
            "no row matches a marked student: the first is {}. Use this class's gradebook{}", first,
            book.name_columns.empty() ? ", exported with the students' names" : ""),
        Kind::other_class);
}

class Filling {
public:
    Filling(const File& gradebook, const Options& options)
        : bytes_(gradebook.content),
          options_(options),
          book_(read_gradebook(gradebook)),
          column_(choose_column(book_, options.column)),
          words_(scale_of(book_, column_)),
          maximum_(options.maximum ? options.maximum : column_maximum(book_, column_)),
          scale_(words_.empty() && (options.scale || options.maximum.has_value())),
          decimal_mark_(book_.table.sheet ? '.' : decimal_mark(book_.table)) {
        filled_.column = book_.table.header.cells[column_];
        if (scale_ && !(maximum_ > 0.0 && maximum_ < 1e9)) {
            throw book_.table.refusal(
                book_.table.header,
                fmt::format("there is no maximum to scale \"{}\" to", filled_.column),
                Kind::no_maximum);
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
        add_warnings(placings);
        filled_.written = cells_.size();
        filled_.bytes = book_.table.sheet ? xlsx_with_cells(bytes_, book_.table, column_, cells_)
                                          : book_.table.with_cells(column_, cells_);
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
            std::string reason = old == "EX" ? "excused"
                                 : changeable_ && row_of(person).cells[*changeable_] == "No"
                                     ? "the grade is locked in Moodle"
                                     : unsettled_reason(student);
            if (reason.empty()) {
                write(student, person, old);
                continue;
            }
            reason += old.empty() ? "" : fmt::format("; the cell still holds \"{}\"", old);
            filled_.left_out.push_back({student.id, who(student), reason});
        }
    }

    /// The student's grade band, as the scale spells it. Moodle passes over anything else.
    std::string word_for(const StudentSummary& student) const {
        for (std::size_t start = 0; start < words_.size(); ++start) {
            std::string phrase;
            for (std::size_t end = start; end < words_.size(); ++end) {
                phrase += (end > start ? " " : "") + words_[end];
                if (fold_case(phrase) == fold_case(student.band)) {
                    return phrase;
                }
            }
        }
        throw book_.table.refusal(
            book_.table.header,
            fmt::format(
                "\"{}\" takes the words of a scale ({}), and Moodle passes over numbers{}",
                filled_.column, shorten(join(words_, ", "), 300),
                student.band.empty() ? "" : fmt::format(" and the band \"{}\"", student.band)),
            Kind::scale, words_);
    }

    std::string number_for(const StudentSummary& student) const {
        double mark = student.final_mark.value_or(0);
        if (scale_ && student.max > 0) {
            mark = std::round(mark * maximum_.value_or(0) / student.max * 100) / 100;
        }
        return replace_all(format_number(mark), ".", {&decimal_mark_, 1});
    }

    void write(const StudentSummary& student, std::size_t person, const std::string& old) {
        static const Strings blanks{"", "-", "n/a", "needs grading", "in progress"};
        const std::string text = words_.empty() ? number_for(student) : word_for(student);
        const auto before = intake::parse_decimal(old);
        const bool same = before ? before == intake::parse_decimal(text) : old == text;
        replaced_ += same || is_among(lower(old), blanks) ? 0 : 1;
        cells_[book_.rows[person]] = text;
    }

    void add_warnings(const std::vector<Placing>& placings) {
        intake::Warnings& warnings = filled_.warnings;
        const double out_of = placings.front().student->max;
        if (!scale_ && maximum_ && *maximum_ != out_of) {
            warnings.push_back({Kind::other_maximum,
                                fmt::format("The column is out of {} and the marks are out of {}",
                                            format_number(*maximum_), format_number(out_of))});
        }
        if (options_.column.empty() && is_other_assignment(filled_.column, options_.titles)) {
            warnings.push_back(
                {Kind::other_assignment,
                 fmt::format("The only grade column is \"{}\", which may be another assignment's",
                             filled_.column)});
        }
        if (replaced_ > 0) {
            warnings.push_back(
                {Kind::holds_marks, fmt::format("This replaces {} that the column held",
                                                counted(replaced_, "different mark"))});
        }
        Strings groups;
        Strings stale;
        Strings outdated;
        for (const auto& [student, match] : placings) {
            for (auto [applies, list] : {std::pair{match.for_others, &groups},
                                         {student->stale, &stale},
                                         {student->outdated, &outdated}}) {
                if (applies) {
                    list->push_back(student->shown_name);
                }
            }
        }
        for (const intake::Warning& warning : intake::Warnings{
                 intake::by_group_warning(groups),
                 {Kind::stale_decisions, "Decided on code that has since changed", stale},
                 {Kind::outdated_marks, "Marked by an earlier version of the rubric", outdated}}) {
            if (!warning.about.empty()) {
                warnings.push_back(warning);
            }
        }
    }

    std::string_view bytes_;
    const Options& options_;
    intake::Register book_;
    std::size_t column_;
    Strings words_;  ///< Of a scale.
    std::optional<double> maximum_;
    bool scale_;
    char decimal_mark_;
    std::optional<std::size_t> changeable_ = book_.table.column({"grade can be changed"});
    std::map<std::size_t, std::string> cells_;
    int replaced_ = 0;
    Filled filled_;
};

}  // namespace

Filled fill(const File& gradebook, const std::vector<StudentSummary>& students,
            const Options& options) {
    return Filling(gradebook, options).fill(students);
}

intake::Warnings doubts(const File& gradebook, const std::vector<StudentSummary>& students,
                        const Options& options) {
    intake::Warnings warnings = fill(gradebook, students, options).warnings;
    std::erase_if(warnings, [](const intake::Warning& warning) {
        return warning.kind == Kind::stale_decisions || warning.kind == Kind::outdated_marks;
    });
    return warnings;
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
