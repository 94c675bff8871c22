#include "grader/intake/intake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/attempts.hpp"
#include "grader/intake/class_list.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/owners.hpp"
#include "grader/intake/people.hpp"
#include "grader/intake/table.hpp"

namespace grader::intake {
namespace {

/// Reads the paths, and puts any class list among them in the place of `options.roster`.
Downloads read_paths(const std::vector<fs::path>& paths, Options& options, Class& found) {
    Downloads downloads;
    std::vector<ClassList> given;
    for (const fs::path& path : paths) {
        if (!is_folder_to_read(path) && is_table_name(path.string())) {
            File file{path, read_table_file(path)};
            Roster roster = parse_roster(file.content, file.path);
            given.push_back({std::move(file), std::move(roster)});
        } else {
            downloads.push_back(read_download(path, options.skip));
        }
    }
    std::vector<ClassList> lists = take_class_lists(downloads, options);
    std::ranges::move(given, std::back_inserter(lists));
    if (auto list = newest_list(std::move(lists), options, found.warnings)) {
        found.class_list = std::move(list->file);
        options.roster = std::move(list->roster);
    }
    std::vector<Person> people = options.known;
    if (options.roster) {
        people.insert(people.end(), options.roster->people.begin(), options.roster->people.end());
    }
    return at_right_depth(std::move(downloads), people, options.ask);
}

/// One hand-in for each student.
std::vector<HandIn> join_students(Downloads downloads, Class& found) {
    Strings layouts;
    std::map<std::string, std::vector<HandIn>> parts;
    for (Download& download : downloads) {
        if (!download.hand_ins.empty() && !is_among(download.layout, layouts)) {
            layouts.push_back(download.layout);
        }
        std::ranges::move(download.warnings, std::back_inserter(found.warnings));
        for (HandIn& part : download.hand_ins) {
            parts[part.person.id].push_back(std::move(part));
        }
    }
    found.layout = in_words(layouts);
    std::vector<HandIn> students;
    Strings superseded;
    for (auto& [id, own] : parts) {
        Strings dropped;
        students.push_back(join_parts(std::move(own), dropped));
        if (!dropped.empty()) {
            superseded.push_back(
                fmt::format("{} from {}", some_of(dropped, 3), label(students.back().person)));
        }
    }
    if (!superseded.empty()) {
        found.warnings.push_back(
            {Warning::Kind::left_out, "Left out, as a later upload replaces them", superseded});
    }
    return students;
}

Entry entry_of(HandIn hand_in, bool missing) {
    const auto held = std::make_shared<const HandIn>(std::move(hand_in));
    return {held->person, missing, [held] { return assemble(*held); }, held->sources};
}

}  // namespace

Class read_class(const std::vector<fs::path>& paths, const Options& given) {
    Class found;
    Options options = given;
    Downloads downloads = read_paths(paths, options, found);
    found.strays = settle_owners(downloads, options, found.warnings);
    std::vector<HandIn> students = join_students(std::move(downloads), found);
    if (options.roster) {
        for (Person& absent : enrol(students, *options.roster, found.warnings)) {
            found.entries.push_back(entry_of({.person = std::move(absent)}, true));
        }
    }
    for (HandIn& student : students) {
        found.entries.push_back(entry_of(std::move(student), false));
    }
    std::ranges::sort(found.entries, {},
                      [](const Entry& entry) -> const std::string& { return entry.person.id; });
    if (!found.strays.empty()) {
        Warning& warning = found.warnings.emplace_back(
            Warning{Warning::Kind::no_owner, "Not marked, as it is not clear whose they are"});
        std::ranges::transform(found.strays, std::back_inserter(warning.about), &Stray::name);
    }
    return found;
}

Submission read_answer(const fs::path& path) {
    if (is_folder_to_read(path)) {
        const std::string id = valid_utf8(fs::canonical(path).filename().string());
        return assemble({.person = {id, id}, .items = list_folder(path)});
    }
    const std::string id = without_extension(valid_utf8(path.filename().string()));
    try {
        return assemble(
            {.person = {id, id}, .items = items_at(path, is_archive_name(path.string()))});
    } catch (const GraderFault& unreadable) {
        throw InputError(unreadable.what());
    }
}

}  // namespace grader::intake
