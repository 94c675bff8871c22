#include "grader/marking/class/student_times.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/table.hpp"

namespace grader::marking {
namespace {

/// A table of students, and the columns that say something of each.
class StudentColumns {
public:
    StudentColumns(const fs::path& path, const Strings& headings)
        : table_(intake::read_table(path, headings)) {
        const auto named = table_.column(headings);
        const std::size_t width = table_.header.cells.size();
        if (width < 2 || (!named && width > 2)) {
            throw table_.refusal(table_.header,
                                 fmt::format("give two columns, headed `id` (or `name`) and `{}`",
                                             headings.front()));
        }
        values_ = {named.value_or(1)};
        for (const Strings& kind : std::vector<Strings>{
                 {"id", "student id", "identifier", "id number", "student number", "username"},
                 {"email", "email address"},
                 {"name", "student", "full name", "student name"}}) {
            if (const auto column = table_.column(kind)) {
                students_.push_back(*column);
            }
        }
        const bool headed = named || !students_.empty();
        if (students_.empty()) {
            students_.push_back(values_.front() == 0 ? 1 : 0);
        }
        // With no header, the first row is a student's too.
        if (!headed && table_.header.cells[1].find_first_of("0123456789") != std::string::npos) {
            table_.rows.insert(table_.rows.begin(), table_.header);
        }
    }

    /// Also reads each other column of dates or of days, whose heading does not say that it is
    /// something else.
    void add_other_dates() {
        static const RE2 other("(?i)submi|hand|request|approv|grant|creat|stamp|birth|dob|cut");
        for (std::size_t column = 0; column < table_.header.cells.size(); ++column) {
            const std::string& heading = table_.header.cells[column];
            const bool dates = std::ranges::any_of(table_.rows, [&](const intake::Row& row) {
                return intake::parse_moment(row.cells[column], intake::DayOrder::day_first) ||
                       intake::parse_moment(row.cells[column], intake::DayOrder::month_first);
            });
            const bool until = partial_match(heading, "(?i)until|due|deadline");
            if (column != values_.front() &&
                ((dates && (until || !partial_match(heading, other))) ||
                 is_among(intake::heading_key(heading),
                          {"extension", "days", "extradays", "hours", "extrahours"}))) {
                values_.push_back(column);
            }
        }
    }

    /// `parse` takes a cell and its heading. It gives nothing for one that it cannot read, and
    /// `cure` then says how to write it. Of several values in a row, the greatest by `rank` counts.
    template <typename Value>
    std::map<std::string, Value> read(const std::vector<intake::Person>& people, const auto& parse,
                                      const auto& rank, std::string_view cure) const {
        const intake::Directory directory(people);
        std::map<std::string, Value> values;
        for (const intake::Row& row : table_.rows) {
            std::vector<Value> found;
            for (const std::size_t column : values_) {
                const std::string& cell = row.cells[column];
                if (cell.empty() || cell == "-") {
                    continue;
                }
                const std::optional<Value> value = parse(cell, table_.header.cells[column]);
                if (!value) {
                    throw table_.refusal(row, fmt::format("cannot read `{}`; {}", cell, cure));
                }
                found.push_back(*value);
            }
            if (found.empty()) {
                continue;
            }
            const auto value = std::ranges::max_element(found, {}, rank);
            const auto [place, added] = values.emplace(student_in(row, directory, people), *value);
            if (!added && place->second != *value) {
                throw table_.refusal(
                    row, fmt::format("`{}` has an earlier row that differs; keep one of the two",
                                     place->first));
            }
        }
        return values;
    }

private:
    std::string student_in(const intake::Row& row, const intake::Directory& directory,
                           const std::vector<intake::Person>& people) const {
        std::string first_word;
        for (const std::size_t column : students_) {
            const std::string& word = row.cells[column];
            const auto found =
                word.empty() ? std::vector<std::size_t>() : directory.by_id_or_name(word);
            if (found.size() == 1) {
                return people[found.front()].id;
            }
            if (found.size() > 1) {
                throw table_.refusal(row, fmt::format("`{}` could be {} or {}; give the id", word,
                                                      people[found[0]].id, people[found[1]].id));
            }
            first_word = first_word.empty() ? word : first_word;
        }
        if (first_word.empty()) {
            throw table_.refusal(row, "this row names no student; add an id or a name");
        }
        return first_word;
    }

    intake::Table table_;
    std::vector<std::size_t> values_;
    std::vector<std::size_t> students_;
};

}  // namespace

std::optional<store::Time> time_of(std::optional<intake::Moment> moment) {
    return moment ? std::optional(moment->time_since_epoch().count()) : std::nullopt;
}

std::optional<store::Time> parse_time(const std::string& text) {
    return time_of(intake::parse_moment(text));
}

std::map<std::string, store::Extension> read_extensions(const fs::path& path,
                                                        const std::vector<intake::Person>& people) {
    StudentColumns columns(path, {"deadline", "new deadline", "extension", "until", "due",
                                  "due date", "days", "extra days", "hours", "extra hours"});
    columns.add_other_dates();
    const auto parse = [](const std::string& cell,
                          const std::string& heading) -> std::optional<store::Extension> {
        const std::string key = intake::heading_key(heading);
        const std::string unit = key.ends_with("days") ? "d" : key.ends_with("hours") ? "h" : "";
        if (const auto until = parse_time(cell)) {
            return store::Extension{.until = until};
        }
        const auto extra = store::parse_duration(intake::parse_decimal(cell) ? cell + unit : cell);
        return extra ? std::optional(store::Extension{.extra = *extra}) : std::nullopt;
    };
    // A date beside "3 days" is the deadline before them or after them; the days are right for
    // both.
    const auto rank = [](const store::Extension& one) { return std::pair(one.extra, one.until); };
    return columns.read<store::Extension>(people, parse, rank,
                                          "write it like `2030-03-08 16:00` or `3 days`");
}

std::map<std::string, store::Time> read_times(const fs::path& path,
                                              const std::vector<intake::Person>& people) {
    const StudentColumns columns(path, {"handed in", "submitted", "submitted at", "submission time",
                                        "last modified (submission)", "timestamp", "time", "date"});
    const auto parse = [](const std::string& cell, const std::string&) { return parse_time(cell); };
    return columns.read<store::Time>(people, parse, std::identity(),
                                     "write it like `2030-03-01 15:42`");
}

}  // namespace grader::marking
