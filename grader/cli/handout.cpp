#include <fmt/core.h>

#include "grader/authoring/copy.hpp"
#include "grader/authoring/draft.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/rubric/load.hpp"
#include "grader/rubric/locate.hpp"

namespace grader::cli {
namespace {

class HandoutCommand : public Command {
public:
    std::string name() const override { return "handout"; }
    std::string summary() const override {
        return "Copy a rubric for students, without its hidden checks or its reference";
    }

    std::vector<Argument> arguments() override {
        return {rubric_argument(rubric_),
                {"-o,--output", &folder_, "A new or empty folder", true, "FOLDER"},
                isolation_argument()};
    }

    Exit run() override {
        // Whatever is there already would be handed out with it.
        if (std::error_code ignored;
            folder_.empty() || (fs::exists(folder_, ignored) &&
                                !(fs::is_directory(folder_) && fs::is_empty(folder_)))) {
            throw InputError(folder_ +
                             ": this is not an empty folder; remove it, or choose another");
        }
        const Files files = authoring::copy_without_reference(
            *rubric::load(rubric::locate(rubric_)), authoring::Hidden::withhold);
        authoring::write_new_files(folder_, files);
        fmt::print("Wrote {}. Students can read all of it:\n", printable(folder_));
        for (const File& file : files) {
            fmt::print("  {}\n", printable(file.path));
        }
        return Exit::done;
    }

private:
    std::string rubric_;
    std::string folder_;
};

}  // namespace

std::unique_ptr<Command> handout_command() {
    return std::make_unique<HandoutCommand>();
}

}  // namespace grader::cli
