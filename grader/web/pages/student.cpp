#include "grader/report/pages/student.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/report/text/explanation.hpp"
#include "grader/web/pages/comments.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/marks.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/pages/work.hpp"

namespace grader::web {
namespace {

void add_neighbours(Fields& fields, Classroom& room, const std::string& id) {
    const auto all = room.students();
    const auto own = std::ranges::find(*all, id, &store::StudentSummary::id);
    if (own == all->end()) {
        return;
    }
    fields.text("place", fmt::format("{} of {}", own - all->begin() + 1, all->size()))
        .text("previous", own == all->begin() ? "" : (own - 1)->file_stem)
        .text("next", own + 1 == all->end() ? "" : (own + 1)->file_stem);
}

Fields::List main_file_choices(const store::StudentView& student) {
    Fields::List choices;
    for (const std::string& path : student.other_main_files) {
        choices.emplace_back().text("path", path);
    }
    return choices;
}

Response reply_with(const Visit& visit, const Player::Turn& turn, const std::string& game) {
    const auto shown = [&](const std::string& text) {
        return printable(visit.room()->record().shown_text(visit.student().id, text));
    };
    return reply({{"game", turn.waiting ? game : ""},
                  {"output", shown(turn.output)},
                  {"ending", shown(report::for_teacher(turn.ending))}});
}

}  // namespace

Response student_page(const Visit& visit) {
    const auto room = visit.room();
    store::StudentView student = room->record().student(visit.student().id);
    if (student.status != Status::marked) {
        student.sections = std::move(student.unmarked_sections);
    }
    const Files files = room->record().shown_files(student.id);
    const std::string link = room->url("students/" + student.file_stem);
    std::vector<SourceLine> flagged;
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            for (const Repair& repair : criterion.evidence.repairs) {
                flagged.push_back(repair.line);
            }
            if (criterion.evidence.source && criterion.verdict != Verdict::earned) {
                flagged.push_back(*criterion.evidence.source);
            }
        }
    }
    for (std::string& note : student.notes) {
        note = report::for_teacher(note);
    }
    for (const store::Decision& decision : student.lapsed_decisions) {
        student.notes.push_back(
            describe_decision(decision) +
            ". That no longer counts, as the rubric has no such criterion now.");
    }
    Fields fields;
    fields.text("link", link)
        .text("stem", student.file_stem)
        .text("name", student.shown_name)
        .text("id", student.shown_id == student.shown_name ? "" : student.shown_id)
        .text("score", report::draw_score(student))
        .flag("missing", student.status == Status::missing)
        .text("error", report::draw_prose(student.error))
        .text("lateness", report::lateness_of(student))
        .list("notes", prose_items(student.notes))
        .text("main_file", student.main_file)
        .list("choices", main_file_choices(student))
        .text("comment", student.comment)
        .text("bank", draw_bank(*room, visit.desk.classes))
        .text("suggestions", draw_suggestions(*room))
        .text("sections", draw_marks(room->record(), student, files, link))
        .text("work", draw_work(*room, student, files, flagged));
    add_neighbours(fields, *room, student.id);
    return framed({student.shown_name, "student", fields, Tab::overview}, room.get());
}

Response play_answer(const Visit& visit) {
    if (const std::string game = visit.request.field("game"); !game.empty()) {
        const auto player = visit.desk.players.find(game);
        if (!player) {
            throw InputError("this run was ended to make room for later ones; start it again");
        }
        return reply_with(visit, player->send(visit.request.field("line")), game);
    }
    const auto room = visit.room();
    const store::Record& record = room->record();
    const std::string id = visit.student().id;
    // The real files: disguised ones might not run, or might run differently.
    const std::string main_file = record.entry(id).value_or(store::Entry()).result.main_file;
    const auto player = std::make_shared<Player>(
        record.rubric_path(), Submission{.files = record.files(id), .main_file = main_file});
    const Player::Turn turn = player->start();
    return reply_with(visit, turn, turn.waiting ? visit.desk.players.keep(player) : "");
}

}  // namespace grader::web
