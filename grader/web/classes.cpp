#include "grader/web/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/backups.hpp"

namespace grader::web {
namespace {

constexpr std::size_t longest_class_name = 120;
constexpr const char* deleted_classes = ".deleted";

fs::path usual_place() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/') {
        return fs::path(data) / "grader/classes";
    }
    const char* home = std::getenv("HOME");
    return fs::absolute(fs::path(home == nullptr ? "" : home) / ".local/share/grader/classes");
}

bool suits_a_folder(const std::string& name) {
    return !name.empty() && name.front() != '.' && name == printable(name) && !contains(name, "/");
}

/// A lost or damaged record counts, so that the list of classes can say what is wrong with it.
bool holds_a_class(const fs::path& folder) {
    try {
        return store::Record::exists(folder) || !store::backups_of(folder).empty();
    } catch (const InputError&) {
        return true;
    }
}

/// The desk's copies of rubrics move with the folder of classes, and a record holds a whole path.
void follow_moved_rubric(const fs::path& results, const fs::path& classes) {
    store::Record record(results);
    const std::string path = record.rubric_path();
    const std::size_t place = path.rfind("/.rubrics/");
    std::error_code ignored;
    if (place != std::string::npos && !fs::exists(path, ignored) &&
        fs::exists(classes / path.substr(place + 1), ignored)) {
        record.set_scheme(record.scheme(), classes / path.substr(place + 1));
    }
}

}  // namespace

Classes::Classes(const fs::path& given) : folder_(usual_place()) {
    if (given.empty()) {
        return;
    }
    if (std::error_code ignored; !fs::is_directory(given, ignored)) {
        throw InputError(fmt::format(
            "{}: there is no such folder; give a results folder or a folder to keep classes in, "
            "or leave it out",
            given.string()));
    }
    if (!store::Record::exists(given)) {
        folder_ = fs::canonical(given);
        return;
    }
    const fs::path results = fs::canonical(given);
    const std::string own_name = results.filename();
    std::error_code ignored;
    const bool kept_here = fs::equivalent(results, folder_ / own_name, ignored);
    given_name_ = kept_here ? own_name : unused_name(own_name);
    given_folder_ = results;
    open(given_name_);
}

std::string Classes::given_class() const {
    std::error_code ignored;
    return fs::exists(given_folder_, ignored) ? given_name_ : "";
}

bool Classes::is_kept_here(const std::string& name) const {
    std::error_code ignored;
    return name != given_name_ || fs::equivalent(given_folder_.parent_path(), folder_, ignored);
}

fs::path Classes::folder_of(const std::string& name) const {
    return name == given_name_ ? given_folder_ : folder_ / name;
}

Strings Classes::names() const {
    Strings found;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        const std::string name = entry.path().filename();
        if (name != given_name_ && suits_a_folder(name) && holds_a_class(entry.path())) {
            found.push_back(name);
        }
    }
    if (!given_class().empty()) {
        found.push_back(given_name_);
    }
    std::multimap<fs::file_time_type, std::string, std::greater<>> by_time;
    for (const std::string& name : found) {
        by_time.emplace(fs::last_write_time(folder_of(name) / "marks.db", ignored), name);
    }
    std::ranges::transform(by_time, found.begin(), [](const auto& each) { return each.second; });
    return found;
}

std::shared_ptr<Classroom> Classes::open(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    if (!suits_a_folder(name) || !store::Record::exists(folder_of(name))) {
        open_.erase(name);
        if (suits_a_folder(name) && holds_a_class(folder_of(name))) {
            throw InputError("Its record is missing or empty, but there is a backup.");
        }
        throw NotFound(fmt::format("There is no class called “{}”.", name));
    }
    if (!open_.contains(name)) {
        follow_moved_rubric(folder_of(name), folder_);
        open_.emplace(name, std::make_shared<Classroom>(name, folder_of(name)));
    }
    return open_.at(name);
}

std::shared_ptr<Classroom> Classes::open_for_show(const std::string& name) {
    std::shared_ptr<Classroom> room = open(name);
    if (const std::scoped_lock lock(mutex_); told_names_.contains(name)) {
        return room;
    }
    if (!room->record().rules().anonymous) {
        return room;
    }
    Strings known;
    for (const std::string& other : names()) {
        try {
            append(known, other == name ? Strings() : open(other)->record().known_names());
        } catch (const InputError&) {
            continue;  // The list of classes says what is wrong with it.
        }
    }
    room->hide_names(known);
    const std::scoped_lock lock(mutex_);
    told_names_.insert(name);
    return room;
}

