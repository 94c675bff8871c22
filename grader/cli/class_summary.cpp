#include "grader/cli/class_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/report/data/results.hpp"

namespace grader::cli {
namespace {

using ClassRows = std::vector<store::StudentSummary>;

/// One line, whatever a student's name holds.
void print_summary_line(const std::string& text) {
    fmt::print("{}\n", printable(replace_all(text, "\n", " ")));
}

std::string count_of_students(std::size_t count) {
    return counted(static_cast<double>(count), "student");
}

/// "a, b and 40 more".
void print_those(const ClassRows& students, std::string_view label, const auto& holds) {
    Strings names;
    for (const store::StudentSummary& student : students) {
        if (holds(student)) {
            names.push_back(student.shown_name);
        }
    }
    if (!names.empty()) {
        print_summary_line(
            fmt::format("  {} ({}): {}", label, names.size(), intake::some_of(names)));
    }
}

void print_spread(const ClassRows& students, double max) {
    std::vector<double> marks;
    for (const store::StudentSummary& student : students) {
        if (student.final_mark) {
            marks.push_back(*student.final_mark);
        }
    }
    if (marks.empty()) {
        return;
    }
    std::ranges::sort(marks);
    const double mean =
        std::accumulate(marks.begin(), marks.end(), 0.0) / static_cast<double>(marks.size());
    fmt::print("  Out of {}: mean {}, median {}, lowest {}, highest {}\n", format_number(max),
               format_number(std::round(mean * 10) / 10),
               format_number((marks[(marks.size() - 1) / 2] + marks[marks.size() / 2]) / 2),
               format_number(marks.front()), format_number(marks.back()));
}

void print_rules(const ClassRows& students, const store::ClassRules& rules) {
    Strings bands;
    for (const store::Band& band : rules.bands) {
        bands.push_back(
            fmt::format("{} {}", band.name,
                        std::ranges::count(students, band.name, &store::StudentSummary::band)));
    }
    if (!bands.empty()) {
        print_summary_line("  Bands: " + join(bands, ", "));
    }
    if (rules.deadline) {
        fmt::print("  Deadline: {}\n", store::format_time(*rules.deadline));
    }
    if (rules.late_penalty) {
        fmt::print("  Late penalty: {}\n", describe(*rules.late_penalty));
    }
    print_those(students, "Late", [](const auto& student) { return student.late; });
    if (rules.deadline || rules.late_penalty) {
        print_those(students, "No penalty, as the hand-in time is unknown; give --times",
                    [](const auto& student) {
                        return student.total && !student.handed_in && student.late_penalty == 0;
                    });
    }
    if (rules.late_penalty && !rules.deadline) {
        fmt::print("  With no --deadline, only work that the platform calls late is penalised.\n");
    }
}

/// Students with one cause are listed together.
bool print_errors(const ClassRows& students) {
    std::map<std::string, Strings> by_cause;
    for (const store::StudentSummary& student : students) {
        if (student.status == Status::error) {
            by_cause[student.error].push_back(student.shown_name);
        }
    }
    std::fflush(stdout);
    for (const auto& [cause, names] : by_cause) {
        fmt::print(stderr, "{}\n",
                   printable(fmt::format("Could not mark {}: {}", intake::some_of(names), cause)));
    }
    return !by_cause.empty();
}

}  // namespace

void print_run(const marking::RunReport& run) {
    if (!run.layout.empty()) {
        print_summary_line(fmt::format("Layout: {}", run.layout));
    }
    for (const std::string& note : run.notes) {
        print_summary_line("Note: " + note);
    }
    fmt::print("Marked {}{}.\n", count_of_students(run.marked),
               run.unchanged == 0 ? "" : fmt::format("; {} unchanged", run.unchanged));
    if (!run.moves.empty()) {
        fmt::print("\nMarks moved for {}:\n", count_of_students(run.moves.size()));
    }
    for (const marking::Move& move : run.moves) {
        print_summary_line(
            fmt::format("  {}: {} → {}, as {}{}", move.shown_name, move.from, move.to, move.why,
                        move.details.empty() ? "" : ": " + intake::some_of(move.details)));
    }
    fmt::print("\n");
}

void redraw_after_change(const store::Record& record, std::string_view what_is_safe) {
    try {
        report::redraw(record);
    } catch (const InputError& error) {
        throw GraderFault(fmt::format(
            "{}, but the reports are out of date. Mend this, and run `grader mark` again:\n{}",
            what_is_safe, error.what()));
    }
}

Exit print_class(const store::Record& record) {
    const Scheme scheme = record.scheme();
    const ClassRows students = record.summaries();
    const Strings shares = record.coverage().shares;
    print_summary_line(fmt::format("{}: {}{}", scheme.title, count_of_students(students.size()),
                                   shares.empty() ? "" : " in share " + in_words(shares)));
    print_spread(students, scheme.total);
    print_rules(students, record.rules());
    print_those(students, "Nothing handed in",
                [](const auto& student) { return student.status == Status::missing; });
    print_those(students, "Several files could be the program; --main chooses",
                [](const auto& student) {
                    return !student.other_main_files.empty() && student.chosen_main_file.empty();
                });
    print_those(students, "Marks for you to review",
                [](const auto& student) { return student.pending > 0; });
    print_those(students, "Decided on code that has since changed",
                [](const auto& student) { return student.stale; });
    print_those(students, "Marked by an older rubric; mark again",
                [](const auto& student) { return student.outdated; });
    const bool errors = print_errors(students);
    print_summary_line(fmt::format(
        "Report: {}", fs::absolute(record.folder() / "index.html").lexically_normal().string()));
    return errors ? Exit::not_all_marked : Exit::done;
}

}  // namespace grader::cli
