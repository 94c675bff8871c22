#include "grader/intake/row_times.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::intake {
namespace {

/// One date such as 25/03/2026 settles the order of a whole column.
DayOrder day_order_of(const Table& table, std::size_t column) {
    bool day_first = true;
    bool month_first = true;
    for (const Row& row : table.rows) {
        if (const std::string& cell = row.cells[column]; cell.find_first_of("/-") != cell.npos) {
            const bool by_day = parse_moment(cell, DayOrder::day_first).has_value();
            const bool by_month = parse_moment(cell, DayOrder::month_first).has_value();
            day_first = day_first && (by_day || !by_month);
            month_first = month_first && (by_month || !by_day);
        }
    }
    if (day_first == month_first) {
        return DayOrder::unknown;
    }
    return day_first ? DayOrder::day_first : DayOrder::month_first;
}

class TimeReader {
public:
    explicit TimeReader(Register& found) : found_(found), table_(found.table) {
        const auto& sheet = found.worksheet;
        time_ = sheet && sheet->handed_in ? sheet->handed_in
                                          : table_.column(text::word_list("time_heading"));
        status_ = sheet && sheet->status ? sheet->status : table_.column({"status"});
        order_ = time_ ? day_order_of(table_, *time_) : DayOrder::unknown;
    }

    void read() {
        for (std::size_t at = 0; at < found_.people.size(); ++at) {
            const Row& row = table_.rows[found_.rows[at]];
            read_hand_in(found_.people[at], row);
            if (found_.worksheet) {
                read_moodle_dates(found_.people[at], row, *found_.worksheet);
            }
            found_.latest = std::max(found_.latest, found_.people[at].handed_in);
        }
        // The earliest due date is the class's, which the teacher's own deadline replaces.
        for (const auto& [person, due] : due_dates_) {
            if (due != found_.deadline && !person->deadline) {
                person->deadline = due;
            }
        }
        if (!unread_.empty()) {
            found_.warnings.push_back(
                {Warning::Kind::unread_times,
                 fmt::format("{}: times that are ambiguous or unreadable were not used (write them "
                             "as 2026-03-05 14:30)",
                             last_part(table_.source)),
                 unread_});
        }
    }

private:
    std::optional<Moment> moment_in(const std::string& text, const Row& row) {
        static const RE2 digit(R"(\p{Nd})");
        if (!partial_match(text, digit)) {
            return std::nullopt;
        }
        const auto moment = parse_moment(text, order_);
        if (!moment) {
            unread_.push_back(fmt::format("\"{}\" on line {}", text, row.line));
        }
        return moment;
    }

    void read_hand_in(Person& person, const Row& row) {
        static const RE2 says_late(R"((?i)\blate\b)");
        static const RE2 says_yes(R"((?i)y|yes|true|late|.*[1-9].*)");
        static const RE2 duration(R"((\d{1,6}):(\d\d):(\d\d))");
        static const RE2 offset(R"( [-+]\d\d:?\d\d$)");
        const std::string lateness = lateness_ ? row.cells[*lateness_] : "";
        person.late = (status_ && partial_match(row.cells[*status_], says_late)) ||
                      full_match(lateness, says_yes);
        std::string time = time_ ? row.cells[*time_] : "";
        int hours = 0;
        int minutes = 0;
        int seconds = 0;
        const bool measured = full_match(lateness, duration, &hours, &minutes, &seconds);
        if (measured) {
            // Gradescope writes the course's own clock, by which the deadline was set.
            RE2::Replace(&time, offset, "");
        }
        person.handed_in = moment_in(time, row);
        if (measured && person.handed_in) {
            person.deadline = *person.handed_in - std::chrono::hours(hours) -
                              std::chrono::seconds(minutes * 60 + seconds);
        }
    }

    /// The only date that a status can hold is an extension's.
    void read_moodle_dates(Person& person, const Row& row, const Worksheet& sheet) {
        const std::string status = status_ ? row.cells[*status_] : "";
        for (const std::string& phrase : split(replace_all(status, " - ", "\n"), '\n')) {
            if (holds_a_date(phrase)) {
                person.deadline = moment_in(phrase, row);
            }
        }
        if (const auto due = sheet.due ? moment_in(row.cells[*sheet.due], row) : std::nullopt) {
            due_dates_.emplace_back(&person, *due);
            found_.deadline = std::min(found_.deadline.value_or(*due), *due);
        }
        if (sheet.graded) {
            found_.latest = std::max(found_.latest, parse_moment(row.cells[*sheet.graded], order_));
        }
    }

    Register& found_;
    const Table& table_;
    Worksheet::Column time_;
    Worksheet::Column status_;
    Worksheet::Column lateness_ = table_.column({"late", "lateness (h:m:s)"});
    DayOrder order_;
    std::vector<std::pair<Person*, Moment>> due_dates_;
    Strings unread_;
};

}  // namespace

void add_times(Register& found) {
    TimeReader(found).read();
}

}  // namespace grader::intake