std::string Classes::restore_backup(const std::string& name) {
    try {
        open(name)->students();
    } catch (const InputError&) {
        const std::scoped_lock lock(mutex_);
        open_.erase(name);
        return store::restore(folder_of(name));
    }
    throw InputError("this class's record is sound, so it was left as it is");
}

std::string Classes::unused_name(const std::string& wanted) const {
    return unused_name(wanted, folder_);
}

std::string Classes::unused_name(const std::string& wanted, const fs::path& place) const {
    std::string base = printable(trim(wanted.substr(0, longest_class_name)));
    std::ranges::replace_if(
        base,
        [](char letter) {
            return contains("/\\\n\t", {&letter, 1});
        },
        '-');
    base.erase(0, base.find_first_not_of(". "));
    if (base.empty()) {
        base = "Class";
    }
    std::string name = base;
    for (int copy = 2; (place == folder_ && !is_kept_here(name)) || fs::exists(place / name);
         ++copy) {
        name = fmt::format("{} ({})", base, copy);
    }
    return name;
}

void Classes::move(const std::string& name, const fs::path& to) {
    const std::scoped_lock lock(mutex_);
    if (!suits_a_folder(name) || !holds_a_class(folder_of(name))) {
        throw NotFound(fmt::format("There is no class called “{}”.", name));
    }
    if (!is_kept_here(name)) {
        throw InputError(
            "this class is the folder that you opened the desk on; the desk leaves it "
            "where it is");
    }
    if (runs_.contains(name) && !runs_.at(name)->state().over) {
        throw InputError("this class is being marked; wait for that to finish");
    }
    told_names_.erase(name);
    runs_.erase(name);
    open_.erase(name);
    fs::create_directories(to.parent_path());
    fs::rename(folder_of(name), to);
}

std::string Classes::rename(const std::string& name, const std::string& wanted) {
    std::string new_name(trim(wanted));
    if (new_name == name) {
        return name;
    }
    if (!suits_a_folder(new_name) || new_name.size() > longest_class_name) {
        throw InputError("give a short name that has no / in it, and does not start with a dot");
    }
    if (fs::exists(folder_of(new_name))) {
        throw InputError(fmt::format("there is a class called “{}” already", new_name));
    }
    move(name, folder_ / new_name);
    return new_name;
}

std::string Classes::remove(const std::string& name) {
    std::string new_name = unused_name(name, folder_ / deleted_classes);
    move(name, folder_ / deleted_classes / new_name);
    return new_name;
}

Strings Classes::deleted() const {
    Strings found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder_ / deleted_classes, ignored)) {
        found.push_back(entry.path().filename());
    }
    std::ranges::sort(found);
    return found;
}

fs::path Classes::deleted_folder(const std::string& name) const {
    if (!is_among(name, deleted())) {
        throw NotFound(fmt::format("There is no deleted class called “{}”.", name));
    }
    return folder_ / deleted_classes / name;
}

std::string Classes::restore(const std::string& deleted_name) {
    std::string name = unused_name(deleted_name);
    fs::rename(deleted_folder(deleted_name), folder_ / name);
    return name;
}

void Classes::erase(const std::string& deleted_name) {
    fs::remove_all(deleted_folder(deleted_name));
}

void Classes::mark(const std::string& name, const std::string& rubric, marking::ClassJob job,
                   std::shared_ptr<Uploads> uploads) {
    job.folder = folder_of(name);
    std::shared_ptr<MarkingRun> run;
    {
        const std::scoped_lock lock(mutex_);
        if (runs_.contains(name) && !runs_.at(name)->state().over) {
            throw InputError("this class is being marked; wait for that to finish");
        }
        if (!store::Record::exists(job.folder)) {
            open_.erase(name);
        }
        told_names_.clear();
        run = runs_[name] =
            std::make_shared<MarkingRun>(rubric, std::move(job), std::move(uploads));
    }
    run->await_start();
}

std::shared_ptr<MarkingRun> Classes::run_of(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = runs_.find(name);
    return found == runs_.end() ? nullptr : found->second;
}

}  // namespace grader::web
