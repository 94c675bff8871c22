#include "grader/intake/people.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::intake {
namespace {

/// How many of `name`'s words are in `other`, which may have run them together.
std::size_t words_within(const Strings& name, const Strings& other) {
    const std::string joined = join(other, "");
    return static_cast<std::size_t>(std::ranges::count_if(name, [&](const std::string& word) {
        return other.size() == 1 ? word.size() > 1 && contains(joined, word)
                                 : std::ranges::count(other, word) > 0;
    }));
}

/// Whether one name holds the whole of the other.
bool same_name(const Person& one, const Person& other) {
    const Strings first = name_words(one.name);
    const Strings second = name_words(other.name);
    return join(first, "") == join(second, "") ||
           (first.size() > 1 && words_within(first, second) == first.size()) ||
           (second.size() > 1 && words_within(second, first) == second.size());
}

/// Whether the number that they share is the same person's. Moodle numbers a group's work by the
/// group, and Brightspace's numbers are not those of its gradebook; either may meet a student's.
bool could_share_number(const Person& student, const Person& row) {
    const bool blind =
        student.name.ends_with(" " + student.id) &&
        (row.listed_by == Platform::moodle || student.name.starts_with("Participant "));
    if (row.listed_by == Platform::canvas || !has_own_id(student) || blind ||
        student.id.find_first_not_of("0123456789") != std::string::npos) {
        return true;
    }
    if (!has_own_id(row)) {
        return row.group.empty();
    }
    const Strings own = name_words(student.name);
    const Strings listed = name_words(row.name);
    return same_name(student, row) ||
           (row.group.empty() && words_within(own, listed) + words_within(listed, own) > 0);
}

/// Whether most students have a row with both their id and their name. One who does not has then
/// changed their name, or has it in another script.
bool ids_are_proven(const std::vector<Person>& students, const std::set<std::size_t>& absent,
                    const Directory& directory, const std::vector<Person>& rows) {
    std::size_t proofs = 0;
    for (std::size_t at = 0; at < students.size(); ++at) {
        const Positions found = directory.by_id(students[at].id);
        proofs += !absent.contains(at) && found.size() == 1 && has_own_id(students[at]) &&
                          same_name(students[at], rows[found.front()])
                      ? 1
                      : 0;
    }
    return proofs * 2 > students.size() - absent.size();
}

/// The rows with the student's id, unless their name is plainly another's.
Positions rows_with_id(const Person& student, const std::string& id, const Directory& directory,
                       const std::vector<Person>& rows, bool proven) {
    Positions found = directory.by_id(id);
    const Positions named = has_own_id(student) ? directory.by_name(student.name) : Positions{};
    std::erase_if(found, [&](std::size_t row) {
        return named.empty()
                   ? id == student.id && !proven && !could_share_number(student, rows[row])
                   : std::ranges::count(named, row) == 0;
    });
    return found;
}

/// A worksheet's rows, by their group.
class Groups {
public:
    explicit Groups(const std::vector<Person>& rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::string& group = rows[row].group;
            for (const std::string& name :
                 std::set{as_downloaded(group), as_downloaded(escaped(group))}) {
                if (!name.empty()) {
                    by_letters_[letters_of(name)][name].push_back(row);
                }
            }
        }
    }

    /// "A+" and "A-" differ only if spelt exactly, and "A*" and "A?" not at all.
    Match members_of(const std::string& name, const std::vector<Person>& rows) const {
        const auto alike = by_letters_.find(letters_of(name));
        if (alike == by_letters_.end()) {
            return {};
        }
        const auto exact = alike->second.find(name);
        std::set<std::size_t> members;
        std::set<std::string> groups;
        for (const auto& [spelling, own] : alike->second) {
            if (exact == alike->second.end() || spelling == name) {
                members.insert(own.begin(), own.end());
            }
        }
        for (const std::size_t row : members) {
            groups.insert(rows[row].group);
        }
        return {.rows = {members.begin(), members.end()}, .group = groups.size() == 1};
    }

private:
    static std::string letters_of(const std::string& name) { return join(name_words(name), ""); }

