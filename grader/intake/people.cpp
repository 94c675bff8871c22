#include "grader/intake/people.hpp"

#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>

#include "grader/base/unicode.hpp"

namespace grader::intake {
namespace {

using Positions = std::vector<std::size_t>;

std::string without_accents(const std::string& text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                     static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                     static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    return length < 0 ? text : reinterpret_cast<const char*>(mapped);
}

/// Spreadsheets drop an id's leading zeros, and Brightspace puts `#` before it.
std::string loose_id(std::string_view id) {
    std::string key = fold_case(trim(id.substr(id.starts_with('#') ? 1 : 0)));
    if (!key.empty() && key.find_first_not_of("0123456789") == std::string::npos) {
        key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
    }
    return key;
}

std::string sorted_name(std::string_view name) {
    Strings words = name_words(name);
    std::ranges::sort(words);
    return join(words, " ");
}

/// The first of the keys that anyone has. A key's first letter says what kind it is.
Positions look_up(const std::multimap<std::string, std::size_t>& index, const Strings& keys) {
    for (const std::string& key : keys) {
        std::set<std::size_t> found;
        for (auto [at, end] = index.equal_range(key); key.size() > 1 && at != end; ++at) {
            found.insert(at->second);
        }
        if (!found.empty()) {
            return {found.begin(), found.end()};
        }
    }
    return {};
}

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

}  // namespace

Strings name_words(std::string_view name) {
    static const RE2 apostrophe("['’`]");
    static const RE2 gap(R"([^\pL\pN]+)");
    std::string text = without_accents(fold_case(name));
    RE2::GlobalReplace(&text, apostrophe, "");
    RE2::GlobalReplace(&text, gap, " ");
    Strings words = split(text, ' ');
    std::erase(words, "");
    return words;
}

std::string label(const Person& person) {
    return has_own_id(person) ? person.name + " (" + person.id + ")" : person.id;
}

Directory::Directory(const std::vector<Person>& people) {
    for (std::size_t at = 0; at < people.size(); ++at) {
        const Person& person = people[at];
        ids_.emplace("=" + person.id, at);
        ids_.emplace("~" + loose_id(person.id), at);
        for (const std::string& id : person.other_ids) {
            ids_.emplace("+" + loose_id(id), at);
            ids_.emplace("@" + loose_id(id.substr(0, id.find('@'))), at);
        }
        ids_.emplace("@" + loose_id(person.id.substr(0, person.id.find('@'))), at);
        names_.emplace("~" + sorted_name(person.name), at);
        // Canvas writes "Ann van Dyk" as "vandykann".
        Strings words = name_words(person.name);
        for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 8); ++turn) {
            names_.emplace("+" + join(words, ""), at);
            std::rotate(words.begin(), words.begin() + 1, words.end());
        }
    }
}

Positions Directory::by_id(std::string_view id) const {
    const std::string loose = loose_id(id);
    return look_up(ids_, {"=" + std::string(id), "~" + loose, "+" + loose, "@" + loose});
}

Positions Directory::by_name(std::string_view name) const {
    return look_up(names_, {"~" + sorted_name(name), "+" + join(name_words(name), "")});
}

Positions Directory::by_id_or_name(std::string_view text) const {
    const Positions found = by_id(text);
    return found.empty() ? by_name(text) : found;
}

std::vector<Match> match_people(const std::vector<Person>& students,
                                const std::vector<Person>& rows) {
    const Directory directory(rows);
    std::vector<Match> matches(students.size());
    std::multimap<std::string, std::size_t> groups;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        groups.emplace("~" + join(name_words(rows[row].group), " "), row);
    }
    std::set<std::size_t> taken;
    std::size_t sharing_ids = 0;
    std::size_t with_ids = 0;
    for (std::size_t at = 0; at < students.size(); ++at) {
        const Person& student = students[at];
        Positions& found = matches[at].rows;
        // Moodle names a group's work by the group's number, which is no participant's.
        found = look_up(groups, {"~" + join(name_words(student.name), " ")});
        matches[at].group = !found.empty();
        if (matches[at].group) {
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
