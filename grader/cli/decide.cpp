#include <fmt/core.h>

#include <algorithm>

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

/// In the scheme's order, whether or not the grader could mark the student.
std::vector<store::CriterionView> criteria_of(const store::StudentView& student) {
    std::vector<store::CriterionView> criteria;
    for (const auto& section : student.total ? student.sections : student.unmarked_sections) {
        criteria.insert(criteria.end(), section.criteria.begin(), section.criteria.end());
    }
    return criteria;
}

/// For a teacher who tries to give a whole mark, which would leave the feedback without reasons.
[[noreturn]] void refuse_whole_mark(const store::StudentView& student) {
    Strings worths;
    for (const store::CriterionView& criterion : criteria_of(student)) {
        worths.push_back(fmt::format("{} ({})", criterion.id, format_number(criterion.max)));
    }
    throw InputError(fmt::format(
        "grader decide: marks are given for a criterion, not as a total. Use\n"
        "  grader decide DIR STUDENT CRITERION MARKS    for one of {}\n"
        "  grader decide DIR STUDENT --award-pending    for every mark that waits for review",
        in_words(worths, "or")));
}

class DecideCommand : public Command {
public:
    std::string name() const override { return "decide"; }
    std::string summary() const override { return "Give a student your own mark for a criterion"; }

    std::vector<Argument> arguments() override {
        return {
            {"DIR", &folder_, "The results folder", true},
            {"STUDENT", &student_, "An id, a name or an alias"},
            {"CRITERION", &criterion_, "The criterion's id"},
            {"MARKS", &marks_, "A number, or `auto` to go back to the grader's verdict"},
            {"--note", &note_, "Why; the student reads it", false, "TEXT"},
            {"--award-pending", &award_pending_, "Give STUDENT every mark that waits for review"},
            {"--undo", &undo_, "Take back the latest decision"},
            {"--history", &history_, "List the decisions: all, or STUDENT's"}};
    }

    Exit run() override {
        const int modes = (undo_ ? 1 : 0) + (history_ ? 1 : 0) + (award_pending_ ? 1 : 0);
        const bool fits = undo_            ? student_.empty()
                          : history_       ? criterion_.empty()
                          : award_pending_ ? !student_.empty() && criterion_.empty()
                                           : !marks_.empty();
        if (!fits || modes > 1) {
            throw InputError(
                "grader decide: give DIR STUDENT CRITERION MARKS, or DIR STUDENT --award-pending, "
                "or DIR --undo, or DIR [STUDENT] --history");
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

    store::Ruling one_ruling(const store::StudentView& student) const {
        static const Strings wholes{"all", "total", "overall", "everything", "pending", "*"};
        if (std::ranges::count(wholes, lower(criterion_)) > 0 &&
            std::ranges::count(criteria_of(student), criterion_, &store::CriterionView::id) == 0) {
            refuse_whole_mark(student);
        }
        const auto marks = intake::parse_decimal(marks_);
        if (!marks && marks_ != "auto") {
            throw InputError(
                fmt::format("grader decide: `{}` is not a mark; give a number, or `auto`", marks_));
        }
        return {student.id, criterion_, marks, note_};
    }

    std::vector<store::Ruling> pending_rulings(const store::StudentView& student) const {
        std::vector<store::Ruling> rulings;
        for (const store::CriterionView& criterion : criteria_of(student)) {
            if (criterion.verdict == Verdict::review) {
                rulings.push_back({student.id, criterion.id, criterion.max, note_});
            }
        }
        if (rulings.empty()) {
            throw InputError(fmt::format(
                "grader decide: {} has no mark that waits for review; to change one, give DIR "
                "STUDENT CRITERION MARKS",
                printable(student.shown_name)));
        }
        return rulings;
    }

    void decide(store::Record& record) const {
        const std::string id = record.find_student(student_);
        const store::StudentView student = record.student(id);
        const std::string before = store::describe_mark(student);
        record.decide(award_pending_ ? pending_rulings(student) : std::vector{one_ruling(student)});
        redraw_after_change(record, "The decision is recorded");
        const store::StudentView after = record.student(id);
        if (!after.total) {
            print_undecided(after);
            return;
        }
        fmt::print("{}: {} → {} out of {}\n", printable(after.shown_name), before,
                   store::describe_mark(after), format_number(after.max));
    }

    std::string folder_;
    std::string student_;
    std::string criterion_;
    std::string marks_;
    std::string note_;
    bool award_pending_ = false;
    bool undo_ = false;
    bool history_ = false;
};

}  // namespace

std::unique_ptr<Command> decide_command() {
    return std::make_unique<DecideCommand>();
}

}  // namespace grader::cli
