#include <fmt/format.h>
#include <re2/re2.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/gradebook/who.hpp"
#include "grader/gradebook/zip.hpp"
#include "grader/report/pages/pages.hpp"

namespace grader::gradebook {
namespace {

/// Moodle splits the folder's name at underscores, and reads the second piece as the participant.
std::string moodle_folder(const store::StudentSummary& student) {
    static const RE2 unsafe(R"([_/\\:\pC]|^\.+)");
    std::string name = valid_utf8(student.shown_name);
    RE2::GlobalReplace(&name, unsafe, " ");
    return fmt::format("{}_{}_assignsubmission_file_", shorten(trim(name), 150), student.id);
}

}  // namespace

Filled moodle_feedback_zip(const store::Record& record) {
    const Scheme scheme = record.scheme();
    Filled filled;
    Files pages;
    bool numbered = false;
    for (const store::StudentSummary& student : record.summaries()) {
        const bool participant = student.id.find_first_not_of("0123456789") == std::string::npos;
        numbered = numbered || participant;
        const std::string reason =
            participant ? unsettled_reason(student) : "the id is not a Moodle participant number";
        if (reason.empty()) {
            pages.push_back({moodle_folder(student) + "/feedback.html",
                             report::feedback_page(scheme, record.student(student.id),
                                                   record.shown_files(student.id))});
        } else {
            filled.left_out.push_back({student.id, who(student), reason});
        }
    }
    if (!numbered) {
        throw InputError(record.folder().string() +
                         ": no student has a Moodle participant number; mark the zip from Moodle's "
                         "\"Download all submissions\"");
    }
    filled.written = pages.size();
    filled.bytes = zip_of(pages);
    return filled;
}

}  // namespace grader::gradebook
