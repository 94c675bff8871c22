#include <fmt/core.h>

#include <map>

#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"

namespace grader::cli {
namespace {

class HistoryCommand : public Command {
public:
    std::string name() const override { return "history"; }
    std::string summary() const override { return "List whose marks moved, and why"; }

    std::vector<Argument> arguments() override {
        return {{"DIR", &folder_, "The results folder", true},
                {"STUDENT", &student_, "Only this student's: an id, a name or an alias"}};
    }

    Exit run() override {
        const store::Record record(folder_);
        const std::string id = student_.empty() ? "" : record.find_student(student_);
        std::multimap<store::Time, std::string> lines;
        for (const store::CorrectionMade& made : record.corrections()) {
            if (id.empty() || id == made.student || id == made.to) {
                lines.emplace(made.time, fmt::format("{} (number {}{})", made.summary, made.batch,
                                                     made.undone ? ", undone" : ""));
            }
        }
        for (const store::Change& change : record.changes(id)) {
            lines.emplace(change.time, describe_change(change));
        }
        for (const auto& [time, line] : lines) {
            fmt::print("{}  {}\n", store::format_time(time),
                       printable(replace_all(line, "\n", " ")));
        }
        if (lines.empty()) {
            fmt::print("No marks have moved.\n");
        }
        return Exit::done;
    }

private:
    std::string folder_;
    std::string student_;
};

}  // namespace

std::unique_ptr<Command> history_command() {
    return std::make_unique<HistoryCommand>();
}

}  // namespace grader::cli
