#include <fmt/core.h>

#include <optional>

#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"
#include "grader/store/backups.hpp"

namespace grader::cli {
namespace {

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

std::unique_ptr<Command> restore_command() {
    return std::make_unique<RestoreCommand>();
}

}  // namespace grader::cli
