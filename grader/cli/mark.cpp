#include <fmt/core.h>

#include <utility>

#include "grader/cli/arguments.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"
#include "grader/cli/interruption.hpp"
#include "grader/cli/progress_bar.hpp"

namespace grader::cli {
namespace {

class MarkCommand : public Command {
public:
    std::string name() const override { return "mark"; }
    std::string summary() const override {
        return "Mark a class; run it again to resume, or to mark what has changed";
    }

    std::vector<Argument> arguments() override {
        std::vector<Argument> all{
            rubric_argument(class_.rubric),
            {"PATH", &class_.paths, "Folders or archives with an entry for each student"},
            {"-o,--output", &class_.folder, "The results folder", true, "DIR"},
            {"-j,--jobs", &class_.job.workers, "Students at a time (default: the cores)", false,
             "N"},
            {"--shard", &shard_, "Mark only share I of N, for `grader merge`", false, "I/N"},
            {"--preview", &preview_, "Say who each hand-in would go to, and mark nothing"},
            {"--ask", &class_.job.ask, "Make no new students: what matches nobody waits"},
            {"--earlier", &class_.job.earlier,
             "An earlier class's results or list, whose names --anonymous hides too", false,
             "PATH"},
            {"--replace-rubric", &class_.job.replace_rubric,
             "Accept a rubric of another id than the folder's"}};
        const std::vector<Argument> shared = class_.flags();
        all.insert(all.end(), shared.begin(), shared.end());
        all.push_back(isolation_argument());
        return all;
    }

    Exit run() override {
        if (class_.job.workers != 0) {
            check_jobs(class_.job.workers);
        }
        class_.complete_job(name());
        class_.job.shard = marking::Shard::parse(shard_);
        Strings private_paths;
        for (const fs::path& path : class_.job.paths) {
            private_paths.push_back(fs::absolute(path));
        }
        private_paths.push_back(fs::absolute(class_.job.folder));
        const marking::Marker marker(class_.rubric, private_paths);
        if (preview_) {
            print_preview(marking::preview_class(class_.job, marker.scheme()));
            return Exit::done;
        }
        const marking::RunReport report = mark_with_progress(marker);
        print_run(report);
        if (report.left > 0) {
            stop_early();
        }
        const store::Record record(class_.job.folder);
        redraw_after_change(record, "The marks are recorded");
        const Exit status = print_class(record);
        if (interrupted()) {
            end_as_interrupted();
        }
        return status;
    }

private:
    marking::RunReport mark_with_progress(const marking::Marker& marker) {
        ProgressBar bar;
        bool begun = false;
        int calls_since_interruption = 0;
        const auto show = [&](const marking::Progress& progress) {
            // Until now there was nothing to save, and Ctrl-C could simply end the program.
            if (!std::exchange(begun, true)) {
                catch_interruption();
            }
            done_ = progress;
            bar.show(progress);
            // All that had finished is recorded by now, and a slow answer is not worth the wait.
            if (interrupted() && ++calls_since_interruption > 5) {
                bar.clear();
                stop_early();
            }
        };
        return marking::mark_class(marker, class_.job, show, &interrupted());
    }

    [[noreturn]] void stop_early() const {
        std::fflush(stdout);
        fmt::print(stderr, "Stopped with {} of {} recorded. Run the same command to go on.\n",
                   done_.done, done_.total);
        redraw_after_change(store::Record(class_.job.folder), "The marks so far are recorded");
        end_as_interrupted();
    }

    ClassArguments class_;
    std::string shard_ = "1/1";
    bool preview_ = false;
    marking::Progress done_;
};

}  // namespace

std::unique_ptr<Command> mark_command() {
    return std::make_unique<MarkCommand>();
}

}  // namespace grader::cli