    /// Moodle escapes a group's name for HTML, and then takes out what a file's name cannot hold.
    static std::string escaped(const std::string& name) {
        return replace_all(replace_all(replace_all(name, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    }

    static std::string as_downloaded(const std::string& group) {
        static const RE2 unsafe(R"([&<>"`|':\\/*?\p{Cc}])");
        std::string name = replace_all(group, "_", " ");
        RE2::GlobalReplace(&name, unsafe, "");
        return name;
    }

    std::map<std::string, std::map<std::string, Positions>> by_letters_;
};

/// The download of a Canvas quiz drops every letter outside ASCII.
Person as_in_quiz(Person row) {
    std::erase_if(row.name, [](unsigned char byte) { return byte >= 0x80; });
    return row;
}

/// Canvas names a group's work by the group, with the id of one member.
void find_unlisted_groups(std::vector<Match>& matches, const std::vector<Person>& students,
                          const std::vector<Person>& rows) {
    std::vector<Match*> misnamed;
    std::size_t matched = 0;
    for (std::size_t at = 0; at < students.size(); ++at) {
        if (Match& match = matches[at]; match.certain && !match.group) {
            const Person& row = rows[match.rows.front()];
            matched += students[at].name != row.name ? 1 : 0;  // Or it came from this list.
            if (row.listed_by == Platform::canvas && has_own_id(students[at]) && has_own_id(row) &&
                !same_name(students[at], row) && !same_name(students[at], as_in_quiz(row))) {
                misnamed.push_back(&match);
            }
        }
    }
    // One name that is spelt otherwise is no sign of groups.
    for (Match* match : misnamed) {
        match->for_others = misnamed.size() * 2 >= matched && matched < rows.size();
    }
}

}  // namespace

bool has_own_id(const Person& person) {
    return person.id != person.name;
}

bool has_anonymous_id(const Person& person) {
    static const RE2 shape("[0-9A-Za-z]{5}");
    static const RE2 ordinary(R"([A-Za-z][a-z]*\d*|[A-Z]*\d*)");
    return !has_own_id(person) && full_match(person.id, shape) && !full_match(person.id, ordinary);
}

std::string label(const Person& person) {
    return has_own_id(person) ? person.name + " (" + person.id + ")" : person.id;
}

std::vector<Match> match_people(const std::vector<Person>& students,
                                const std::vector<Person>& rows,
                                const std::set<std::size_t>& absent) {
    const Directory directory(rows);
    const bool proven = ids_are_proven(students, absent, directory, rows);
    std::vector<Match> matches(students.size());
    const Groups groups(rows);
    std::set<std::size_t> taken;
    std::size_t sharing_ids = 0;
    std::size_t with_ids = 0;
    for (std::size_t at = 0; at < students.size(); ++at) {
        const Person& student = students[at];
        Positions own = rows_with_id(student, student.id, directory, rows, proven);
        const bool one_member = own.size() == 1 && rows[own.front()].name == student.name;
        matches[at] = one_member ? Match{} : groups.members_of(student.name, rows);
        Positions& found = matches[at].rows;
        if (!found.empty()) {
            continue;
        }
        found = std::move(own);
        with_ids += has_own_id(student) ? 1 : 0;
        sharing_ids += has_own_id(student) && !found.empty() ? 1 : 0;
        for (const std::string& id : student.other_ids) {
            found = found.empty() ? rows_with_id(student, id, directory, rows, proven) : found;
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
    find_unlisted_groups(matches, students, rows);
    return matches;
}

Warning by_group_warning(Strings groups) {
    return {Warning::Kind::by_group,
            "This download is by group, and Canvas names only one member of each, so the others "
            "get no mark. Add a column headed \"Group\" to the gradebook, with each student's "
            "group. The groups",
            std::move(groups)};
}

}  // namespace grader::intake
