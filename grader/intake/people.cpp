#include "grader/intake/people.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/intake/directory.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::intake {
namespace {

bool has_own_id(const Person& person) {
    return person.id != person.name;
}

/// The rows with the student's id, unless their name is plainly another row's: Brightspace's
/// numbers, for one, are not those of its gradebook, and may meet them by chance.
Positions rows_with_id(const Person& student, const std::string& id, const Directory& directory) {
    Positions found = directory.by_id(id);
    const Positions named = has_own_id(student) ? directory.by_name(student.name) : Positions{};
    if (!named.empty()) {
        std::erase_if(found, [&](std::size_t row) { return std::ranges::count(named, row) == 0; });
    }
    return found;
}

/// A worksheet's rows, by their group.
class Groups {
public:
    explicit Groups(const std::vector<Person>& rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (const Strings words = name_words(rows[row].group); !words.empty()) {
                by_words_[words][replace_all(rows[row].group, "_", " ")].push_back(row);
            }
        }
    }

    /// A download's names lack some punctuation, so "A+" and "A-" differ only if spelt exactly.
    Match members_of(const std::string& name) const {
        const auto alike = by_words_.find(name_words(name));
        if (alike == by_words_.end()) {
            return {};
        }
        const auto& by_spelling = alike->second;
        const auto group = by_spelling.size() == 1 ? by_spelling.begin() : by_spelling.find(name);
        if (group != by_spelling.end()) {
            return {.rows = group->second, .group = true};
        }
        Match unsure;
        for (const auto& [spelling, members] : by_spelling) {
            unsure.rows.insert(unsure.rows.end(), members.begin(), members.end());
        }
        return unsure;
    }

private:
    std::map<Strings, std::map<std::string, Positions>> by_words_;
};

}  // namespace

std::string label(const Person& person) {
    return has_own_id(person) ? person.name + " (" + person.id + ")" : person.id;
}

std::vector<Match> match_people(const std::vector<Person>& students,
                                const std::vector<Person>& rows) {
    const Directory directory(rows);
    std::vector<Match> matches(students.size());
    const Groups groups(rows);
    std::set<std::size_t> taken;
    std::size_t sharing_ids = 0;
    std::size_t with_ids = 0;
    for (std::size_t at = 0; at < students.size(); ++at) {
        const Person& student = students[at];
        // Moodle names a group's work by the group's number, which is no participant's.
        matches[at] = groups.members_of(student.name);
        Positions& found = matches[at].rows;
        if (!found.empty()) {
            continue;
        }
        found = rows_with_id(student, student.id, directory);
        with_ids += has_own_id(student) ? 1 : 0;
        sharing_ids += has_own_id(student) && !found.empty() ? 1 : 0;
        for (const std::string& id : student.other_ids) {
            found = found.empty() ? rows_with_id(student, id, directory) : found;
        }
        taken.insert(found.begin(), found.end());
    }
    // Where the lists share their ids, a namesake with another id is another person.
    const bool same_ids = sharing_ids * 2 >= with_ids;
    std::map<std::size_t, int> claims;
    for (std::size_t at = 0; at < students.size(); ++at) {
        Positions& found = matches[at].rows;
        if (found.empty()) {
            found = directory.by_name(students[at].name);
            if (has_own_id(students[at])) {
                std::erase_if(found, [&](std::size_t row) { return taken.contains(row); });
                if (same_ids && found.size() == 1 && has_own_id(rows[found.front()])) {
                    found.clear();
                }
            }
        }
        for (const std::size_t row : found) {
            ++claims[row];
        }
    }
    for (Match& match : matches) {
        match.certain =
            (match.group || match.rows.size() == 1) &&
            std::ranges::all_of(match.rows, [&](std::size_t row) { return claims[row] == 1; });
    }
    return matches;
}

}  // namespace grader::intake
