#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"
#include "grader/store/backups.hpp"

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

class RestoreCommand : public Command {
public:
    std::string name() const override { return "restore"; }
    std::string summary() const override { return "Bring back a backup of a folder's marks.db"; }

    std::vector<Argument> arguments() override {
        return {{"DIR", &folder_, "The results folder", true},
                {"BACKUP", &backup_, "Its name (default: the newest)"},
                {"--list", &list_, "Only list the backups, newest first"}};
    }

    Exit run() override {
        if (list_) {
            const Strings names = store::backups_of(folder_);
            fmt::print("{}\n", names.empty() ? "No backups." : printable(join(names, "\n")));
            return Exit::done;
        }
        const std::string restored =
            store::restore(folder_, backup_.empty() ? std::nullopt : std::optional(backup_));
        const store::Record record(folder_);
        redraw_after_change(record, "The backup is restored");
        fmt::print("Restored {}.\n", printable(restored));
        print_class(record);
        return Exit::done;
    }

private:
    std::string folder_;
    std::string backup_;
    bool list_ = false;
};

}  // namespace

std::unique_ptr<Command> history_command() {
    return std::make_unique<HistoryCommand>();
}

std::unique_ptr<Command> undo_command() {
    return std::make_unique<UndoCommand>();
}

std::unique_ptr<Command> restore_command() {
    return std::make_unique<RestoreCommand>();
}

}  // namespace grader::cli
