#include <fmt/format.h>

#include "grader/base/error.hpp"
#include "grader/marking/marker.hpp"
#include "grader/store/alias.hpp"
#include "grader/web/editor/routes.hpp"
#include "grader/web/library/shelves.hpp"
#include "grader/web/pages/added_work.hpp"
#include "grader/web/pages/class_list.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/rubric_choice.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

/// A copy that the address names, as after editing, comes first and is chosen.
Fields::List rubric_choices(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    std::vector<OfferedRubric> offered = offered_rubrics(classes);
    const std::string wanted = visit.request.field("rubric");
    if (is_copy(classes, wanted)) {
        const Scheme scheme = marking::Marker(wanted).scheme();
        std::erase_if(offered, [&](const OfferedRubric& one) {
            return one.own && one.id == scheme.id && one.title == scheme.title;
        });
        offered.insert(offered.begin(), {wanted, scheme.id, scheme.title, scheme.total, true});
    }
    Fields::List rubrics;
    for (const OfferedRubric& rubric : offered) {
        rubrics.emplace_back()
            .flag("chosen", rubric.path == wanted)
            .text("path", rubric.path)
            .text("title", rubric.title)
            .text("total", rubric.total > 0 ? counted(rubric.total, "mark") : "Cannot be read")
            .text("date", rubric.own ? date_of(rubric.path) : "");
    }
    return rubrics;
}

std::string trial_of(const Visit& visit, const std::optional<ChosenRubric>& rubric) {
    return rubric && rubric->faults.empty() ? try_dropped_rubric(visit, rubric->path) : "";
}

/// A rubric that comes with the form is the newest, even if it has been here before.
void shelve_if_dropped(const Visit& visit, const ChosenRubric& rubric) {
    if (rubric.is_imported || (visit.request.field("rubric").empty() &&
                               !visit.request.uploads->files("rubric_files").empty())) {
        shelve(visit.desk.classes, rubric.path,
               rubric.is_imported ? "Read from a mark scheme" : "Dropped in");
    }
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

}  // namespace

Response start_page(const Visit& visit) {
    Classes& classes = visit.desk.classes;
    const std::string chosen = visit.request.field("rubric");
    return framed(
        {"Mark a class", "start",
         Fields()
             .text("fairness", is_copy(classes, chosen) ? draw_recent_trial(visit, chosen) : "")
             .text("class_list", draw_class_list(classes))
             .list("rubrics", rubric_choices(visit))
             .text("rules", draw_rule_fields({}))
             .number("megabytes", upload_limit >> 20U)});
}

Response start_class(const Visit& visit) {
    const Request& request = visit.request;
    Classes& classes = visit.desk.classes;
    marking::ClassJob job = job_of(request);
    std::string wanted = request.field("name");
    if (trim(wanted).empty() && !job.paths.empty() &&
        job.paths.front() != request.uploads->folder("work")) {
        wanted = job.paths.front().stem();
    }
    const std::string name = classes.unused_name(wanted);
    job.folder = classes.folder_of(name);
    const auto rubric = chosen_rubric(request, classes);
    if (const auto question =
            ask_before_marking(request, job, rubric, nullptr, trial_of(visit, rubric))) {
        return *question;
    }
    if (job.paths.empty()) {
        throw InputError("add the students' work: the zip from your platform, or their files");
    }
    if (!rubric) {
        throw InputError("choose a rubric, or add your own or your mark scheme");
    }
    shelve_if_dropped(visit, *rubric);
    classes.mark(name, rubric->path, job, request.uploads);
    return reply({{"go", class_url(name)}});
}

Response mark_again_page(const Visit& visit) {
    const auto room = visit.room();
    const std::string rubric = room->record().rubric_path();
    return framed({"Mark again", "mark_again",
                   Fields()
                       .text("rules", draw_rule_fields(room->record().rules()))
                       .number("megabytes", upload_limit >> 20U)
                       .text("assignment", room->record().scheme().title)
                       .list("rubrics", rubric_choices(visit))
                       .text("copied", is_copy(visit.desk.classes, rubric) ? date_of(rubric) : "")
                       .text("rubric", rubric),
                   Tab::overview},
                  room.get());
}

Response mark_again(const Visit& visit) {
    const auto room = visit.room();
    const auto rubric = chosen_rubric(visit.request, visit.desk.classes, &room->record());
    marking::ClassJob job = job_of(visit.request);
    job.folder = room->record().folder();
    if (const auto question = ask_before_marking(visit.request, job, rubric, &room->record(),
                                                 trial_of(visit, rubric))) {
        return *question;
    }
    shelve_if_dropped(visit, rubric.value_or(ChosenRubric()));
    visit.desk.classes.mark(room->name(), rubric.value_or(ChosenRubric()).path, job,
                            visit.request.uploads);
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
