#include <fmt/format.h>

#include "grader/base/error.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/report/pages/class_facts.hpp"
#include "grader/store/alias.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/rubric_choice.hpp"

namespace grader::web {
namespace {

Fields earlier_class(Classes& classes, const std::string& name) {
    Fields fields;
    fields.text("name", name).text("link", class_url(name));
    try {
        const auto room = classes.open(name);
        const auto students = room->students();
        const double pending = report::pending_marks(*students);
        fields.text("assignment", room->record().scheme().title)
            .text("size", counted(static_cast<double>(students->size()), "student"))
            .text("pending", pending > 0 ? format_number(pending) : "")
            .flag("unfinished", room->record().coverage().unfinished);
    } catch (const InputError& error) {
        fields.text("fault", error.what());
    }
    return fields;
}

std::string draw_rule_fields(const store::ClassRules& rules) {
    Strings bands;
    for (const store::Band& band : rules.bands) {
        bands.push_back(fmt::format("{}={}{}", band.name, format_number(band.from.value),
                                    band.from.percent ? "%" : ""));
    }
    return draw("rules",
                Fields()
                    .text("deadline", rules.deadline ? store::format_time(*rules.deadline) : "")
                    .text("late_penalty", rules.late_penalty ? describe(*rules.late_penalty) : "")
                    .text("bands", join(bands, ","))
                    .flag("anonymous", rules.anonymous));
}

/// One archive or one folder is the class. Otherwise each file or folder is a student.
std::vector<fs::path> class_paths(const Uploads& uploads) {
    std::vector<fs::path> files = uploads.files("work");
    if (files.empty()) {
        return {};
    }
    if (files.size() == 1 && intake::is_archive_name(files.front().string())) {
        return files;
    }
    const std::vector<fs::path> top(fs::directory_iterator(uploads.folder("work")), {});
    return {top.size() == 1 && fs::is_directory(top.front()) ? top.front()
                                                             : uploads.folder("work")};
}

marking::ClassJob job_of(const Request& request) {
    const auto file = [&](const std::string& field) {
        const std::vector<fs::path> files = request.uploads->files(field);
        return files.empty() ? "" : files.front().string();
    };
    const auto text = [&](const std::string& field) {
        return std::string(trim(request.field(field)));
    };
    return {.paths = class_paths(*request.uploads),
            .rules = {.roster = file("roster"),
                      .deadline = text("deadline"),
                      .late_penalty = text("late_penalty"),
                      .extensions = file("extensions"),
                      .times = file("times"),
                      .bands = text("bands"),
                      .anonymous = !request.field("anonymous").empty()}};
}

}  // namespace

Response start_page(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    Fields::List earlier;
    for (const std::string& name : classes.names()) {
        earlier.push_back(earlier_class(classes, name));
    }
    Fields::List rubrics;
    for (const OfferedRubric& rubric : offered_rubrics(classes)) {
        rubrics.emplace_back()
            .text("path", rubric.path)
            .text("title", rubric.title)
            .text("total", rubric.total > 0 ? counted(rubric.total, "mark") : "Cannot be read")
            .flag("own", rubric.own);
    }
    return framed({"Mark a class", "start",
                   Fields()
                       .list("classes", std::move(earlier))
                       .list("rubrics", std::move(rubrics))
                       .text("rules", draw_rule_fields({}))
                       .number("megabytes", upload_limit >> 20U)
                       .text("folder", classes.folder().string())});
}

Response start_class(const Visit& visit) {
    const Request& request = visit.request;
    Classes& classes = visit.desk.classes;
    const marking::ClassJob job = job_of(request);
    if (job.paths.empty()) {
        throw InputError("add the students' work: the zip from your platform, or their files");
    }
    const std::string rubric = chosen_rubric(request, classes);
    if (rubric.empty()) {
        throw InputError("choose a rubric, or add the files of your own");
    }
    std::string wanted = request.field("name");
    if (trim(wanted).empty() && job.paths.front() != request.uploads->folder("work")) {
        wanted = job.paths.front().stem();
    }
    const std::string name = classes.unused_name(wanted);
    classes.mark(name, rubric, job, request.uploads);
    return reply({{"go", class_url(name)}});
}

Response mark_again_page(const Visit& visit) {
    const auto room = visit.room();
    return framed({"Mark again", "mark_again",
                   Fields()
                       .text("rules", draw_rule_fields(room->record().rules()))
                       .number("megabytes", upload_limit >> 20U)
                       .text("rubric", room->record().rubric_path()),
                   Tab::overview},
                  room.get());
}

Response mark_again(const Visit& visit) {
    const auto room = visit.room();
    const std::string rubric = chosen_rubric(visit.request, visit.desk.classes);
    visit.desk.classes.mark(room->name(), rubric.empty() ? room->record().rubric_path() : rubric,
                            job_of(visit.request), visit.request.uploads);
    return reply({{"go", room->url()}});
}

Response choose_main_file(const Visit& visit) {
    const auto room = visit.room();
    const std::string id = visit.student().id;
    Classes& classes = visit.desk.classes;
    // An id may hold `=`, and an alias cannot.
    const std::string alias = store::alias_of(room->record().scheme().id, id);
    classes.mark(room->name(), room->record().rubric_path(),
                 {.main_files = {alias + "=" + visit.request.field("file")}, .only = {id}},
                 visit.request.uploads);
    classes.run_of(room->name())->await_end();
    return reply({{"message", "Marked again."}});
}

}  // namespace grader::web
