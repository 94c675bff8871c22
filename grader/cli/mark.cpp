#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/error.hpp"
#include "grader/cli/class_arguments.hpp"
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
            {"RUBRIC", &rubric_, "A rubric's file or folder, or a bundled rubric's id", true},
            {"PATH", &paths_, "Folders or archives with an entry for each student"},
            {"-o,--output", &folder_, "The results folder", true, "DIR"},
            {"-j,--jobs", &job_.workers, "Students at a time (default: the cores)", false, "N"},
            {"--shard", &shard_, "Mark only share I of N, for `grader merge`", false, "I/N"}};
        const std::vector<Argument> shared = class_arguments(job_, anonymous_, named_);
        all.insert(all.end(), shared.begin(), shared.end());
        return all;
    }

    Exit run() override {
        complete_job();
        Strings private_paths;
        for (const fs::path& path : job_.paths) {
            private_paths.push_back(fs::absolute(path));
        }
        private_paths.push_back(fs::absolute(job_.folder));
        const marking::Marker marker(rubric_, private_paths);
        const marking::RunReport report = mark_with_progress(marker);
        print_run(report);
        if (report.left > 0) {
            stop_early();
        }
        const store::Record record(job_.folder);
        redraw_after_change(record, "The marks are recorded");
        const Exit status = print_class(record);
        if (interrupted()) {
            end_as_interrupted();
        }
        return status;
    }

private:
    void complete_job() {
        if (job_.workers < 0 || job_.workers > 1024) {
            throw InputError("-j: give a number from 1 to 1024, or leave it out");
        }
        if (anonymous_ && named_) {
            throw InputError("--anonymous and --named are opposites; give one of them");
        }
        if (folder_.empty() || std::ranges::count(paths_, "") > 0) {
            throw InputError("grader mark: a path is empty; name a folder");
        }
        if (anonymous_ || named_) {
            job_.rules.anonymous = anonymous_;
        }
        job_.paths.assign(paths_.begin(), paths_.end());
        job_.folder = folder_;
        job_.shard = marking::Shard::parse(shard_);
    }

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
            if (interrupted() && ++calls_since_interruption > 10) {
                bar.clear();
                stop_early();
            }
        };
        return marking::mark_class(marker, job_, show, &interrupted());
    }

    [[noreturn]] void stop_early() const {
        std::fflush(stdout);
        fmt::print(stderr, "Stopped with {} of {} recorded. Run the same command to go on.\n",
                   done_.done, done_.total);
        redraw_after_change(store::Record(job_.folder), "The marks so far are recorded");
        end_as_interrupted();
    }

    std::string rubric_;
    Strings paths_;
    std::string folder_;
    std::string shard_ = "1/1";
    bool anonymous_ = false;
    bool named_ = false;
    marking::ClassJob job_;
    marking::Progress done_;
};

}  // namespace

std::unique_ptr<Command> mark_command() {
    return std::make_unique<MarkCommand>();
}

}  // namespace grader::cli
