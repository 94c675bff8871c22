#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "grader/report/pages/for_teacher.hpp"
#include "grader/web/editor/routes.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/pages/added_work.hpp"
#include "grader/web/pages/doubts.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/rubric_choice.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

void add_last_run(Fields& fields, const MarkingRun::State& run, const store::Record& record) {
    Strings moves;
    for (const store::Change& change : run.report.changes) {
        moves.push_back(fmt::format("{}: {} → {}, because {}.", change.shown_name, change.from,
                                    change.to, report::for_teacher(change.why)));
    }
    // The record keeps the warnings, so they outlast the desk. The run has its other notes.
    const intake::Warnings warnings = record.warnings();
    Strings notes = warnings_for_desk(warnings);
    std::ranges::copy_if(run.report.notes, std::back_inserter(notes), [&](const std::string& note) {
        return std::ranges::none_of(warnings,
                                    [&](const auto& one) { return note.starts_with(one.text); });
    });
    for (std::string& note : notes) {
        note = record.shown_text(note);
    }
    const std::string& layout = run.report.layout;
    fields.text("failure", record.shown_text(run.failure))
        .text("layout", layout == "plain" ? "" : layout)
        .flag("just_run", run.begun)
        .list("notes", prose_items(notes))
        .list("moves", prose_items(moves));
}

/// Without those that the overview tells of.
std::vector<store::Doubt> doubts_to_add(Classroom& room) {
    std::vector<store::Doubt> doubts = store::doubts(room.record(), *room.students());
    std::erase_if(doubts, [](const store::Doubt& doubt) {
        using enum store::Doubt::Kind;
        return doubt.kind == not_marked || doubt.kind == outdated || doubt.kind == pending ||
               doubt.kind == stale;
    });
    return doubts;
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
        .flag("waiting", std::ranges::any_of(*room->students(), &store::StudentSummary::pending))
        .text("doubts", draw_doubts(*room, doubts_to_add(*room), "To look at"))
        .text("misgivings", draw_misgivings(visit.desk.classes, *room))
        .text("rubric_faults",
              draw_rubric_faults(known_faults(visit.desk.classes, room->record().scheme())))
        .text("fairness", draw_recent_trial(visit, room->record().rubric_path()))
        .flag("same_copy", state.begun && state.failure.empty() && state.report.layout.empty() &&
                               state.report.marked + state.report.left == 0 &&
                               state.report.changes.empty() &&
                               is_copy(visit.desk.classes, room->record().rubric_path()));
    add_last_run(fields, state, room->record());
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
