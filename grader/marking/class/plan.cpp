#include "grader/marking/class/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/people.hpp"

namespace grader::marking {
namespace {

using People = std::vector<intake::Person>;

/// Marks the rows that these students have, or may have, as taken.
std::vector<intake::Match> take_rows(const People& students, const People& rows,
                                     std::vector<bool>& taken) {
    std::vector<intake::Match> matches = intake::match_people(students, rows);
    for (const intake::Match& match : matches) {
        for (const std::size_t row : match.rows) {
            taken[row] = true;
        }
    }
    return matches;
}

void note_row(Plan& plan, const intake::Person& student, const intake::Match& match,
              const People& rows) {
    if (match.certain) {
        intake::Person& row = plan.rows[student.id] = rows[match.rows.front()];
        if (match.group) {
            row.id = row.name = student.id;
            row.other_ids.clear();
        }
    }
}

/// Everyone who is more than a row of the class list.
People students_in_earnest(const std::map<std::string, Task>& tasks,
                           const std::vector<store::Enrolment>& enrolled,
                           const std::vector<store::Awaited>& awaited) {
    std::map<std::string, intake::Person> by_id;
    for (const store::Awaited& student : awaited) {
        if (student.needs_download) {
            by_id[student.person.id] = student.person;
        }
    }
    for (const store::Enrolment& student : enrolled) {
        if (!student.only_listed) {
            by_id[student.person.id] = student.person;
        }
    }
    for (const auto& [id, task] : tasks) {
        if (task.delivered) {
            by_id[id] = task.person;
        }
    }
    for (const store::Enrolment& student : enrolled) {
        if (student.gone) {
            by_id.erase(student.person.id);
        }
    }
    People students;
    for (auto& [id, person] : by_id) {
        students.push_back(std::move(person));
    }
    return students;
}

}  // namespace

void keep_recorded_ids(std::vector<intake::Entry>& entries, const People& known) {
    std::set<std::string> listed;
    for (const intake::Entry& entry : entries) {
        listed.insert(entry.person.id);
    }
    std::set<std::string_view> recorded;
    People unlisted;
    for (const intake::Person& student : known) {
        recorded.insert(student.id);
        if (!listed.contains(student.id)) {
            unlisted.push_back(student);
        }
    }
    const intake::Directory directory(unlisted);
    std::map<std::size_t, std::set<intake::Person*>> claims;
    for (intake::Entry& entry : entries) {
        intake::Person& person = entry.person;
        Strings ids = person.other_ids;
        ids.push_back(person.id);
        for (const std::string& id : recorded.contains(person.id) ? Strings{} : ids) {
            for (const std::size_t position : directory.by_id(id)) {
                if (is_among(unlisted[position].id, person.other_ids) ||
                    is_among(person.id, unlisted[position].other_ids)) {
                    claims[position].insert(&person);
                }
            }
        }
    }
    for (const auto& [position, claimants] : claims) {
        if (claimants.size() == 1) {
            intake::Person& person = **claimants.begin();
            std::erase(person.other_ids, unlisted[position].id);
            person.other_ids.push_back(std::exchange(person.id, unlisted[position].id));
        }
    }
}

Plan plan_class(std::vector<intake::Entry> entries, const std::vector<store::Enrolment>& enrolled,
                const std::vector<store::Awaited>& awaited, const ClassList& list,
                bool add_missing) {
    std::map<std::string, Task> tasks;
    for (const store::Enrolment& student : enrolled) {
        tasks[student.person.id] = {student.person};
    }
    for (intake::Entry& entry : entries) {
        tasks[entry.person.id] = {entry.person, std::move(entry.load), true, entry.sources};
    }
    Plan plan;
    const People rows = list.roster ? list.roster->people : People{};
    std::vector<bool> present(rows.size());
    const People students = students_in_earnest(tasks, enrolled, awaited);
    std::set<std::string> ids;
    std::size_t at = 0;
    for (const intake::Match& match : take_rows(students, rows, present)) {
        const intake::Person& student = students[at++];
        ids.insert(student.id);
        if (tasks.contains(student.id) && !tasks[student.id].load) {
            note_row(plan, student, match, rows);
        }
    }

    People only_listed;
    People gone;
    for (const store::Enrolment& student : enrolled) {
        if (ids.insert(student.person.id).second) {
            (student.gone ? gone : only_listed).push_back(student.person);
        }
    }
    std::vector<bool> taken = present;
    at = 0;
    for (const intake::Match& match : take_rows(gone, rows, taken)) {
        note_row(plan, gone[at++], match, rows);  // An undo may bring them back.
    }
    at = 0;
    for (const intake::Match& match : take_rows(only_listed, rows, taken)) {
        const intake::Person& student = only_listed[at++];
        const auto is_present = [&](std::size_t row) -> bool { return present[row]; };
        if (match.rows.empty() ? list.given : std::ranges::all_of(match.rows, is_present)) {
            plan.struck_off.push_back(student.id);
            tasks.erase(student.id);
            ids.erase(student.id);
        } else {
            note_row(plan, student, match, rows);
        }
    }

    for (std::size_t row = 0; add_missing && row < rows.size(); ++row) {
        if (!taken[row]) {
            intake::Person person = rows[row];
            for (int copy = 2; !ids.insert(person.id).second; ++copy) {
                person.id = fmt::format("{} ({})", rows[row].id, copy);
            }
            tasks[person.id] = {person};
        }
    }
    for (const intake::Person& student : gone) {
        tasks.erase(student.id);
    }
    for (auto& [id, task] : tasks) {
        plan.tasks.push_back(std::move(task));
    }
    return plan;
}

}  // namespace grader::marking
