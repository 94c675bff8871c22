#include "grader/intake/enrol.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "grader/intake/directory.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/name_words.hpp"
#include "grader/intake/people.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::intake {
namespace {

/// The students whose name, or id with letters and digits, is a run of the text's words. Only the
/// longest runs count, so that "Ann Lee Park" is not also "Ann Lee".
std::set<std::size_t> named_within(const std::string& text, const Directory& directory) {
    const Strings words = name_words(text);
    std::set<std::size_t> found;
    std::vector<bool> used(words.size());
    for (std::size_t length = std::min<std::size_t>(words.size(), 6); length > 0; --length) {
        const std::vector<bool> used_by_longer = used;
        for (std::size_t start = 0; start + length <= words.size(); ++start) {
            if (used_by_longer[start] && used_by_longer[start + length - 1]) {
                continue;
            }
            const auto first = words.begin() + static_cast<std::ptrdiff_t>(start);
            const std::string run = join({first, first + static_cast<std::ptrdiff_t>(length)}, " ");
            const bool id_like = run.size() >= 5 && run.find_first_of("0123456789") != run.npos;
            const auto people = length > 1 ? directory.by_name(run)
                                : id_like  ? directory.by_id(run)
                                           : std::vector<std::size_t>{};
            if (!people.empty()) {
                found.insert(people.begin(), people.end());
                std::fill_n(used.begin() + static_cast<std::ptrdiff_t>(start), length, true);
            }
        }
    }
    return found;
}

void add_name_and_ids(Person& student, const Person& listed) {
    if (listed.name != listed.id || student.name == student.id) {
        student.name = listed.name;
    }
    Strings ids = listed.other_ids;
    if (listed.id != listed.name) {
        ids.insert(ids.begin(), listed.id);
    }
    for (const std::string& id : ids) {
        if (id != student.id && std::ranges::count(student.other_ids, id) == 0) {
            student.other_ids.push_back(id);
        }
    }
}

void add_time(Person& student, const Person& listed) {
    // Gradescope's download has the time in UTC, and its list the same time by the course's clock.
    using std::chrono::minutes;
    const minutes apart = floor<minutes>(listed.handed_in.value_or(Moment{})) -
                          floor<minutes>(student.handed_in.value_or(Moment{}));
    const bool same_time =
        listed.deadline && abs(apart) <= std::chrono::hours(26) && apart.count() % 15 == 0;
    if (!student.handed_in || same_time) {
        student.handed_in = listed.handed_in;
        student.deadline = listed.deadline;
    }
    student.late = student.late || listed.late;
}

}  // namespace

Positions named_by(const std::string& name, const Directory& directory) {
    if (Positions found = directory.by_id_or_name(name); !found.empty()) {
        return found;
    }
    const std::set<std::size_t> within = named_within(name, directory);
    return {within.begin(), within.end()};
}

bool names_nobody(const std::string& name) {
    // Any other number may be what tells the students apart, as in `answer7`.
    static const RE2 second_copy(R"( ?\(\d\)$)");
    std::string plain = name;
    RE2::Replace(&plain, second_copy, "");
    const Strings words = name_words(plain);
    return !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
        return text::is_listed(word, "nameless_word");
    });
}

void drop_name_from_files(HandIn& hand_in, const Directory& directory) {
    for (Item& item : hand_in.items) {
        const std::string stem = without_extension(item.path);
        if (stem != hand_in.person.id) {
            continue;
        }
        Strings parts = split(replace_all(stem, " - ", "/"), '/');
        std::erase_if(parts, [&](const auto& part) { return !directory.by_name(part).empty(); });
        const std::string path = join(parts, " - ") + item.path.substr(stem.size());
        if (!parts.empty() && !path.empty() && !path.starts_with('.') && path != item.path) {
            hand_in.notes.push_back(fmt::format("{} was read as {}.", item.path, path));
            item.path = path;
        }
    }
}

