#include "grader/marking/class/preparation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/intake/people.hpp"
#include "grader/store/alias.hpp"
#include "grader/store/backups.hpp"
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

intake::Class class_in(const ClassJob& job, const Preparation& ready,
                       const std::vector<intake::Person>& known) {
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
    if (ready.roster) {
        options.skip.emplace_back(ready.roster->path);
    }
    options.roster = ready.list.roster;
    options.known = known;
    // With a class list, a lone file that is not on it is far more likely misnamed than a newcomer.
    options.ask =
        job.ask ||
        (ready.roster && !known.empty() && std::ranges::all_of(job.paths, [](const fs::path& path) {
             return fs::is_regular_file(path) && intake::is_source_name(path.string());
         }));
    options.keep_roster = ready.list.given;
    return job.paths.empty() ? intake::Class{} : intake::read_class(job.paths, options);
}

void take_roster(Preparation& ready, std::optional<File> roster, bool given) {
    const bool differs = roster.value_or(File{}).content != ready.roster.value_or(File{}).content;
    ready.list = {.given = given, .changed = differs};
    ready.roster = std::move(roster);
    if (ready.roster) {
        ready.list.roster = intake::parse_roster(ready.roster->content, ready.roster->path);
    }
}

/// The file's path in the hand-in, which the teacher may give by its last part alone, or
/// as anonymous reports show it.
std::string main_file_among(const Task& task, const store::Record* record, bool anonymous,
                            const std::string& wanted, const std::string& choice) {
    const std::string& id = task.person.id;
    const bool recorded = record != nullptr && record->entry(id);
    const Files held = recorded ? record->files(id) : Files{};
    const Files shown = recorded ? record->shown_files(id) : Files{};
    const Files files = task.load ? task.load().files : held;
    Strings paths;
    std::ranges::transform(files, std::back_inserter(paths), &File::path);
    const store::Disguise disguise({id, task.person.name, task.person.other_ids}, paths);
    Strings choices;
    Strings matches;
    for (const std::string& path : paths) {
        const auto place = std::ranges::find(held, path, &File::path);
        const std::string disguised = place == held.end() || !anonymous
                                          ? disguise.path(path)
                                          : (shown.begin() + (place - held.begin()))->path;
        if (path == wanted || disguised == wanted) {
            return path;
        }
        if (path.ends_with("/" + wanted)) {
            matches.push_back(path);
        }
        choices.push_back(anonymous ? disguised : path);
    }
    if (matches.size() != 1) {
        throw InputError(fmt::format("--main {}: {}", choice,
                                     paths.empty() ? "this student handed in nothing"
                                                   : "choose from " + in_words(choices, "or")));
    }
    return matches.front();
}

std::map<std::string, std::string> chosen_main_files(const ClassJob& job, const Scheme& scheme,
                                                     const Preparation& ready,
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
        const Task& task = ready.plan.tasks[found.front()];
        std::string path = choice.substr(equals + 1);
        if (!path.empty()) {
            path = main_file_among(task, record, ready.rules.anonymous, path, choice);
        }
        chosen[task.person.id] = path;
    }
    return chosen;
}

void add_names(Strings& names, const std::vector<intake::Person>& people) {
    for (const intake::Person& person : people) {
        append(names, {person.id, person.name});
        append(names, person.other_ids);
    }
}

/// The record itself lists what waits, and the teacher has spoken for the other arrivals.
void drop_answered_warnings(Preparation& ready) {
    using Kind = intake::Warning::Kind;
    for (intake::Warning& warning : ready.warnings) {
        for (const Arrival& arrival : ready.arrivals) {
            const intake::Person& person = arrival.delivery.person;
            const bool stays = std::ranges::any_of(ready.enrolled, [&](const auto& student) {
                return student.person.id == person.id && !student.gone;
            });
            if (warning.kind == Kind::not_listed && !stays) {
                std::erase(warning.about, intake::label(person));
            }
        }
    }
    std::erase_if(ready.warnings, [](const intake::Warning& warning) {
        return warning.kind == Kind::no_owner ||
               (warning.kind == Kind::not_listed && warning.about.empty());
    });
}

void warn_of_older_work(Preparation& ready) {
    intake::Warning warning{intake::Warning::Kind::left_out,
                            "Older work is left out, unless you give it to its student"};
    for (const Arrival& arrival : ready.arrivals) {
        if (arrival.seen && arrival.seen->state == store::KeptHandIn::State::replaced) {
            warning.about.push_back(intake::label(arrival.delivery.person));
        }
    }
    if (!warning.about.empty()) {
        ready.warnings.push_back(std::move(warning));
    }
}

