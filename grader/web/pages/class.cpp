#include <fmt/format.h>

#include <algorithm>

#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/rubric_choice.hpp"

namespace grader::web {
namespace {

void add_last_run(Fields& fields, const MarkingRun::State& run) {
    Strings moves;
    for (const store::Change& move : run.report.changes) {
        moves.push_back(
            fmt::format("{}: {} → {}, because {}.", move.shown_name, move.from, move.to, move.why));
    }
    const std::string& layout = run.report.layout;
    fields.text("failure", run.failure)
        .text("layout", layout == "plain" ? "" : layout)
        .list("notes", prose_items(run.report.notes))
        .list("moves", prose_items(moves));
}

}  // namespace

Response class_page(const Visit& visit) {
    const auto run = visit.desk.classes.run_of(visit.class_name());
    const MarkingRun::State state = run ? run->state() : MarkingRun::State{.over = true};
    if (!state.over) {
        return framed({"Marking", "progress",
                       Fields()
                           .text("class_name", visit.class_name())
                           .text("base", class_url(visit.class_name()))});
    }
    const auto room = visit.room();
    Fields fields;
    fields.text("assignment", room->record().scheme().title)
        .text("overview", *room->overview())
        .flag("unfinished", room->record().coverage().unfinished)
        .flag("waiting", std::ranges::any_of(*room->students(), &store::StudentSummary::pending));
    add_last_run(fields, state);
    const Strings faults = known_faults(visit.desk.classes, room->record().scheme());
    fields
        .text("rubric_faults",
              faults.empty() ? ""
                             : draw("rubric_faults", Fields().list("faults", prose_items(faults))))
        .flag("same_copy", run && state.failure.empty() && state.report.marked == 0 &&
                               state.report.left == 0 &&
                               is_copy(visit.desk.classes, room->record().rubric_path()));
    return framed({"The class", "class", fields, Tab::overview}, room.get());
}

Response marking_progress(const Visit& visit) {
    const auto run = visit.desk.classes.run_of(visit.class_name());
    const MarkingRun::State state = run ? run->state() : MarkingRun::State{.over = true};
    if (state.over) {
        return reply({{"go", class_url(visit.class_name())}});
    }
    return reply({{"done", std::to_string(state.progress.done)},
                  {"total", std::to_string(state.progress.total)}});
}

Response stop_marking(const Visit& visit) {
    if (const auto run = visit.desk.classes.run_of(visit.class_name())) {
        run->cancel();
    }
    return reply({{"message", "Stopping. Those who are marked already stay marked."}});
}

}  // namespace grader::web
