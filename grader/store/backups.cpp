#include "grader/store/backups.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/store/folder_lock.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

using namespace std::chrono_literals;

constexpr std::uintmax_t quick_to_copy = std::uintmax_t{20} << 20U;

fs::path backup_file(const fs::path& folder, const std::string& name) {
    return folder / "backups" / name / "marks.db";
}

std::string name_for_now() {
    const std::int64_t now = now_in_milliseconds();
    return fmt::format("{:%Y-%m-%d_%H-%M-%S}.{:03}",
                       fmt::gmtime(static_cast<std::time_t>(on_the_wall(now / 1000))), now % 1000);
}

/// The others were kept before a migration or a restore, and stay.
bool is_routine(const std::string& name) {
    return name.front() >= '0' && name.front() <= '9';
}

void thin_out(const fs::path& folder) {
    std::set<std::string> hours;
    std::set<std::string> days;
    int recent = 0;
    for (const std::string& name : backups_of(folder)) {
        if (!is_routine(name)) {
            continue;
        }
        const bool last_of_hour = hours.size() < 4 && hours.insert(name.substr(0, 13)).second;
        const bool last_of_day = days.size() < 4 && days.insert(name.substr(0, 10)).second;
        if (std::error_code ignored; ++recent > 3 && !last_of_hour && !last_of_day) {
            fs::remove_all(folder / "backups" / name, ignored);
        }
    }
}

bool is_backed_up(const fs::path& folder) {
    const Strings names = backups_of(folder);
    if (names.empty() || !is_routine(names.front())) {
        return false;
    }
    const auto copied = fs::last_write_time(backup_file(folder, names.front()));
    // Copying a large class after each decision would keep the teacher waiting.
    const auto grace = fs::file_size(folder / "marks.db") > quick_to_copy ? 5min : 0min;
    return fs::last_write_time(folder / "marks.db") < copied + grace;
}

bool holds_record(const fs::path& folder) {
    try {
        return Record::exists(folder);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Strings backups_of(const fs::path& folder) {
    std::multimap<std::pair<bool, fs::file_time_type>, std::string, std::greater<>> by_age;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder / "backups", absent)) {
        const std::string name = entry.path().filename();
        const auto time = fs::last_write_time(backup_file(folder, name), absent);
        if (!absent && !name.starts_with('.')) {
            by_age.emplace(std::pair{is_routine(name), time}, name);
        }
    }
    Strings names;
    for (const auto& [age, name] : by_age) {
        names.push_back(name);
    }
    // A folder that was copied has lost its times, but not its names.
    std::sort(names.begin(), std::ranges::find_if_not(names, is_routine), std::greater());
    return names;
}

void back_up(const Record& record) {
    const fs::path& folder = record.folder();
    try {
        if (is_backed_up(folder)) {
            return;
        }
        const fs::path draft = backup_file(folder, ".draft");
        fs::remove_all(draft.parent_path());
        fs::create_directories(draft.parent_path());
        // A change that is made during the copy must look newer than it.
        const auto begun = fs::last_write_time(draft.parent_path());
        record.copy_to(draft);
        fs::last_write_time(draft, begun);
        fs::rename(draft.parent_path(), folder / "backups" / name_for_now());
    } catch (const fs::filesystem_error& error) {
        throw InputError(fmt::format("{}: cannot write a backup: {}", (folder / "backups").string(),
                                     error.code().message()));
    }
    thin_out(folder);
}

std::string restore(const fs::path& folder, const std::optional<std::string>& backup) {
    const Strings names = backups_of(folder);
    if (names.empty()) {
        throw InputError(fmt::format("{}: this folder holds no backup", folder.string()));
    }
    std::string name = backup.value_or(names.front());
    if (!is_among(name, names) || !holds_record(folder / "backups" / name)) {
        throw InputError(fmt::format("{}: there is no sound backup `{}`; choose from {}",
                                     folder.string(), name, in_words(names, "or")));
    }
    const auto marking = FolderLock::for_marking(folder);
    const auto drawing = FolderLock::for_drawing(folder);
    const fs::path record = folder / "marks.db";
    if (std::error_code absent; fs::file_size(record, absent) > 0 && !absent) {
        write_file(backup_file(folder, "replaced-" + name_for_now()), read_file(record));
    }
    // A sound record is written in place, so that a desk that has it open sees the change.
    if (!holds_record(folder)) {
        fs::remove(record);
        fs::remove(folder / "marks.db-journal");
    }
    Database target(record, true);
    Database(backup_file(folder, name), false).copy_to(target);
    return name;
}

void refuse_lost_record(const fs::path& folder) {
    const Strings names = backups_of(folder);
    if (!names.empty()) {
        throw InputError(fmt::format(
            "{0}: its record, marks.db, is missing or empty, so nothing was changed. Bring back "
            "the backup {1} with `grader restore {0}`, or start afresh in another folder",
            folder.string(), names.front()));
    }
    if (std::error_code ignored; fs::exists(folder / ".drawn", ignored)) {
        throw InputError(fmt::format(
            "{}: its record, marks.db, is missing or empty, and there is no backup, so nothing was "
            "changed. Put marks.db back, or start afresh in another folder",
            folder.string()));
    }
}

}  // namespace grader::store
