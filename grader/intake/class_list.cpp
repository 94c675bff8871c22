#include "grader/intake/class_list.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/people.hpp"

namespace grader::intake {
namespace {

bool is_lone_table(const HandIn& hand_in) {
    return hand_in.plain && hand_in.items.size() == 1 &&
           hand_in.items.front().kind == Item::Kind::file &&
           hand_in.items.front().path == hand_in.sources.front() &&
           is_table_name(hand_in.sources.front());
}

/// A student may hand in a table of names too, but not one with half of the class on it.
bool lists_the_class(const Roster& roster, const Downloads& downloads, const Options& options) {
    if (roster.people.front().listed_by != Platform::other) {
        return true;
    }
    std::vector<Person> students = options.known;
    const Directory directory(roster.people);
    std::size_t listed = 0;
    for (const Download& download : at_right_depth(downloads, roster.people, options.ask)) {
        for (const HandIn& hand_in : download.hand_ins) {
            if (!is_lone_table(hand_in)) {
                students.push_back(hand_in.person);
            }
        }
    }
    const std::vector<Match> matches = match_people(students, roster.people);
    for (std::size_t at = 0; at < students.size(); ++at) {
        listed +=
            !matches[at].rows.empty() || !named_by(students[at].id, directory).empty() ? 1 : 0;
    }
    return listed > 0 && listed * 2 >= students.size();
}

}  // namespace

bool is_table_name(std::string_view path) {
    return is_among(extension_of(path), {".csv", ".tsv", ".xlsx"});
}

std::vector<ClassList> take_class_lists(Downloads& downloads, const Options& options) {
    constexpr int most_to_try = 10;
    std::vector<ClassList> lists;
    int tried = 0;
    for (Download& download : downloads) {
        Strings taken;
        for (const HandIn& hand_in : download.hand_ins) {
            if (!is_lone_table(hand_in) || ++tried > most_to_try) {
                continue;
            }
            try {
                File file{hand_in.items.front().path, hand_in.items.front().read()};
                if (Roster roster = parse_roster(file.content, file.path);
                    lists_the_class(roster, downloads, options)) {
                    taken.push_back(file.path);
                    lists.push_back({std::move(file), std::move(roster)});
                }
            } catch (const std::runtime_error&) {
                continue;  // It is no class list, so it is somebody's work.
            }
        }
        std::erase_if(download.hand_ins, [&](const HandIn& hand_in) {
            return is_lone_table(hand_in) && is_among(hand_in.sources.front(), taken);
        });
    }
    return lists;
}

std::optional<ClassList> newest_list(std::vector<ClassList> lists, const Options& options,
                                     Warnings& warnings) {
    std::ranges::stable_sort(lists, {}, [](const ClassList& list) { return list.roster.latest; });
    std::optional<ClassList> newest;
    if (!lists.empty() &&
        (!options.roster ||
         (!options.keep_roster && lists.back().roster.latest >= options.roster->latest))) {
        newest = std::move(lists.back());
        lists.pop_back();
        warnings.push_back({Warning::Kind::class_list_found,
                            last_part(newest->file.path) + " was read as the class list"});
    }
    for (const ClassList& list : lists) {
        warnings.push_back({Warning::Kind::left_out,
                            last_part(list.file.path) + " was left out: the class has a " +
                                (options.keep_roster ? "list already" : "newer list")});
    }
    return newest;
}

}  // namespace grader::intake
