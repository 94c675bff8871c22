#include "grader/web/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"

namespace grader::web {
namespace {

constexpr std::size_t longest_class_name = 120;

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

/// A damaged record counts, so that the list of classes can say what is wrong with it.
bool holds_a_class(const fs::path& folder) {
    try {
        return store::Record::exists(folder);
    } catch (const InputError&) {
        return true;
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
    given_name_ =
        fs::equivalent(results, folder_ / own_name, ignored) ? own_name : unused_name(own_name);
    given_folder_ = results;
    open(given_name_);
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
    if (!given_name_.empty()) {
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
        throw NotFound(fmt::format("There is no class called “{}”.", name));
    }
    if (!open_.contains(name)) {
        open_.emplace(name, std::make_shared<Classroom>(name, folder_of(name)));
    }
    return open_.at(name);
}

std::string Classes::unused_name(const std::string& wanted) const {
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
    for (int copy = 2; name == given_name_ || fs::exists(folder_ / name); ++copy) {
        name = fmt::format("{} ({})", base, copy);
    }
    return name;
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
