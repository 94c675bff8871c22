#include "grader/cli/try.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "grader/base/unicode.hpp"
#include "grader/intake/intake.hpp"
#include "grader/marking/marker.hpp"
#include "grader/report/data/results.hpp"
#include "grader/report/text/feedback.hpp"

namespace grader::cli {
namespace {

class Try : public Command {
public:
    std::string name() const override { return "try"; }
    std::string summary() const override { return "Mark one answer and print its feedback"; }

    std::vector<Argument> arguments() override {
        return {{"RUBRIC", &rubric_, "A rubric's file or folder, or a bundled rubric's id", true},
                {"PATH", &path_, "The answer: a file, a folder or a ready executable", true},
                {"--json", &json_, "Print the result as JSON"}};
    }

    Exit run() override {
        const marking::Marker marker(rubric_, {path_});
        const Scheme& scheme = marker.scheme();
        const StudentResult result = marker.mark(intake::read_answer(path_));
        fmt::print("{}", json_ ? report::student_json(scheme, result) + "\n"
                               : report::feedback_text(scheme, store::view_of(scheme, result),
                                                       report::wants_colour(STDOUT_FILENO)));
        if (result.status != Status::error) {
            return Exit::done;
        }
        fmt::print(stderr, "grader: {}\n", printable(result.error));
        return Exit::not_all_marked;
    }

private:
    std::string rubric_;
    std::string path_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> try_command() {
    return std::make_unique<Try>();
}

}  // namespace grader::cli
