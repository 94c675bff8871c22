#include "grader/marking/class/plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grader/intake/directory.hpp"

namespace grader::marking {
namespace {

intake::Person person_of(const store::StudentSummary& student) {
    return {.id = student.id, .name = student.name, .other_ids = student.other_ids};
}

/// Students with work in the record whose id is none of the entries'.
std::vector<intake::Person> unlisted_students(const std::vector<intake::Entry>& entries,
                                              const std::vector<store::StudentSummary>& recorded) {
    std::set<std::string_view> listed;
    for (const intake::Entry& entry : entries) {
        listed.insert(entry.person.id);
    }
    std::vector<intake::Person> unlisted;
    for (const store::StudentSummary& student : recorded) {
        if (student.status != Status::missing && !listed.contains(student.id)) {
            unlisted.push_back(person_of(student));
        }
    }
    return unlisted;
}

bool has_other_id(const intake::Person& person, const std::string& id) {
    return std::ranges::find(person.other_ids, id) != person.other_ids.end();
}

void add_roster_details(intake::Person& known, const intake::Person& listed) {
    if (listed.name != listed.id && known.name == known.id) {
        known.name = listed.name;
    }
    for (const std::string& id : listed.other_ids) {
        if (!has_other_id(known, id)) {
            known.other_ids.push_back(id);
        }
    }
    known.handed_in = listed.handed_in;
    known.late = listed.late;
}

/// A roster that comes after the first run, or goes, may know a student by another of their ids.
void keep_recorded_ids(std::vector<intake::Entry>& entries,
                       const std::vector<store::StudentSummary>& recorded) {
    const std::vector<intake::Person> unlisted = unlisted_students(entries, recorded);
    const intake::Directory directory(unlisted);
    std::set<std::string_view> with_work;
    for (const store::StudentSummary& student : recorded) {
        if (student.status != Status::missing) {
            with_work.insert(student.id);
        }
    }
    std::map<std::size_t, std::set<intake::Person*>> claims;
    for (intake::Entry& entry : entries) {
        intake::Person& person = entry.person;
        if (with_work.contains(person.id)) {
            continue;
        }
        Strings words = person.other_ids;
        words.insert(words.end(), {person.id, person.name});
        for (const std::string& word : words) {
            for (const std::size_t position : directory.by_id_or_name(word)) {
                const intake::Person& known = unlisted[position];
                // A likeness of names may spare a `missing` row, but never replaces work.
                if (has_other_id(person, known.id) || has_other_id(known, person.id) ||
                    (entry.missing && known.name == known.id)) {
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

}  // namespace

Plan plan_class(std::vector<intake::Entry> entries,
                const std::vector<store::StudentSummary>& recorded, bool new_roster) {
    keep_recorded_ids(entries, recorded);
    std::map<std::string, Task> tasks;
    for (const store::StudentSummary& student : recorded) {
        if (student.status != Status::missing || !new_roster) {
            tasks[student.id] = {person_of(student)};
        }
    }
    for (intake::Entry& entry : entries) {
        const std::string id = entry.person.id;
        if (const auto kept = tasks.find(id); entry.missing && kept != tasks.end()) {
            add_roster_details(kept->second.person, entry.person);
        } else {
            tasks[id] = {std::move(entry.person), std::move(entry.load)};
        }
    }
    Plan plan;
    for (const store::StudentSummary& student : recorded) {
        if (!tasks.contains(student.id)) {
            plan.struck_off.push_back(student.id);
        }
    }
    for (auto& [id, task] : tasks) {
        plan.tasks.push_back(std::move(task));
    }
    return plan;
}

}  // namespace grader::marking
