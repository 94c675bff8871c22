#include "grader/authoring/gradescope.hpp"

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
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
        return {{"RUBRIC", &rubric_, "A rubric's file or folder, or a bundled rubric's id", true},
                {"-o,--output", &zip_, "The zip to write", true, "ZIP"},
                {"--package", &package_, "The .deb of grader to install, unless the image has it",
                 false, "DEB"}};
    }

    Exit run() override {
        if (lower(fs::path(zip_).extension().string()) != ".zip") {
            throw InputError(zip_ + ": Gradescope takes a zip; end this name with .zip");
        }
        write_file(zip_,
                   authoring::gradescope_zip(*rubric::load(rubric::locate(rubric_)), package_));
        fmt::print(
            "Wrote {}.{}\n", printable(zip_),
            package_.empty() ? " Without --package, it needs a base image that has grader." : "");
        return Exit::done;
    }

private:
    std::string rubric_;
    std::string zip_;
    std::string package_;
};

}  // namespace

std::unique_ptr<Command> gradescope_command() {
    return std::make_unique<GradescopeCommand>();
}

}  // namespace grader::cli
