#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/gradebook/placing.hpp"
#include "grader/gradebook/who.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/files/zip.hpp"
#include "grader/report/pages/pages.hpp"

namespace grader::gradebook {
namespace {

std::string page_of(const store::Record& record, const Scheme& scheme, const std::string& id) {
    return report::feedback_page(scheme, record.student(id), record.shown_files(id));
}

/// Whole letters, and few enough that a file's name has room for them.
std::string name_that_fits(const store::StudentSummary& student) {
    std::string name = printable(student.shown_name);
    while (name.size() > 150 || !is_utf8(name)) {
        name.pop_back();
    }
    return name;
}

/// The student's name, for whoever hands the pages out; then the stem, since names repeat.
std::string feedback_file_name(const store::StudentSummary& student) {
    static const RE2 unsafe(R"([<>:"/\\|?*.\n\t])");
    std::string name = name_that_fits(student);
    RE2::GlobalReplace(&name, unsafe, "");
    return name == student.file_stem ? name + ".html"
                                     : fmt::format("{} ({}).html", name, student.file_stem);
}

/// Moodle splits the folder's name at underscores, and reads the second piece as the participant.
std::string moodle_folder(const store::StudentSummary& student, const std::string& participant) {
    static const RE2 unsafe(R"([_/\\:\p{Cc}]|^\.+)");
    std::string name = name_that_fits(student);
    RE2::GlobalReplace(&name, unsafe, " ");
    return fmt::format("{}_{}_assignsubmission_file_", trim(name), participant);
}

bool has_moodle_number(const store::StudentSummary& student) {
    return student.id.find_first_not_of("0123456789") == std::string::npos;
}

/// Moodle's download numbers a group's work by the group, but its upload reads every number as a
/// participant's. So each member needs a copy, under the number that the worksheet gives them.
Strings participants_of(const Placing& placing, const std::vector<intake::Person>& worksheet) {
    const store::StudentSummary& student = *placing.student;
    Strings numbers;
    if (placing.match.certain) {
        for (const std::size_t row : placing.match.rows) {
            numbers.push_back(worksheet[row].id);
        }
    } else if (has_moodle_number(student) &&
               std::ranges::all_of(worksheet, [&](const intake::Person& row) {
                   return row.group.empty() && row.id != student.id;
               })) {
        numbers.push_back(student.id);
    }
    return numbers;
}

/// A list of people, which is not the worksheet, still shows that no hand-in is a group's.
bool lists_everyone(const std::vector<intake::Person>& rows,
                    const std::vector<store::StudentSummary>& students) {
    const intake::Directory directory(rows);
    return std::ranges::all_of(students, [&](const store::StudentSummary& student) {
        return student.status == Status::missing || !directory.by_name(student.name).empty();
    });
}

}  // namespace

std::string feedback_zip(const store::Record& record) {
    const Scheme scheme = record.scheme();
    intake::ZipWriter zip;
    for (const store::StudentSummary& student : record.summaries()) {
        zip.add({feedback_file_name(student), page_of(record, scheme, student.id)});
    }
    return zip.finish();
}

Filled moodle_feedback_zip(const store::Record& record) {
    const Scheme scheme = record.scheme();
    const std::vector<store::StudentSummary> students = record.summaries();
    const std::optional<File> roster = record.roster();
    const auto rows = roster ? intake::parse_roster(roster->content, roster->path).people
                             : std::vector<intake::Person>();
    const bool has_worksheet = !rows.empty() && rows.front().listed_by == intake::Platform::moodle;
    const auto members = has_worksheet ? rows : std::vector<intake::Person>();
    if (!has_worksheet && std::ranges::none_of(students, has_moodle_number)) {
        throw intake::Refusal(
            record.folder(),
            "no student has a Moodle participant number; mark the zip from Moodle's "
            "\"Download all submissions\"");
    }
    Filled filled;
    intake::ZipWriter zip;
    for (const Placing& placing : place_students(students, members)) {
        const store::StudentSummary& student = *placing.student;
        const Strings participants = participants_of(placing, members);
        const std::string reason = !participants.empty() ? unsettled_reason(student)
                                   : members.empty()
                                       ? "the id is not a Moodle participant number"
                                       : "not clearly a participant or a group on the worksheet";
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
    if (!has_worksheet && !lists_everyone(rows, students)) {
        filled.warnings.push_back(
            {intake::Warning::Kind::group_numbers,
             "If students handed in as groups, do not upload this: the pages would reach the wrong "
             "people. Mark again with Moodle's grading worksheet as the class list"});
    }
    filled.bytes = zip.finish();
    return filled;
}

}  // namespace grader::gradebook
