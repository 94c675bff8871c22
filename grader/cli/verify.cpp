#include "grader/cli/verify.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/marking/verify.hpp"

namespace grader::cli {
namespace {

class Verify : public Command {
public:
    std::string name() const override { return "verify"; }
    std::string summary() const override {
        return "Check a rubric against its reference solutions and known answers";
    }

    std::vector<Argument> arguments() override {
        return {{"RUBRIC", &rubric_, "A rubric's file or folder, or a bundled rubric's id", true}};
    }

    Exit run() override {
        const marking::Marker marker(rubric_);
        const marking::Verification outcome = marking::verify(marker);
        for (const std::string& line : outcome.passed) {
            fmt::print("✓ {}\n", printable(line));
        }
        std::fflush(stdout);
        for (const std::string& line : outcome.faults) {
            fmt::print(stderr, "{}\n", printable(line));
        }
        if (!outcome.faults.empty()) {
            return Exit::rubric_fault;
        }
        fmt::print("The rubric {} has no faults.{}\n", printable(marker.scheme().id),
                   outcome.passed.empty()
                       ? " It was not tried on any program: add `reference: FILE` to name a model "
                         "solution."
                       : "");
        return Exit::done;
    }

private:
    std::string rubric_;
};

}  // namespace

std::unique_ptr<Command> verify_command() {
    return std::make_unique<Verify>();
}

}  // namespace grader::cli
