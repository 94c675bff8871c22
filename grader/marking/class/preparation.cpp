#include "grader/marking/class/preparation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/intake/directory.hpp"
#include "grader/store/alias.hpp"
#include "grader/store/disguise.hpp"

namespace grader::marking {
namespace {

void check_share(const ClassJob& job, const Strings& shares) {
    if (!job.shard.is_whole() && shares != Strings{job.shard.text()}) {
        throw InputError(fmt::format(
            "{}: this folder holds {}; give share {} a folder of its own, and join them with "
            "`grader merge`",
            job.folder.string(), shares.empty() ? "a whole class" : "share " + in_words(shares),
            job.shard.text()));
    }
}

intake::Class class_in(const ClassJob& job, const std::optional<File>& roster) {
    for (const fs::path& path : job.paths) {
        if (std::error_code absent; fs::equivalent(path, job.folder, absent)) {
            throw InputError(
                fmt::format("{}: the results need a folder of their own, such as -o {}",
                            path.string(), (path / "results").string()));
        }
    }
    intake::Options options{.skip = {job.folder}};
    for (const std::string& path : {job.rules.extensions, job.rules.times}) {
        if (!path.empty() && path != "none") {
            options.skip.emplace_back(path);
        }
    }
    if (roster) {
        options.roster = intake::parse_roster(roster->content, roster->path);
        options.skip.emplace_back(roster->path);
    }
    if (!job.paths.empty()) {
        return intake::read_class(job.paths, options);
    }
    intake::Class nobody;
    if (options.roster && !job.rules.roster.empty()) {
        for (const intake::Person& person : options.roster->people) {
            nobody.entries.push_back({person, true, [] { return Submission{}; }});
        }
    }
    return nobody;
}

/// The file's path in the hand-in, which the teacher may give by its last part alone, or
/// as anonymous reports show it.
std::string main_file_among(const Files& files, const intake::Person& person,
                            const std::string& wanted, const std::string& choice) {
    Strings paths;
    std::ranges::transform(files, std::back_inserter(paths), &File::path);
    const store::Disguise disguise({person.id, person.name, person.other_ids}, paths);
    Strings matches;
    for (const File& file : files) {
        if (file.path == wanted || disguise.path(file.path) == wanted) {
            return file.path;
        }
        if (file.path.ends_with("/" + wanted)) {
            matches.push_back(file.path);
        }
    }
    if (matches.size() != 1) {
        throw InputError(fmt::format("--main {}: {}", choice,
                                     paths.empty() ? "this student handed in nothing"
                                                   : "choose from " + in_words(paths, "or")));
    }
    return matches.front();
}

std::map<std::string, std::string> chosen_main_files(const ClassJob& job, const Scheme& scheme,
                                                     const std::vector<Task>& tasks,
                                                     std::vector<intake::Person> people,
                                                     const store::Record* record) {
    std::map<std::string, std::string> chosen;
    if (job.main_files.empty()) {
        return chosen;
    }
    for (intake::Person& person : people) {
        person.other_ids.push_back(store::alias_of(scheme.id, person.id));
    }
    const intake::Directory directory(people);
    for (const std::string& choice : job.main_files) {
        const std::size_t equals = choice.find('=');
        const auto found = directory.by_id_or_name(choice.substr(0, equals));
        if (equals == std::string::npos || found.size() != 1) {
            throw InputError(fmt::format(
                "--main {}: write STUDENT=FILE, with the id of one student of this class", choice));
        }
        const Task& task = tasks[found.front()];
        std::string path = choice.substr(equals + 1);
        if (!path.empty()) {
            const bool recorded = !task.load && record != nullptr;
            path = main_file_among(recorded ? record->files(task.person.id) : task.load().files,
                                   task.person, path, choice);
        }
        chosen[task.person.id] = path;
    }
    return chosen;
}

}  // namespace

Preparation prepare_run(const ClassJob& job, const Scheme& scheme, const store::Record* record) {
    Preparation ready;
    if (record != nullptr) {
        ready.before = {record->scheme(), record->summaries()};
        if (!ready.before.students.empty()) {
            check_share(job, record->coverage().shares);
        }
        ready.roster = record->roster();
        ready.rules = record->rules();
    } else if (job.paths.empty()) {
        throw InputError("grader mark: name the class's folder or archive after the rubric");
    }
    ready.roster = changed_roster(job.rules, std::move(ready.roster));
    intake::Class found = class_in(job, ready.roster);
    ready.layout = found.layout;
    ready.notes = found.notes;
    ready.plan =
        plan_class(std::move(found.entries), ready.before.students, !job.rules.roster.empty());

    std::vector<intake::Person> people;
    people.reserve(ready.plan.tasks.size());
    for (const Task& task : ready.plan.tasks) {
        people.push_back(task.person);
    }
    ready.rules =
        changed_rules(job.rules, std::move(ready.rules), scheme.total, people, ready.notes);
    ready.main_files = chosen_main_files(job, scheme, ready.plan.tasks, std::move(people), record);
    std::erase_if(ready.plan.tasks, [&](const Task& task) {
        const std::string& id = task.person.id;
        return !job.shard.holds(id) || (!job.only.empty() && std::ranges::count(job.only, id) == 0);
    });
    return ready;
}

}  // namespace grader::marking
