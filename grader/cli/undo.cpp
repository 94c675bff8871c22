#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "grader/base/error.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"

namespace grader::cli {
namespace {

class UndoCommand : public Command {
public:
    std::string name() const override { return "undo"; }
    std::string summary() const override {
        return "Take back the latest decision, or correction of a student";
    }

    std::vector<Argument> arguments() override {
        return {{"DIR", &folder_, "The results folder", true},
                {"NUMBER", &number_, "An earlier correction, as `grader history` numbers it"}};
    }

    Exit run() override {
        std::optional<std::int64_t> batch;
        if (!number_.empty()) {
            batch =
                static_cast<std::int64_t>(std::clamp(parse_number(number_).value_or(0), 0., 1e18));
        }
        const marking::Corrected done = marking::take_back(folder_, batch);
        if (!done.correction && done.decisions.empty()) {
            throw InputError(fmt::format("{}: there is nothing {}to undo", folder_,
                                         batch ? fmt::format("numbered `{}` ", number_) : ""));
        }
        return report_correction(folder_, done);
    }

private:
    std::string folder_;
    std::string number_;
};

}  // namespace

std::unique_ptr<Command> undo_command() {
    return std::make_unique<UndoCommand>();
}

}  // namespace grader::cli
