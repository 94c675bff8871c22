#include "grader/intake/register.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/row_times.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::intake {
namespace {

Strings person_headings() {
    Strings all;
    for (const char* list :
         {"id_heading", "whole_name_heading", "first_name_heading", "last_name_heading"}) {
        append(all, text::word_list(list));
    }
    return all;
}

/// In a worksheet of any language, only an email address shows what it is.
void add_email_column(Register& found, const Worksheet& sheet) {
    const Row& row = found.table.rows.front();
    for (std::size_t column = 2; column < sheet.status.value_or(0); ++column) {
        if (contains(row.cells[column], "@") && std::ranges::count(found.id_columns, column) == 0) {
            found.id_columns.push_back(column);
        }
    }
}

void find_columns(Register& found) {
    const Table& table = found.table;
    found.worksheet = find_worksheet(table);
    if (found.worksheet) {
        found.id_columns = {found.worksheet->participant};
    }
    for (const std::string& heading : text::word_list("id_heading")) {
        const auto column = table.column({heading});
        if (column && std::ranges::count(found.id_columns, *column) == 0) {
            found.id_columns.push_back(*column);
        }
    }
    if (const auto& sheet = found.worksheet) {
        add_email_column(found, *sheet);
        if (sheet->name) {
            found.name_columns = {*sheet->name};
            return;
        }
    }
    const auto first = table.column(text::word_list("first_name_heading"));
    const auto last = table.column(text::word_list("last_name_heading"));
    if (first && last) {
        found.name_columns = {*first, *last};
    } else if (const auto whole = table.column(text::word_list("whole_name_heading"))) {
        found.name_columns = {*whole};
        // "Student" beside "Name" holds an id.
        if (const auto name = table.column({"name"}); name && name != whole) {
            found.name_columns = {*name};
            found.id_columns.push_back(*whole);
        }
    } else if (const auto part = first ? first : last) {
        found.name_columns = {*part};
    }
}

Person person_on(const Row& row, const Register& found) {
    static const RE2 as_spreadsheets_write_it(R"(=?"?(\d+)(?:[.,]0)?"?)");
    Strings ids;
    for (const std::size_t column : found.id_columns) {
        const std::string& cell = row.cells[column];
        std::string id = cell.substr(cell.starts_with('#') ? 1 : 0);
        if (found.worksheet && column == found.id_columns.front() &&
            !participant_number(cell).empty()) {
            id = participant_number(cell);
        }
        full_match(cell, as_spreadsheets_write_it, &id);
        ids.push_back(id);
    }
    Strings names;
    for (const std::size_t column : found.name_columns) {
        names.push_back(row.cells[column]);
    }
    std::erase_if(ids, [](const std::string& id) { return id.empty() || is_no_id(id); });
    std::erase(names, "");
    const std::string name = join(names, " ");
    if (ids.empty()) {
        return {name, name};
    }
    return {ids.front(), name.empty() ? ids.front() : name, {ids.begin() + 1, ids.end()}};
}

/// A row of maximums, dates or averages, Canvas's "Test Student", or a repeated header.
bool is_nobody(const Person& person, const Row& row, const Table& table) {
    static const RE2 rule(R"([^\pL\pN]*|```\w*)");
    const std::string word = lower(person.id.substr(0, person.id.rfind(':')));
    return full_match(person.id, rule) || text::is_listed(word, "summary_row") ||
           person.name == "Student, Test" || row.cells == table.header.cells;
}

/// Classroom labels its rows of dates and points in the column of addresses, in any language.
bool is_label_among_addresses(const Person& person, const Row& row, const Register& found) {
    return found.id_columns.size() == 1 && !found.name_columns.empty() &&
           person.id == person.name && row.cells[found.id_columns.front()] == person.id &&
           !contains(person.id, "@") &&
           contains(found.table.rows.back().cells[found.id_columns.front()], "@");
}

Platform platform_of(const Register& found) {
    const Table& table = found.table;
    const bool canvas = table.column({"id"}) && table.column({"student"}) &&
                        (table.column({"sis user id", "sis login id"}) ||
                         std::ranges::any_of(table.header.cells, [](const std::string& heading) {
                             static const RE2 assignment(R"(.+ \(\d+\))");
                             return full_match(heading, assignment);
                         }));
    return found.worksheet ? Platform::moodle : canvas ? Platform::canvas : Platform::other;
}

}  // namespace

Register parse_register(std::string_view bytes, const std::string& source) {
    Register found{.table = parse_table(bytes, source, person_headings())};
    find_columns(found);
    const Platform platform = platform_of(found);
    // In a teacher's own list, "Group" is as likely to be the whole class.
    const auto group = found.worksheet ? found.worksheet->group
                       : platform == Platform::canvas
                           ? found.table.column(text::word_list("group_heading"))
                           : std::nullopt;
    for (std::size_t at = 0; at < found.table.rows.size(); ++at) {
        const Row& row = found.table.rows[at];
        if (Person person = person_on(row, found);
            !is_nobody(person, row, found.table) && !is_label_among_addresses(person, row, found)) {
            person.group = group ? row.cells[*group] : "";
            person.listed_by = platform;
            found.people.push_back(std::move(person));
            found.rows.push_back(at);
        }
    }
    add_times(found);
    return found;
}

Refusal no_people_in(const Table& table) {
    if (table.column(person_headings())) {
        return table.refusal(table.header, "there are no students below this header");
    }
    return table.refusal(table.header,
                         fmt::format("no column says who each student is (there are: {}); head one "
                                     "\"Name\", \"ID\", \"Username\" or \"Email\"",
                                     shorten(some_of(table.header.cells), 300)));
}

bool is_no_id(std::string_view id) {
    return text::is_listed(lower(id), "no_id");
}

bool is_person_heading(std::string_view heading) {
    return Table{.header = {.cells = {std::string(heading)}}}.column(person_headings()).has_value();
}

}  // namespace grader::intake
