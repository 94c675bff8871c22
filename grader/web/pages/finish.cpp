#include <algorithm>
#include <map>

#include "grader/gradebook/formats.hpp"
#include "grader/report/data/results.hpp"
#include "grader/report/pages/student.hpp"
#include "grader/web/pages/doubts.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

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
    const auto students = room->students();
    const auto count = [&](auto test) {
        const auto found = static_cast<double>(std::ranges::count_if(*students, test));
        return found > 0 ? counted(found, "student") : "";
    };
    const std::string ready =
        count([](const auto& one) { return gradebook::unsettled_reason(one).empty(); });
    return framed(
        {"Finish", "finish",
         Fields()
             .text("ready", ready)
             .text("missing", count([](const auto& one) { return one.status == Status::missing; }))
             .text("doubts", draw_doubts(*room, store::doubts(room->record(), *students),
                                         "Before you return the marks"))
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

Response download(const Visit& visit) {
    const std::string& name = visit.request.path.back();
    const auto kept = visit.desk.downloads.find(name);
    File file = kept ? *kept : made_from_record(*visit.room(), name);
    return {.body = std::move(file.content),
            .type = "application/octet-stream",
            .download_as = file.path};
}

}  // namespace grader::web
