#include "grader/intake/register.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

// Each list is in order of preference.
const Strings id_headings = split(
    "identifier,id,username,user name,orgdefinedid,sid,student id,student number,student no,"
    "user id,pupil id,candidate number,id number,sis user id,sis login id,login,netid,user,"
    "matrikelnummer,identifiant,identificador,email,email address,e-mail-adresse",
    ',');
const Strings whole_name_headings = split(
    "full name,student name,pupil name,student,pupil,learner,display name,vollständiger name,"
    "nom complet,nombre completo,name,nom,nombre,naam,nome",
    ',');
const Strings first_name_headings =
    split("first name,given name,forename,first,vorname,prénom,voornaam,nombre,nome", ',');
const Strings last_name_headings = split(
    "last name,surname,family name,last,nachname,nom de famille,achternaam,apellidos,apellido,"
    "cognome,nom,name",
    ',');
const Strings time_headings = split(
    "last modified (submission),submission time,submitted at,submitted,submission date,"
    "date submitted,handed in,turned in,timestamp",
    ',');

const Strings group_headings = split("group,gruppe,groupe,grupo,gruppo,groep", ',');

Strings person_headings() {
    Strings all = id_headings;
    for (const Strings* more : {&whole_name_headings, &first_name_headings, &last_name_headings}) {
        all.insert(all.end(), more->begin(), more->end());
    }
    return all;
}

/// Moodle's "Participant 50712", with that word in any language.
const RE2& participant() {
    static const RE2 pattern(R"((\pL[^\d]*?) ?(\d+))");
    return pattern;
}

bool lists_participants(const Table& table, std::size_t column) {
    static const RE2 known("(?i)^(particip|partecip|teilnehmer|deelnemer|deltag|uczestnik)");
    const bool worksheet_sized = table.header.cells.size() >= 7;
    std::size_t count = 0;
    for (const Row& row : table.rows) {
        std::string word;
        const std::string& cell = row.cells[column];
        const bool fits = RE2::FullMatch(cell, participant(), &word) &&
                          (RE2::PartialMatch(word, known) ||
                           (worksheet_sized && (contains(cell, " ") || (word[0] & 0x80) != 0)));
        count += fits ? 1 : 0;
    }
    return count * 2 > table.rows.size();
}

/// In any language, the maximum is the last column that holds one number on every row. The grade
/// is just before it, and the hand-in time is the second after.
WorksheetColumns worksheet_columns(const Table& table) {
    WorksheetColumns columns{table.column({"grade"}), table.column({"maximum grade"}),
                             table.column(time_headings)};
    if (columns.grade) {
        return columns;
    }
    const std::size_t width = table.header.cells.size();
    for (std::size_t at = 3; at + 2 < width; ++at) {
        const std::string& first = table.rows.front().cells[at];
        const auto same = [&](const Row& row) { return row.cells[at] == first; };
        if (parse_decimal(first) > 0.0 && std::ranges::all_of(table.rows, same)) {
            columns = {at - 1, at, at + 2};
        }
    }
    return columns;
}

void find_columns(Register& found) {
    const Table& table = found.table;
    if (const auto column = table.column({"identifier"}).value_or(0);
        lists_participants(table, column)) {
        found.worksheet = worksheet_columns(table);
        found.id_columns = {column};
    }
    for (const std::string& heading : id_headings) {
        const auto column = table.column({heading});
        if (column && std::ranges::count(found.id_columns, *column) == 0) {
            found.id_columns.push_back(*column);
        }
    }
    const auto first = table.column(first_name_headings);
    const auto last = table.column(last_name_headings);
    if (first && last) {
        found.name_columns = {*first, *last};
    } else if (const auto whole = table.column(whole_name_headings)) {
        found.name_columns = {*whole};
        // "Student" beside "Name" holds an id.
        if (const auto name = table.column({"name"}); name && name != whole) {
            found.name_columns = {*name};
            found.id_columns.push_back(*whole);
        }
    } else if (const auto part = first ? first : last) {
        found.name_columns = {*part};
    } else if (found.worksheet && !table.column({"identifier"}) && table.header.cells.size() > 1) {
        found.name_columns = {1};
    }
}

