#include "grader/cli/class_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/report/data/results.hpp"
#include "grader/store/doubts.hpp"
#include "grader/store/rubric_doubts.hpp"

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
    std::size_t pending = 0;
    for (const store::StudentSummary& student : students) {
        pending += student.pending > 0 ? 1 : 0;
        if (store::is_settled(student)) {
            marks.push_back(student.final_mark.value_or(0));
        }
    }
    if (marks.empty()) {
        return;
    }
    std::ranges::sort(marks);
    const double mean =
        std::accumulate(marks.begin(), marks.end(), 0.0) / static_cast<double>(marks.size());
    fmt::print("  Out of {}: mean {}, median {}, lowest {}, highest {}{}\n", format_number(max),
               format_number(std::round(mean * 10) / 10),
               format_number((marks[(marks.size() - 1) / 2] + marks[marks.size() / 2]) / 2),
               format_number(marks.front()), format_number(marks.back()),
               pending == 0
                   ? ""
                   : fmt::format(", without {} with marks pending", count_of_students(pending)));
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
}

std::string_view cure_for(store::Doubt::Kind kind) {
    using Kind = store::Doubt::Kind;
    switch (kind) {
    case Kind::unfinished:
        return "; run `grader mark` with the download again";
    case Kind::share:
        return "; `grader merge` joins the shares";
    case Kind::unclaimed:
        return "; `grader student DIR give` says whose it is";
    case Kind::outdated:
        return "; mark again";
    case Kind::several_programs:
        return "; --main chooses";
    case Kind::unknown_times:
        return "; give --times";
    case Kind::older_times:
        return "; give the newer worksheet with --roster, or give --times";
    case Kind::no_deadline:
        return "; give --deadline";
    case Kind::unknown_students:
        return "; check the spelling";
    default:
        return "";
    }
}

void print_doubt(const store::Doubt& doubt) {
    print_summary_line(fmt::format(
        "  {}{}{}", doubt.text, cure_for(doubt.kind),
        doubt.about.empty()
            ? "."
            : fmt::format(" ({}): {}", doubt.about.size(), intake::some_of(doubt.about))));
}

void print_rubric_doubts(const store::Record& record) {
    const std::vector<store::RubricDoubt> doubts = store::doubt_the_rubric(record).doubts;
    if (!doubts.empty()) {
        fmt::print("The class gives cause to doubt the rubric:\n");
    }
    for (const store::RubricDoubt& doubt : doubts) {
        print_summary_line(fmt::format(
            "  {}. {}", doubt.text,
            doubt.kind == store::RubricDoubt::Kind::shared_words
                ? "`grader serve DIR` adds it with one click."
                : fmt::format("See whether feedback/{}.html is fair.", doubt.file_stem)));
    }
}

void print_changes(const std::vector<store::Change>& changes) {
    std::set<std::string> students;
    for (const store::Change& change : changes) {
        students.insert(change.student);
    }
    if (!students.empty()) {
        fmt::print("\nMarks moved for {}:\n", count_of_students(students.size()));
    }
    for (const store::Change& change : changes) {
        print_summary_line("  " + describe_change(change));
    }
}

std::string describe_destination(const marking::Destination& place) {
    using State = marking::Destination::State;
    const std::string& student = place.student.shown_name;
    Strings likely;
    for (const marking::Candidate& candidate : place.could_be) {
        likely.push_back(candidate.shown_name);
    }
    switch (place.state) {
    case State::unmatched:
        return "matches nobody" + (likely.empty() ? "" : "; it may be " + in_words(likely, "or"));
    case State::new_student:
        return student + ", a new student";
    case State::first_work:
        return student + ", who had handed in nothing";
    case State::changed:
        return student + ", in place of earlier work";
    case State::added:
        return student + ", beside earlier work";
    case State::same:
        return student + ", unchanged";
    case State::replaced:
        return student + ", but the work that has replaced it stays";
    case State::left_out:
        break;
    }
    return "left out";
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
    print_changes(run.changes);
    fmt::print("\n");
}

void print_preview(const marking::Preview& preview) {
    if (!preview.layout.empty()) {
        print_summary_line("Layout: " + preview.layout);
    }
    if (!preview.class_list.empty()) {
        print_summary_line("Class list: " + preview.class_list);
    }
    for (const intake::Warning& warning : preview.warnings) {
        print_summary_line("Note: " + warning.sentence());
    }
    for (const marking::Destination& place : preview.hand_ins) {
        print_summary_line(fmt::format("  {} → {}", place.label, describe_destination(place)));
    }
    fmt::print("Nothing was marked.\n");
}

std::string describe_change(const store::Change& change) {
    return fmt::format("{}: {} → {}, as {}{}", change.shown_name, change.from, change.to,
                       change.why,
                       change.details.empty() ? "" : ": " + intake::some_of(change.details));
}

Exit report_correction(const fs::path& folder, const marking::Corrected& done) {
    const store::Record record(folder);
    redraw_after_change(record, "The change is recorded");
    if (done.correction) {
        print_summary_line((done.correction->undone ? "Undone: " : "") + done.correction->summary +
                           ".");
    }
    for (const store::Decision& decision : done.decisions) {
        print_summary_line(fmt::format("Undone: the decision on {} for {}.", decision.criterion,
                                       record.student(decision.student).shown_name));
    }
    print_changes(done.changes);
    if (done.not_marked.empty()) {
        return Exit::done;
    }
    std::fflush(stdout);
    fmt::print(stderr, "The work is not marked yet, so run `grader mark RUBRIC -o {}`: {}\n",
               printable(folder.string()), printable(done.not_marked));
    return Exit::not_all_marked;
}

void print_doubts(const store::Record& record) {
    const std::vector<store::Doubt> doubts = store::doubts(record, record.summaries());
    if (!doubts.empty()) {
        fmt::print("Before these marks go out:\n");
    }
    std::ranges::for_each(doubts, print_doubt);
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
    for (const store::Doubt& doubt : store::doubts(record, students)) {
        // The heading has named the share, and errors come below with their causes.
        if (doubt.kind != store::Doubt::Kind::share &&
            doubt.kind != store::Doubt::Kind::not_marked) {
            print_doubt(doubt);
        }
    }
    print_rubric_doubts(record);
    const bool errors = print_errors(students);
    print_summary_line(fmt::format(
        "Report: {}", fs::absolute(record.folder() / "index.html").lexically_normal().string()));
    return errors ? Exit::not_all_marked : Exit::done;
}

}  // namespace grader::cli
