#include "grader/authoring/gradescope.hpp"

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/rubric/load.hpp"
#include "grader/rubric/locate.hpp"

namespace grader::cli {
namespace {

class GradescopeCommand : public Command {
public:
    std::string name() const override { return "gradescope"; }
    std::string summary() const override { return "Make a Gradescope autograder of a rubric"; }

    std::vector<Argument> arguments() override {
        return {rubric_argument(rubric_),
                {"-o,--output", &zip_, "The zip to write", true, "ZIP"},
                isolation_argument()};
    }

    Exit run() override {
        if (lower(fs::path(zip_).extension().string()) != ".zip") {
            throw InputError(zip_ + ": Gradescope takes a zip; end this name with .zip");
        }
        write_file(zip_, authoring::gradescope_zip(*rubric::load(rubric::locate(rubric_))));
        fmt::print("Wrote {}. Upload it, and try your own solution with Test Autograder.\n",
                   printable(zip_));
        return Exit::done;
    }

private:
    std::string rubric_;
    std::string zip_;
};

}  // namespace

std::unique_ptr<Command> gradescope_command() {
    return std::make_unique<GradescopeCommand>();
}

}  // namespace grader::cli
