#include "grader/marking/class/class_run.hpp"

#include <fmt/core.h>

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

    void begin() {
        coverage_ = record_.coverage();
        if (!job_.paths.empty()) {
            coverage_ = {job_.shard.is_whole() ? Strings{} : Strings{job_.shard.text()}};
        }
        record_.set_coverage({coverage_.shares, true});
        record_.set_scheme(marker_.scheme(), marker_.rubric_path());
        record_.set_rules(ready_.rules);
        record_.set_roster(ready_.roster);
        for (const std::string& id : ready_.plan.struck_off) {
            record_.forget_missing(id);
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
        report_.notes = ready_.notes;
        report_.left = ready_.plan.tasks.size() - report_.marked - report_.unchanged;
        if (report_.left == 0) {
            record_.set_coverage(coverage_);
        }
        if (!ready_.before.students.empty()) {
            report_.moves =
                moves_between(ready_.before, {marker_.scheme(), record_.summaries()}, causes_);
        }
        return std::move(report_);
    }

private:
    TaskOutcome do_one(const Task& task) const {
        const auto asked = ready_.main_files.find(task.person.id);
        return do_task(task, marker_, record_,
                       asked == ready_.main_files.end() ? record_.chosen_main_file(task.person.id)
                                                        : asked->second);
    }

    void keep(std::vector<TaskOutcome> outcomes) {
        std::vector<store::MarkedWork> works;
        for (TaskOutcome& outcome : outcomes) {
            if (!outcome.dropped) {
                ++(outcome.marked ? report_.marked : report_.unchanged);
            }
            if (outcome.work) {
                causes_[outcome.work->entry.result.id] = outcome.cause;
                works.push_back(std::move(*outcome.work));
            }
        }
        if (!works.empty()) {
            record_.together([&] { save(works); });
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
    store::Coverage coverage_;  ///< What it will be if the run finishes.
    std::map<std::string, Cause> causes_;
    RunReport report_;
};

}  // namespace

RunReport mark_class(const Marker& marker, const ClassJob& job,
                     const std::function<void(const Progress&)>& progress,
                     const std::atomic<bool>* cancel) {
    // A new folder is made only once the input has proved good.
    std::optional<store::FolderLock> lock;
    std::optional<store::Record> record;
    if (store::Record::exists(job.folder)) {
        lock = store::FolderLock::for_marking(job.folder);
        record.emplace(job.folder, marker.scheme());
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
