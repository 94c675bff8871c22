#include <fmt/core.h>
#include <unistd.h>

#include <thread>

#include "grader/authoring/gradescope.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/intake/intake.hpp"
#include "grader/marking/marker.hpp"
#include "grader/report/data/results.hpp"
#include "grader/report/text/feedback.hpp"

namespace grader::cli {
namespace {

/// Waits until the files differ from `known`, and have stopped changing. Contents are compared,
/// as the folders that WSL2 and networks share send no notice of a change.
Submission next_save(const std::string& path, const Files& known) {
    for (Files before = known;;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        try {
            Submission now = intake::read_answer(path);
            if (now.files == before && now.files != known) {
                return now;
            }
            before = std::move(now.files);
        } catch (const InputError&) {
            before = known;  // Some editors remove a file as they save it.
        }
    }
}

class Try : public Command {
public:
    std::string name() const override { return "try"; }
    std::string summary() const override { return "Mark one answer and print its feedback"; }

    std::vector<Argument> arguments() override {
        return {rubric_argument(rubric_),
                {"PATH", &path_, "The answer: a file, a folder or a ready executable", true},
                {"--json", &json_, "Print the result as JSON"},
                {"--watch", &watch_, "Mark it again each time that it is saved, until Ctrl-C"},
                {"--fail-under", &least_, "Exit with status 1 if it earns fewer marks than this",
                 false, "MARKS"},
                {"--junit", &junit_, "Also write the result as JUnit XML", false, "FILE"},
                {"--gradescope", &gradescope_, "Also write the result as Gradescope reads it",
                 false, "FILE"},
                isolation_argument()};
    }

    Exit run() override {
        const marking::Marker marker(rubric_, {path_});
        if (!(least_ >= 0 && least_ <= marker.scheme().total)) {
            throw InputError(fmt::format("grader: --fail-under takes marks, from 0 to {}",
                                         format_number(marker.scheme().total)));
        }
        for (Submission answer = intake::read_answer(path_);;
             answer = next_save(path_, answer.files)) {
            const Exit status = deliver(marker.scheme(), marker.mark(answer));
            if (!watch_) {
                return status;
            }
            std::fflush(stdout);
            fmt::print(stderr, "\nWatching {}. Ctrl-C stops.\n", printable(path_));
        }
    }

private:
    Exit deliver(const Scheme& scheme, const StudentResult& result) const {
        const store::StudentView view = store::view_of(scheme, result);
        const bool colour = report::wants_colour(STDOUT_FILENO);
        const char* fresh_screen = watch_ && colour ? "\x1b[H\x1b[2J" : "";
        fmt::print("{}", json_ ? report::student_json(scheme, result) + "\n"
                               : fresh_screen + report::feedback_text(scheme, view, colour));
        if (!junit_.empty()) {
            write_file(junit_, gradebook::junit_xml(scheme.title, view));
        }
        if (result.status == Status::error) {
            fmt::print(stderr, "grader: {}\n", printable(result.error));
            return Exit::not_all_marked;
        }
        if (!gradescope_.empty()) {
            write_file(gradescope_, authoring::gradescope_results(view));
        }
        if (view.total.value_or(0) + 1e-9 >= least_) {
            return Exit::done;
        }
        std::fflush(stdout);
        fmt::print(stderr, "grader: {} earned, which is under {}\n",
                   counted(view.total.value_or(0), "mark"), format_number(least_));
        return Exit::under_the_mark;
    }

    std::string rubric_;
    std::string path_;
    std::string junit_;
    std::string gradescope_;
    double least_ = 0;
    bool json_ = false;
    bool watch_ = false;
};

}  // namespace

std::unique_ptr<Command> try_command() {
    return std::make_unique<Try>();
}

}  // namespace grader::cli
