#include "grader/intake/intake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {
namespace {

/// Whether it is a folder. Throws unless it is that or an ordinary file.
bool is_folder_to_read(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        throw InputError(fmt::format("{}: {}; check the path", path.string(), error.message()));
    }
    if (!fs::is_directory(status) && !fs::is_regular_file(status)) {
        throw InputError(fmt::format("{}: this is neither a file nor a folder", path.string()));
    }
    return fs::is_directory(status);
}

Items lone_file(const fs::path& path) {
    Item item = item_on_disk(valid_utf8(path.filename().string()), fs::absolute(path));
    screen(item);
    return {item};
}

Items unpack_download(const fs::path& path) {
    try {
        return unpack_class(path);
    } catch (const BadArchive& failure) {
        throw InputError(
            fmt::format("{}: this file {}. Download it again, or unpack it and give the folder",
                        path.string(), printable(failure.what())));
    }
}

/// `zip -r class.zip ../class` gives every path a `..`. A few among ordinary ones are no student's.
void drop_escaped(Items& items, Strings& notes) {
    if (std::ranges::all_of(items, &Item::escaped)) {
        return;
    }
    Strings paths;
    for (const Item& item : items) {
        if (item.escaped) {
            paths.push_back(item.path);
        }
    }
    if (std::erase_if(items, [](const Item& item) { return item.escaped; }) > 0) {
        notes.push_back("Left out, as their paths lead out of the archive: " + some_of(paths) +
                        ".");
    }
}

Sorting sort_path(const fs::path& path, const Options& options) {
    const bool folder = is_folder_to_read(path);
    const bool archive = !folder && !is_source_name(path.string());
    Items items = folder    ? list_folder(path, options.skip)
                  : archive ? unpack_download(path)
                            : lone_file(path);
    Strings notes;
    drop_escaped(items, notes);
    Sorting sorting = sort_entries(top_entries(items), archive);
    if (sorting.hand_ins.empty()) {
        throw InputError(fmt::format(
            "{}: there is no work here; give a folder or an archive with an entry for each student",
            path.string()));
    }
    sorting.notes.insert(sorting.notes.end(), notes.begin(), notes.end());
    return sorting;
}

void add_part(HandIn& whole, HandIn& part) {
    std::set<std::string> paths;
    for (const Item& item : part.items) {
        if (item.kind == Item::Kind::file) {
            paths.insert(item.path);
        }
    }
    std::erase_if(whole.items, [&](const Item& item) {
        const bool replaced = item.kind == Item::Kind::file && paths.contains(item.path);
        if (replaced) {
            whole.notes.push_back(item.path + " came twice; the later one counts.");
        }
        return replaced;
    });
    std::ranges::move(part.items, std::back_inserter(whole.items));
    std::ranges::move(part.notes, std::back_inserter(whole.notes));
    whole.person.late = whole.person.late || part.person.late;
}

/// Joins one student's parts, keeping only the latest attempt. Parts with no time always count.
HandIn join_parts(std::vector<HandIn>& parts) {
    std::set<std::int64_t> attempts;
    for (const HandIn& part : parts) {
        attempts.insert(part.attempt);
    }
    const HandIn& latest = *std::ranges::max_element(parts, {}, &HandIn::attempt);
    HandIn whole{.person = latest.person, .attempt = latest.attempt};
    std::set<std::string> earlier;
    for (HandIn& part : parts) {
        if (part.attempt == whole.attempt || part.attempt == 0) {
            add_part(whole, part);
            continue;
        }
        for (const Item& item : part.items) {
            earlier.insert(item.path);
        }
    }
    attempts.erase(0);
    if (attempts.size() > 1) {
        whole.notes.push_back(
            fmt::format("Only the latest of {} attempts counts. The earlier held {}.",
                        attempts.size(), some_of({earlier.begin(), earlier.end()})));
    }
    return whole;
}

Entry entry_of(HandIn hand_in, bool missing) {
    const auto held = std::make_shared<const HandIn>(std::move(hand_in));
    return {held->person, missing, [held] { return assemble(*held); }};
}

}  // namespace

Class read_class(const std::vector<fs::path>& paths, const Options& options) {
    Class found;
    Strings layouts;
    std::map<std::string, std::vector<HandIn>> parts;
    for (const fs::path& path : paths) {
        Sorting sorting = sort_path(path, options);
        if (sorting.layout == "plain" && options.roster &&
            claim_by_roster(sorting.hand_ins, *options.roster)) {
            sorting.layout = "named files";
        }
        if (std::ranges::count(layouts, sorting.layout) == 0) {
            layouts.push_back(sorting.layout);
        }
        std::ranges::move(sorting.notes, std::back_inserter(found.notes));
        for (HandIn& part : sorting.hand_ins) {
            parts[part.person.id].push_back(std::move(part));
        }
    }
    found.layout = in_words(layouts);
    std::vector<HandIn> students;
    students.reserve(parts.size());
    for (auto& [id, own] : parts) {
        students.push_back(join_parts(own));
    }
    if (options.roster) {
        for (Person& absent : enrol(students, *options.roster, found.notes)) {
            found.entries.push_back(entry_of({.person = std::move(absent)}, true));
        }
    }
    for (HandIn& student : students) {
        found.entries.push_back(entry_of(std::move(student), false));
    }
    std::ranges::sort(found.entries, {},
                      [](const Entry& entry) -> const std::string& { return entry.person.id; });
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
            {.person = {id, id},
             .items = is_archive_name(path.string()) ? unpack_download(path) : lone_file(path)});
    } catch (const GraderFault& unreadable) {
        throw InputError(unreadable.what());
    }
}

}  // namespace grader::intake