bool claim_by_roster(std::vector<HandIn>& hand_ins, const Roster& roster,
                     const std::set<std::string>& settled) {
    const Directory directory(roster.people);
    std::map<std::size_t, std::string> own_ids;
    std::vector<HandIn*> strangers;
    for (HandIn& hand_in : hand_ins) {
        const auto found = directory.by_id_or_name(hand_in.person.id);
        if (found.size() == 1) {
            own_ids.emplace(found.front(), hand_in.person.id);
        } else if (found.empty() && hand_in.plain && !settled.contains(hand_in.person.id)) {
            strangers.push_back(&hand_in);
        }
    }
    bool claimed = false;
    for (HandIn* hand_in : strangers) {
        const std::set<std::size_t> found = named_within(hand_in->person.id, directory);
        if (found.empty()) {
            continue;
        }
        const Person& listed = roster.people[*found.begin()];
        if (found.size() == 1) {
            drop_name_from_files(*hand_in, directory);
            hand_in->person = {own_ids.emplace(*found.begin(), listed.id).first->second,
                               listed.name};
            claimed = true;
        } else if (found.size() == directory.by_name(listed.name).size()) {
            hand_in->person.name = listed.name;  // One of several namesakes, so it keeps its id.
        }
    }
    return claimed;
}

std::vector<Person> enrol(std::vector<HandIn>& students, const Roster& roster, Warnings& warnings) {
    std::vector<Person> people;
    std::set<std::string> ids;
    for (const HandIn& student : students) {
        people.push_back(student.person);
        ids.insert(student.person.id);
    }
    const std::vector<Match> matches = match_people(people, roster.people);
    std::vector<bool> present(roster.people.size());
    Strings strangers;
    Strings ambiguous;
    Strings groups;
    for (std::size_t at = 0; at < students.size(); ++at) {
        for (const std::size_t row : matches[at].rows) {
            present[row] = true;
        }
        if (matches[at].certain) {
            // An extension for one member of a group serves them all.
            const Person& listed =
                roster.people[*std::ranges::max_element(matches[at].rows, {}, [&](std::size_t row) {
                    return roster.people[row].deadline;
                })];
            add_time(students[at].person, listed);
            if (matches[at].for_others) {
                groups.push_back(people[at].name);
            } else if (!matches[at].group) {
                add_name_and_ids(students[at].person, listed);
            }
        } else {
            (matches[at].rows.empty() ? strangers : ambiguous).push_back(label(people[at]));
        }
    }
    using enum Warning::Kind;
    const std::string list = last_part(roster.source);
    warnings.insert(warnings.end(), roster.warnings.begin(), roster.warnings.end());
    if (strangers.size() == people.size() && roster.people.front().listed_by == Platform::canvas &&
        std::ranges::any_of(people, has_anonymous_id)) {
        warnings.push_back(
            {anonymous_ids,
             fmt::format("This download is anonymous, and its ids are not in {}. To return "
                         "the marks, turn off anonymous grading and download it again",
                         list)});
    } else if (!strangers.empty()) {
        warnings.push_back({not_listed, "Not in " + list, strangers});
    }
    if (!ambiguous.empty()) {
        warnings.push_back(
            {namesakes,
             fmt::format(
                 "The name is ambiguous in {}, so a namesake who handed in nothing is not listed",
                 list),
             ambiguous});
    }
    if (!groups.empty()) {
        warnings.push_back(by_group_warning(groups));
    }
    std::vector<Person> absent;
    for (std::size_t row = 0; row < present.size(); ++row) {
        if (!present[row]) {
            Person person = roster.people[row];
            for (int copy = 2; !ids.insert(person.id).second; ++copy) {
                person.id = fmt::format("{} ({})", roster.people[row].id, copy);
            }
            absent.push_back(std::move(person));
        }
    }
    return absent;
}

}  // namespace grader::intake
