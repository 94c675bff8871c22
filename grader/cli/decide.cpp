#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/class_summary.hpp"
#include "grader/cli/commands.hpp"
#include "grader/intake/table.hpp"

namespace grader::cli {
namespace {

void print_decision(const store::Record& record, const store::Decision& decision) {
    const store::StudentView student = record.student(decision.student);
    fmt::print(
        "{}\n",
        printable(fmt::format(
            "{}  {}  {}: {}{}{}", store::format_time(decision.time), student.shown_id,
            decision.criterion, decision.marks ? format_number(*decision.marks) : "auto",
            decision.note.empty() ? "" : fmt::format("  \"{}\"", decision.note),
            decision.undone ? "  (undone " + store::format_time(*decision.undone) + ")" : "")));
}

/// For a student whom the grader could not mark.
void print_undecided(const store::StudentView& student) {
    Strings ids;
    for (const store::SectionView& section : student.unmarked_sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (!criterion.decided) {
                ids.push_back(criterion.id);
            }
        }
    }
    fmt::print("{}\n", printable(fmt::format("{}: no mark until you decide {}", student.shown_name,
                                             in_words(ids))));
}

class DecideCommand : public Command {
public:
    std::string name() const override { return "decide"; }
    std::string summary() const override { return "Give a student your own mark for a criterion"; }

    std::vector<Argument> arguments() override {
        return {{"DIR", &folder_, "The results folder", true},
                {"STUDENT", &student_, "An id, a name or an alias"},
                {"CRITERION", &criterion_, "The criterion's id"},
                {"MARKS", &marks_, "A number, or `auto` to go back to the grader's verdict"},
                {"--note", &note_, "Why; the student reads it", false, "TEXT"},
                {"--undo", &undo_, "Take back the latest decision"},
                {"--history", &history_, "List the decisions: all, or STUDENT's"}};
    }

    Exit run() override {
        const bool fits = undo_      ? student_.empty() && !history_
                          : history_ ? criterion_.empty()
                                     : !marks_.empty();
        if (!fits) {
            throw InputError(
                "grader decide: give DIR STUDENT CRITERION MARKS, or DIR --undo, or DIR [STUDENT] "
                "--history");
        }
        store::Record record(folder_);
        if (history_) {
            list(record);
        } else if (undo_) {
            undo(record);
        } else {
            decide(record);
        }
        return Exit::done;
    }

private:
    void list(const store::Record& record) const {
        const auto decisions =
            record.history(student_.empty() ? "" : record.find_student(student_));
        for (const store::Decision& decision : decisions) {
            print_decision(record, decision);
        }
        if (decisions.empty()) {
            fmt::print("No decisions.\n");
        }
    }

    void undo(store::Record& record) const {
        const auto undone = record.undo();
        if (undone.empty()) {
            throw InputError(fmt::format("{}: there is no decision to undo", folder_));
        }
        redraw_after_change(record, "The decision is undone");
        for (const store::Decision& decision : undone) {
            print_decision(record, decision);
        }
    }

    void decide(store::Record& record) const {
        const auto marks = intake::parse_decimal(marks_);
        if (!marks && marks_ != "auto") {
            throw InputError(
                fmt::format("grader decide: `{}` is not a mark; give a number, or `auto`", marks_));
        }
        const std::string id = record.find_student(student_);
        const std::string before = marking::describe_mark(record.student(id));
        record.decide({{id, criterion_, marks, note_}});
        redraw_after_change(record, "The decision is recorded");
        const store::StudentView after = record.student(id);
        if (!after.total) {
            print_undecided(after);
            return;
        }
        fmt::print("{}: {} → {} out of {}\n", printable(after.shown_name), before,
                   marking::describe_mark(after), format_number(after.max));
    }

    std::string folder_;
    std::string student_;
    std::string criterion_;
    std::string marks_;
    std::string note_;
    bool undo_ = false;
    bool history_ = false;
};

}  // namespace

std::unique_ptr<Command> decide_command() {
    return std::make_unique<DecideCommand>();
}

}  // namespace grader::cli
