#include "grader/marking/class/class_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <thread>

#include "grader/base/cores.hpp"
#include "grader/base/error.hpp"
#include "grader/marking/class/preparation.hpp"
#include "grader/marking/class/worker_pool.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/store/folder_lock.hpp"

namespace grader::marking {
namespace {

using namespace std::chrono_literals;

/// A run from the moment that its input is known to be good.
class ClassRun {
public:
    ClassRun(const Marker& marker, const ClassJob& job, store::Record& record, Preparation ready)
        : marker_(marker), job_(job), record_(record), ready_(std::move(ready)) {}

    /// Records all that the run was told, and whom it has to reach.
    void begin() {
        await_everyone();
        record_.set_scheme(marker_.scheme(), marker_.rubric_path());
        record_.set_rules(ready_.rules);
        record_.set_roster(ready_.roster);
        record_.hide_names(ready_.names);
        if (!job_.paths.empty() || ready_.list.given) {
            record_.set_warnings(ready_.warnings);
        }
        for (const std::string& id : ready_.plan.struck_off) {
            record_.forget_missing(id);
        }
        take_in_arrivals();
        for (const auto& [id, row] : ready_.plan.rows) {
            record_.take_details(id, row, ready_.list.given);
        }
    }

    void mark(const std::function<void(const Progress&)>& progress,
              const std::atomic<bool>* cancel) {
        const std::vector<Task>& tasks = ready_.plan.tasks;
        const auto cancelled = [&] { return cancel != nullptr && cancel->load(); };
        WorkerPool pool(job_.workers > 0 ? job_.workers : usable_cores(), tasks.size(),
                        [&](std::size_t index) {
                            TaskOutcome outcome = do_one(tasks[index]);
                            // Ctrl-C may have reached the student's program too.
                            return cancelled() ? TaskOutcome{.dropped = true} : std::move(outcome);
                        });
        while (!pool.is_over()) {
            if (cancelled()) {
                pool.stop();
            }
            // Workers wait while a commit reaches the disk, so outcomes gather into few of them.
            keep(pool.collect(200ms));
            if (progress) {
                progress({report_.marked + report_.unchanged, tasks.size()});
            }
            // Gives other processes a turn to write.
            std::this_thread::sleep_for(5ms);
        }
    }

    RunReport end() {
        report_.layout = ready_.layout;
        for (const intake::Warning& warning : ready_.shown_warnings()) {
            report_.notes.push_back(warning.sentence());
        }
        for (const std::string& note : ready_.notes) {
            report_.notes.push_back(record_.shown_text(note));
        }
        report_.left = ready_.plan.tasks.size() - report_.marked - report_.unchanged;
        const std::vector<store::Change> all = record_.changes();
        report_.changes.assign(all.begin() + static_cast<std::ptrdiff_t>(earlier_changes_),
                               all.end());
        std::ranges::stable_sort(report_.changes, {}, &store::Change::shown_name);
        return std::move(report_);
    }

private:
    void await_everyone() {
        if (!job_.paths.empty()) {
            record_.set_coverage({job_.shard.is_whole() ? Strings{} : Strings{job_.shard.text()}});
        }
        for (const Task& task : ready_.plan.tasks) {
            record_.await({task.person, task.load != nullptr}, task.delivered);
        }
    }

    void take_in_arrivals() {
        if (ready_.arrivals.empty()) {
            return;
        }
        std::vector<Task>& tasks = ready_.plan.tasks;
        // Work may be for one who is only on the class list so far.
        for (const auto& [key, owner] : job_.owners) {
            const auto task = std::ranges::find(tasks, owner.student,
                                                [](const Task& one) { return one.person.id; });
            if (task != tasks.end() && !task->delivered && !record_.entry(owner.student)) {
                record_.save({do_one(*task).work.value_or(store::MarkedWork{})});
            }
        }
        for (const Arrival& arrival : ready_.arrivals) {
            record_arrival(arrival, record_);
        }
        std::set<std::string> planned;
        for (const Task& task : tasks) {
            planned.insert(task.person.id);
        }
        for (const store::Awaited& student : record_.awaited()) {
            if (!student.needs_download && !planned.contains(student.person.id)) {
                tasks.push_back({student.person});
            }
        }
    }

    TaskOutcome do_one(const Task& task) const {
        const auto asked = ready_.main_files.find(task.person.id);
        return do_task(task, marker_, record_,
                       asked == ready_.main_files.end() ? record_.chosen_main_file(task.person.id)
                                                        : asked->second,
                       ready_.list);
    }

    void keep(std::vector<TaskOutcome> outcomes) {
        std::vector<store::MarkedWork> works;
        std::vector<store::Record::Reached> reached;
        for (TaskOutcome& outcome : outcomes) {
            if (!outcome.dropped) {
                ++(outcome.marked ? report_.marked : report_.unchanged);
                reached.push_back(std::move(outcome.student));
            }
            if (outcome.work) {
                works.push_back(std::move(*outcome.work));
            }
        }
        if (!reached.empty()) {
            record_.together([&] {
                save(works);
                record_.reach(reached);
            });
        }
    }

    void save(const std::vector<store::MarkedWork>& works) {
        record_.save(works);
        for (const store::MarkedWork& work : works) {
            const store::Entry& entry = work.entry;
            if (ready_.main_files.contains(entry.result.id)) {
                record_.choose_main_file(entry.result.id, entry.asked_main);
            }
        }
    }

    const Marker& marker_;
    const ClassJob& job_;
    store::Record& record_;
    Preparation ready_;
    std::size_t earlier_changes_ = record_.changes().size();
    RunReport report_;
};

}  // namespace

RunReport mark_class(const Marker& marker, const ClassJob& job,
                     const std::function<void(const Progress&)>& progress,
                     const std::atomic<bool>* cancel) {
    // A new folder is made only once the input has proved good.
    std::optional<store::FolderLock> lock;
    std::optional<store::Record> record = open_record(job, marker.scheme());
    if (record) {
        lock = store::FolderLock::for_marking(job.folder);
    }
    Preparation ready = prepare_run(job, marker.scheme(), record ? &*record : nullptr);
    sandbox::isolation();
    if (!record) {
        lock = store::FolderLock::for_marking(job.folder);
        if (store::Record::exists(job.folder)) {
            throw InputError(fmt::format(
                "{}: another grader has just marked into this folder; run the command again",
                job.folder.string()));
        }
        record.emplace(job.folder, marker.scheme());
    }
    ClassRun run(marker, job, *record, std::move(ready));
    record->together([&] { run.begin(); });
    try {
        run.mark(progress, cancel);
        return run.end();
    } catch (const InputError& error) {
        throw GraderFault(error.what());  // Some students are marked by now.
    }
}

}  // namespace grader::marking
