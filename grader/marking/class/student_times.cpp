#include "grader/marking/class/student_times.hpp"

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/table.hpp"

namespace grader::marking {
namespace {

/// A table of students, and the column that says something of each.
class StudentColumn {
public:
    StudentColumn(const fs::path& path, const Strings& headings)
        : table_(intake::read_table(path, headings)) {
        const auto named = table_.column(headings);
        const std::size_t width = table_.header.cells.size();
        if (width < 2 || (!named && width > 2)) {
            throw InputError(table_.at(
                table_.header, fmt::format("give two columns, headed `id` (or `name`) and `{}`",
                                           headings.front())));
        }
        value_ = named.value_or(1);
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
            students_.push_back(value_ == 0 ? 1 : 0);
        }
        // With no header, the first row is a student's too.
        if (!headed && table_.header.cells[1].find_first_of("0123456789") != std::string::npos) {
            table_.rows.insert(table_.rows.begin(), table_.header);
        }
    }

    bool has_heading(const Strings& headings) const { return table_.column(headings) == value_; }

    /// `parse` gives nothing for a cell that it cannot read, and `cure` then says how to write it.
    template <typename Value>
    std::map<std::string, Value> read(const std::vector<intake::Person>& people, const auto& parse,
                                      std::string_view cure) const {
        const intake::Directory directory(people);
        std::map<std::string, Value> values;
        for (const intake::Row& row : table_.rows) {
            const std::string& cell = row.cells[value_];
            if (cell.empty() || cell == "-") {
                continue;
            }
            const std::optional<Value> value = parse(cell);
            if (!value) {
                throw InputError(table_.at(row, fmt::format("cannot read `{}`; {}", cell, cure)));
            }
            const auto [place, added] = values.emplace(student_in(row, directory, people), *value);
            if (!added && place->second != *value) {
                throw InputError(table_.at(
                    row, fmt::format("`{}` has an earlier row that differs; keep one of the two",
                                     place->first)));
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
                throw InputError(
                    table_.at(row, fmt::format("`{}` could be {} or {}; give the id", word,
                                               people[found[0]].id, people[found[1]].id)));
            }
            first_word = first_word.empty() ? word : first_word;
        }
        if (first_word.empty()) {
            throw InputError(table_.at(row, "this row names no student; add an id or a name"));
        }
        return first_word;
    }

    intake::Table table_;
    std::size_t value_ = 1;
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
    const StudentColumn column(path, {"deadline", "new deadline", "extension", "until", "due",
                                      "due date", "days", "extra days", "hours", "extra hours"});
    const std::string unit = column.has_heading({"days", "extra days"})     ? "d"
                             : column.has_heading({"hours", "extra hours"}) ? "h"
                                                                            : "";
    const auto parse = [&](const std::string& cell) -> std::optional<store::Extension> {
        if (const auto until = parse_time(cell)) {
            return store::Extension{.until = until};
        }
        const auto extra = store::parse_duration(intake::parse_decimal(cell) ? cell + unit : cell);
        return extra ? std::optional(store::Extension{.extra = *extra}) : std::nullopt;
    };
    return column.read<store::Extension>(people, parse,
                                         "write it like `2030-03-08 16:00` or `3 days`");
}

std::map<std::string, store::Time> read_times(const fs::path& path,
                                              const std::vector<intake::Person>& people) {
    const StudentColumn column(path, {"handed in", "submitted", "submitted at", "submission time",
                                      "last modified (submission)", "timestamp", "time", "date"});
    return column.read<store::Time>(people, parse_time, "write it like `2030-03-01 15:42`");
}

}  // namespace grader::marking
