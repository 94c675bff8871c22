#include <fmt/format.h>

#include "grader/base/error.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/report/data/results.hpp"
#include "grader/report/pages/student.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

/// Says what was written and who was left out, and starts the download.
Response offer(const Visit& visit, const std::string& name, gradebook::Filled filled,
               const std::string& summary) {
    Strings left_out;
    for (const gradebook::LeftOut& student : filled.left_out) {
        left_out.push_back(student.who + ": " + student.reason);
    }
    const std::string ticket = visit.desk.downloads.keep(
        std::make_shared<const File>(File{name, std::move(filled.bytes)}));
    const std::string link = visit.room()->url("downloads/" + ticket);
    return reply({{"download", link},
                  {"html", draw("filled", Fields()
                                              .text("summary", summary)
                                              .text("name", name)
                                              .text("link", link)
                                              .list("notes", prose_items(filled.notes))
                                              .list("left_out", prose_items(left_out)))}});
}

Response ask_for_column(const Strings& headings) {
    Fields::List columns;
    for (const std::string& heading : headings) {
        columns.emplace_back().text("heading", heading);
    }
    return reply({{"html", draw("columns", Fields().list("columns", std::move(columns)))}});
}

File made_from_record(const Classroom& room, const std::string& name) {
    static const std::map<std::string, std::string (*)(const store::Record&)> makers = {
        {"feedback.zip", gradebook::feedback_zip},
        {"marks.csv", report::marks_csv},
        {"marks.xlsx", gradebook::workbook}};
    if (!makers.contains(name)) {
        throw NotFound("That download is no longer here. Make it again from the Finish page.");
    }
    return {room.name() + " " + name, makers.at(name)(room.record())};
}

}  // namespace

Response finish_page(const Visit& visit) {
    const auto room = visit.room();
    double ready = 0;
    double waiting = 0;
    double unmarked = 0;
    const auto students = room->students();
    for (const store::StudentSummary& student : *students) {
        if (gradebook::unsettled_reason(student).empty()) {
            ++ready;
        } else {
            ++(student.pending > 0 ? waiting : unmarked);
        }
    }
    return framed({"Finish", "finish",
                   Fields()
                       .text("ready", counted(ready, "student"))
                       .text("waiting", waiting > 0 ? counted(waiting, "student") : "")
                       .text("unmarked", unmarked > 0 ? counted(unmarked, "student") : "")
                       .flag("anonymous", room->record().rules().anonymous)
                       .text("folder", room->record().folder().string()),
                   Tab::finish},
                  room.get());
}

Response print_page(const Visit& visit) {
    const auto room = visit.room();
    const Scheme scheme = room->record().scheme();
    const std::string only = visit.request.field("student");
    std::string sheets;
    const auto students = room->students();
    for (const store::StudentSummary& student : *students) {
        if (only.empty() ? student.total.has_value() : student.file_stem == only) {
            sheets += report::draw_feedback(scheme, room->record().student(student.id), {});
        }
    }
    return framed({"Feedback", "print", Fields().text("sheets", sheets), Tab::finish}, room.get());
}

Response fill_gradebook(const Visit& visit) {
    const std::vector<fs::path> files = visit.request.uploads->files("gradebook");
    if (files.size() != 1) {
        throw InputError("add one file: the gradebook that you exported from your platform");
    }
    const File book{files.front().filename(), read_file(files.front())};
    const gradebook::Options options{.column = visit.request.field("column"),
                                     .scale = !visit.request.field("scale").empty()};
    if (const Strings headings = gradebook::grade_columns(book);
        options.column.empty() && headings.size() > 1) {
        return ask_for_column(headings);
    }
    gradebook::Filled filled = gradebook::fill(book, visit.room()->record().summaries(), options);
    const std::string summary = fmt::format(
        "Wrote {} into “{}”.", counted(static_cast<double>(filled.written), "mark"), filled.column);
    const fs::path name = book.path;
    return offer(visit, name.stem().string() + "-marked" + name.extension().string(),
                 std::move(filled), summary);
}

Response make_moodle_feedback(const Visit& visit) {
    gradebook::Filled zip = gradebook::moodle_feedback_zip(visit.room()->record());
    const std::string summary = fmt::format("Packed the feedback of {}.",
                                            counted(static_cast<double>(zip.written), "student"));
    return offer(visit, visit.class_name() + " Moodle feedback.zip", std::move(zip), summary);
}

Response download(const Visit& visit) {
    const std::string& name = visit.request.path.back();
    const auto kept = visit.desk.downloads.find(name);
    File file = kept ? *kept : made_from_record(*visit.room(), name);
    return {.body = std::move(file.content),
            .type = "application/octet-stream",
            .download_as = file.path};
}

}  // namespace grader::web
