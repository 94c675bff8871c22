#include "grader/intake/roster.hpp"

#include <set>

#include "grader/intake/register.hpp"

namespace grader::intake {

Roster read_roster(const fs::path& path) {
    return parse_roster(read_table_file(path), path.string());
}

Roster parse_roster(std::string_view bytes, const std::string& source) {
    const Register found = parse_register(bytes, source);
    const Table& table = found.table;
    Roster roster{.source = source,
                  .warnings = found.warnings,
                  .deadline = found.deadline,
                  .latest = found.latest};
    // A row that is there twice is one student; a name that is there twice may be two.
    std::set<std::pair<std::string, std::string>> seen;
    for (const Person& person : found.people) {
        if (person.id == person.name || seen.emplace(person.id, person.name).second) {
            roster.people.push_back(person);
        }
    }
    if (table.header.cells.size() == 1 && !is_person_heading(table.header.cells.front())) {
        roster.people = {{table.header.cells.front(), table.header.cells.front()}};
        for (const Row& row : table.rows) {
            const std::string name = join(row.cells, ", ");
            roster.people.push_back({name, name});
        }
    }
    if (roster.people.empty()) {
        throw no_people_in(table);
    }
    return roster;
}

}  // namespace grader::intake