Person person_on(const Row& row, const Register& found) {
    static const RE2 as_spreadsheets_write_it(R"(=?"?(\d+)(?:[.,]0)?"?)");
    Strings ids;
    for (const std::size_t column : found.id_columns) {
        const std::string& cell = row.cells[column];
        std::string id = cell.substr(cell.starts_with('#') ? 1 : 0);
        if (found.worksheet && column == found.id_columns.front()) {
            RE2::FullMatch(cell, participant(), nullptr, &id);
        }
        RE2::FullMatch(cell, as_spreadsheets_write_it, &id);
        ids.push_back(id);
    }
    Strings names;
    for (const std::size_t column : found.name_columns) {
        names.push_back(row.cells[column]);
    }
    std::erase(ids, "");
    std::erase(names, "");
    const std::string name = join(names, " ");
    if (ids.empty()) {
        return {name, name};
    }
    return {ids.front(), name.empty() ? ids.front() : name, {ids.begin() + 1, ids.end()}};
}

/// Canvas's "Points Possible" and "Test Student", a repeated header, a row of averages.
bool is_nobody(const Person& person, const Row& row, const Table& table) {
    static const RE2 summary(
        R"((?i)points possible|(class )?(average|mean|total)s?:?|[^\pL\pN]*|```\w*)");
    return RE2::FullMatch(person.id, summary) || person.name == "Student, Test" ||
           row.cells == table.header.cells;
}

/// One date such as 25/03/2026 settles the order of a whole column.
DayOrder day_order_of(const Table& table, std::size_t column) {
    bool day_first = true;
    bool month_first = true;
    for (const Row& row : table.rows) {
        const bool by_day = parse_moment(row.cells[column], DayOrder::day_first).has_value();
        const bool by_month = parse_moment(row.cells[column], DayOrder::month_first).has_value();
        day_first = day_first && (by_day || !by_month);
        month_first = month_first && (by_month || !by_day);
    }
    if (day_first == month_first) {
        return DayOrder::unknown;
    }
    return day_first ? DayOrder::day_first : DayOrder::month_first;
}

void add_times(Register& found) {
    static const RE2 says_late(R"((?i)\blate\b)");
    static const RE2 says_yes(R"((?i)y|yes|true|late|.*[1-9].*)");
    const Table& table = found.table;
    const auto time = found.worksheet ? found.worksheet->handed_in : table.column(time_headings);
    const auto status = table.column({"status"});
    const auto lateness = table.column({"late", "lateness (h:m:s)"});
    const DayOrder order = time ? day_order_of(table, *time) : DayOrder::unknown;
    Strings unread;
    for (std::size_t at = 0; at < found.people.size(); ++at) {
        Person& person = found.people[at];
        const Row& row = table.rows[found.rows[at]];
        person.late = (status && RE2::PartialMatch(row.cells[*status], says_late)) ||
                      (lateness && RE2::FullMatch(row.cells[*lateness], says_yes));
        if (time && row.cells[*time].find_first_of("0123456789") != std::string::npos) {
            person.handed_in = parse_moment(row.cells[*time], order);
            if (!person.handed_in) {
                unread.push_back(fmt::format("\"{}\" on line {}", row.cells[*time], row.line));
            }
        }
    }
    if (!unread.empty()) {
        found.notes.push_back(fmt::format(
            "{}: hand-in times that are ambiguous or unreadable were not used: {}. Write them as "
            "2026-03-05 14:30.",
            table.source, some_of(unread, 3)));
    }
}

}  // namespace

Register parse_register(std::string_view bytes, const std::string& source) {
    Register found{.table = parse_table(bytes, source, person_headings())};
    find_columns(found);
    const auto group = found.table.column(found.worksheet ? group_headings : Strings{});
    for (std::size_t at = 0; at < found.table.rows.size(); ++at) {
        const Row& row = found.table.rows[at];
        if (Person person = person_on(row, found); !is_nobody(person, row, found.table)) {
            person.group = group ? row.cells[*group] : "";
            found.people.push_back(std::move(person));
            found.rows.push_back(at);
        }
    }
    add_times(found);
    return found;
}

std::string no_people_message(const Table& table) {
    if (table.column(person_headings())) {
        return table.at(table.header, "there are no students below this header");
    }
    return table.at(table.header,
                    fmt::format("no column says who each student is (there are: {}); head one "
                                "\"Name\", \"ID\", \"Username\" or \"Email\"",
                                shorten(some_of(table.header.cells), 300)));
}

bool is_person_heading(std::string_view heading) {
    return Table{.header = {.cells = {std::string(heading)}}}.column(person_headings()).has_value();
}

}  // namespace grader::intake