/// Fills in the class list, the arrivals and the plan.
void read_download(Preparation& ready, const ClassJob& job, const store::Record* record,
                   const std::vector<store::Awaited>& awaited) {
    const std::optional<File> remembered = ready.roster;
    take_roster(ready, changed_roster(job.rules, remembered), !job.rules.roster.empty());
    const auto known = known_students(ready.enrolled, awaited, ready.roster.has_value());
    intake::Class found = class_in(job, ready, known);
    if (found.class_list) {
        ready.roster = remembered;
        take_roster(ready, std::move(found.class_list), true);
    }
    ready.layout = found.layout;
    ready.warnings = found.warnings;
    if (job.paths.empty() && ready.list.given && ready.list.roster) {
        ready.warnings = ready.list.roster->warnings;
    }
    std::erase_if(found.entries, [](const intake::Entry& entry) { return entry.missing; });
    keep_recorded_ids(found.entries, known);
    ready.arrivals = take_arrivals(found, job, ready.enrolled, ready.list.roster, record);
    drop_answered_warnings(ready);
    warn_of_older_work(ready);
    // A share cannot tell who is missing without the download.
    const bool add_missing = !job.paths.empty() || (ready.list.given && record != nullptr &&
                                                    record->coverage().shares.empty());
    ready.plan =
        plan_class(std::move(found.entries), ready.enrolled, awaited, ready.list, add_missing);
    const std::string origin = origin_of(job);
    for (Task& task : ready.plan.tasks) {
        task.origin = origin;
    }
}

}  // namespace

std::vector<intake::Warning> Preparation::shown_warnings() const {
    std::vector<intake::Warning> shown = warnings;
    for (intake::Warning& warning : shown) {
        warning.about = rules.anonymous ? Strings{} : warning.about;
    }
    return shown;
}

std::optional<store::Record> open_record(const ClassJob& job, const Scheme& scheme) {
    if (!store::Record::exists(job.folder)) {
        store::refuse_lost_record(job.folder);
        return std::nullopt;
    }
    return job.replace_rubric ? store::Record(job.folder) : store::Record(job.folder, scheme);
}

Preparation prepare_run(const ClassJob& job, const Scheme& scheme, const store::Record* record) {
    Preparation ready;
    std::vector<store::Awaited> awaited;
    if (record != nullptr) {
        ready.enrolled = record->enrolments();
        if (!ready.enrolled.empty()) {
            check_share(job, record->coverage().shares);
        }
        awaited = record->awaited();
        ready.roster = record->roster();
        ready.rules = record->rules();
    } else if (job.paths.empty()) {
        throw InputError("grader mark: name the class's folder or archive after the rubric");
    }
    read_download(ready, job, record, awaited);

    std::vector<intake::Person> people;
    people.reserve(ready.plan.tasks.size());
    for (const Task& task : ready.plan.tasks) {
        people.push_back(task.person);
        if (const auto row = ready.plan.rows.find(task.person.id); row != ready.plan.rows.end()) {
            append(people.back().other_ids, row->second.other_ids);
            people.back().other_ids.push_back(row->second.id);
            if (task.person.name == task.person.id) {
                people.back().name = row->second.name;
            }
        }
    }
    // A rule for one who has gone stays theirs, for an undo.
    std::vector<intake::Person> everyone = people;
    for (const store::Enrolment& student : ready.enrolled) {
        if (student.gone) {
            everyone.push_back({student.person.id, student.person.id});
        }
    }
    ready.rules =
        changed_rules(job.rules, std::move(ready.rules), scheme.total, everyone, ready.notes);
    add_names(ready.names, people);
    if (ready.list.roster) {
        add_names(ready.names, ready.list.roster->people);
    }
    for (const std::string& path : job.earlier) {
        if (fs::is_directory(path)) {
            append(ready.names, store::Record(path).known_names());
        } else {
            add_names(ready.names, intake::read_roster(path).people);
        }
    }
    ready.main_files = chosen_main_files(job, scheme, ready, std::move(people), record);
    std::erase_if(ready.plan.tasks, [&](const Task& task) {
        const std::string& id = task.person.id;
        return !job.shard.holds(id) || (!job.only.empty() && std::ranges::count(job.only, id) == 0);
    });
    return ready;
}

}  // namespace grader::marking
