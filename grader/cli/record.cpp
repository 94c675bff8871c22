#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "grader/authoring/addition.hpp"
#include "grader/authoring/recording.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/intake/intake.hpp"
#include "grader/languages/detect.hpp"
#include "grader/rubric/load.hpp"
#include "grader/rubric/locate.hpp"

namespace grader::cli {
namespace {

std::optional<std::string> ask_the_author(const std::string& turn, bool waits) {
    fmt::print("{}", printable(turn));
    std::fflush(stdout);
    std::string line;
    if (!waits || !std::getline(std::cin, line)) {
        return std::nullopt;
    }
    if (line.ends_with('\r')) {
        line.pop_back();
    }
    if (::isatty(STDIN_FILENO) == 0) {
        fmt::print("{}\n", printable(line));
    }
    return valid_utf8(line);
}

class RecordCommand : public Command {
public:
    std::string name() const override { return "record"; }
    std::string summary() const override {
        return "Talk to your solution, and add the conversation to a rubric as a criterion";
    }

    std::vector<Argument> arguments() override {
        return {
            {"RUBRIC", &rubric_, "The rubric's file or folder", true},
            {"PROGRAM", &program_, "The program to talk to; by default the rubric's reference"},
            {"--id", &about_.id, "The criterion's id", false, "ID"},
            {"--title", &about_.title, "What it says to the student", false, "TEXT"},
            {"--marks", &about_.marks, "What it is worth; 1 by default", false, "N"},
            {"--section", &section_, "Where to add it; by default the last section", false, "ID"},
            {"--hidden", &about_.hidden, "Keep its input and output from students"},
            {"--prompts", &prompts_, "Expect every line, with the menus and questions"},
            isolation_argument()};
    }

    Exit run() override {
        const auto rubric = rubric::load(rubric::locate(rubric_));
        if (std::error_code ignored;
            !fs::exists(rubric_, ignored) ||
            (fs::is_directory(rubric_) && !fs::equivalent(rubric_, rubric->file.parent_path()))) {
            throw InputError(fmt::format("{}: this rubric is bundled; record into a copy of {}",
                                         rubric_, rubric->file.parent_path().string()));
        }
        const Submission program = program_for(*rubric);
        const authoring::Addition addition(*rubric, section_, about_);
        sandbox::Sandbox sandbox(rubric->context.view());
        check::Answer answer = check::rubric_program(rubric->context, sandbox, program);
        fmt::print("Recording. Ctrl-D finishes, and Ctrl-C gives up.\n\n");
        const authoring::Recording recording =
            authoring::record(answer, addition.setup(), ask_the_author);
        const std::string keys = authoring::dialogue_keys(recording, prompts_);
        addition.write(keys, program);
        fmt::print("\n\nAdded `{}` to {}. Check that it asks only for what your task does.\n{}",
                   printable(addition.id()), printable(rubric->file.string()), printable(keys));
        if (recording.depends_on_chance) {
            fmt::print(stderr,
                       "warning: this conversation depends on what the program drew at random, and "
                       "a student's will draw otherwise. Say what was drawn in the criterion, as "
                       "in `chance: 62`.\n");
        }
        return Exit::done;
    }

private:
    Submission program_for(const rubric::Rubric& rubric) const {
        if (program_.empty() && rubric.context.references.empty()) {
            throw InputError(
                rubric.file.string() +
                ": there is no program to talk to; name one, or add `reference: FILE`");
        }
        Submission program =
            program_.empty() ? rubric.context.references.front() : intake::read_answer(program_);
        if (const auto found = languages::detect(program, {});
            found.outcome != languages::Detection::Outcome::found) {
            throw InputError(fmt::format("{}: give a program to talk to. {}",
                                         program_.empty() ? program.id : program_, found.message));
        }
        return program;
    }

    std::string rubric_;
    std::string program_;
    std::string section_;
    Scheme::Criterion about_{.marks = 1};
    bool prompts_ = false;
};

}  // namespace

std::unique_ptr<Command> record_command() {
    return std::make_unique<RecordCommand>();
}

}  // namespace grader::cli
