#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/gradebook/placing.hpp"
#include "grader/gradebook/who.hpp"
#include "grader/gradebook/zip.hpp"
#include "grader/report/pages/pages.hpp"

namespace grader::gradebook {
namespace {

std::string page_of(const store::Record& record, const Scheme& scheme, const std::string& id) {
    return report::feedback_page(scheme, record.student(id), record.shown_files(id));
}

/// The student's name, for whoever hands the pages out; then the stem, since names repeat.
std::string feedback_file_name(const store::StudentSummary& student) {
    std::string name = printable(student.shown_name.substr(0, 100));
    std::erase_if(name, [](char letter) { return contains("<>:\"/\\|?*.\n\t", {&letter, 1}); });
    return name == student.file_stem ? name + ".html"
                                     : fmt::format("{} ({}).html", name, student.file_stem);
}

/// Moodle splits the folder's name at underscores, and reads the second piece as the participant.
std::string moodle_folder(const store::StudentSummary& student, const std::string& participant) {
    static const RE2 unsafe(R"([_/\\:\pC]|^\.+)");
    std::string name = valid_utf8(student.shown_name);
    RE2::GlobalReplace(&name, unsafe, " ");
    return fmt::format("{}_{}_assignsubmission_file_", shorten(trim(name), 150), participant);
}

bool has_moodle_number(const store::StudentSummary& student) {
    return student.id.find_first_not_of("0123456789") == std::string::npos;
}

/// The roster's rows, if it is the grading worksheet of a group assignment.
std::vector<intake::Person> group_members(const store::Record& record) {
    const std::optional<File> file = record.roster();
    auto rows = file ? intake::parse_roster(file->content, file->path).people
                     : std::vector<intake::Person>();
    if (std::ranges::all_of(rows, &std::string::empty, &intake::Person::group)) {
        rows.clear();
    }
    return rows;
}

/// Moodle's download numbers a group's work by the group, but its upload reads every number as a
/// participant's. So each member needs a copy, under their own number.
Strings participants_of(const Placing& placing, const std::vector<intake::Person>& members) {
    Strings numbers;
    if (members.empty() && has_moodle_number(*placing.student)) {
        numbers.push_back(placing.student->id);
    } else if (placing.match.certain) {
        for (const std::size_t row : placing.match.rows) {
            numbers.push_back(members[row].id);
        }
    }
    return numbers;
}

}  // namespace

std::string feedback_zip(const store::Record& record) {
    const Scheme scheme = record.scheme();
    ZipWriter zip;
    for (const store::StudentSummary& student : record.summaries()) {
        zip.add({feedback_file_name(student), page_of(record, scheme, student.id)});
    }
    return zip.finish();
}

Filled moodle_feedback_zip(const store::Record& record) {
    const Scheme scheme = record.scheme();
    const std::vector<store::StudentSummary> students = record.summaries();
    const std::vector<intake::Person> members = group_members(record);
    if (members.empty() && std::ranges::none_of(students, has_moodle_number)) {
        throw InputError(record.folder().string() +
                         ": no student has a Moodle participant number; mark the zip from Moodle's "
                         "\"Download all submissions\"");
    }
    Filled filled;
    ZipWriter zip;
    for (const Placing& placing : place_students(students, members)) {
        const store::StudentSummary& student = *placing.student;
        const Strings participants = participants_of(placing, members);
        const std::string reason = !participants.empty() ? unsettled_reason(student)
                                   : members.empty() ? "the id is not a Moodle participant number"
                                                     : "not clearly one of the roster's groups";
        if (!reason.empty()) {
            filled.left_out.push_back({student.id, who(student), reason});
            continue;
        }
        const std::string page = page_of(record, scheme, student.id);
        for (const std::string& participant : participants) {
            zip.add({moodle_folder(student, participant) + "/feedback.html", page});
            ++filled.written;
        }
    }
    if (!record.roster()) {
        filled.notes.emplace_back(
            "If students handed in as groups, do not upload this: the pages would reach the wrong "
            "people. Mark again with Moodle's grading worksheet as the roster (the class list).");
    }
    filled.bytes = zip.finish();
    return filled;
}

}  // namespace grader::gradebook
