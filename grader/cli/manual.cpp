#include <fmt/core.h>

#include "grader/base/assets.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/commands.hpp"

namespace grader::cli {
namespace {

std::string roff(const std::string& text) {
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string manual_entry(Command& command) {
    std::string usage = "grader " + command.name();
    std::string details;
    for (const Argument& argument : command.arguments()) {
        const std::string value = argument.value_name.empty() ? "" : " " + argument.value_name;
        const bool is_option = argument.names.starts_with('-');
        if (argument.required || !is_option) {
            const std::string word = split(argument.names, ',').front() + (is_option ? value : "");
            usage += argument.required ? " " + word : " [" + word + "]";
        }
        details +=
            fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(replace_all(argument.names, ",", ", ")),
                        roff(value), roff(argument.help));
    }
    return fmt::format(".SS {}\n{}.\n{}", roff(usage), roff(command.summary()), details);
}

std::string manual_page() {
    std::string entries;
    for (const auto& command : all_commands()) {
        entries += manual_entry(*command);
    }
    return replace_all(std::string(asset("cli/assets/manual/grader.1.in")), "@COMMANDS@\n",
                       entries);
}

std::string completion_script() {
    Strings names;
    std::string cases;
    for (const auto& command : all_commands()) {
        names.push_back(command->name());
        Strings options;
        for (const Argument& argument : command->arguments()) {
            if (argument.names.starts_with('-')) {
                options.push_back(replace_all(argument.names, ",", " "));
            }
        }
        cases += fmt::format("    {}) options='{}' ;;\n", command->name(), join(options, " "));
    }
    const std::string script(asset("cli/assets/manual/completion.bash.in"));
    return replace_all(replace_all(script, "@COMMANDS@", join(names, " ")), "@OPTIONS@\n", cases);
}

/// Prints a text that is made from the commands' own help, and so never falls behind it.
class PrintCommand : public Command {
public:
    PrintCommand(std::string name, std::string summary, std::string (*text)())
        : name_(std::move(name)), summary_(std::move(summary)), text_(text) {}

    std::string name() const override { return name_; }
    std::string summary() const override { return summary_; }
    std::vector<Argument> arguments() override { return {}; }

    Exit run() override {
        fmt::print("{}", text_());
        return Exit::done;
    }

private:
    std::string name_;
    std::string summary_;
    std::string (*text_)();
};

}  // namespace

std::unique_ptr<Command> manual_command() {
    return std::make_unique<PrintCommand>("manual", "Print the manual page, for `man -l -`",
                                          manual_page);
}

std::unique_ptr<Command> completion_command() {
    return std::make_unique<PrintCommand>("completion", "Print the completion script for bash",
                                          completion_script);
}

}  // namespace grader::cli
