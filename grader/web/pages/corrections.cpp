#include "grader/marking/class/corrections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/marking/class/student_times.hpp"
#include "grader/report/text/explanation.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

using store::Correction;

/// An IDE's project can hold thousands of files; past this many, its top folders are offered.
constexpr std::size_t most_files_to_split = 40;

/// The options of a list of students, as HTML.
std::string draw_student_options(Classroom& room, const std::string& but = "") {
    Fields::List options;
    const auto students = room.students();
    for (const store::StudentSummary& student : *students) {
        if (student.id != but) {
            options.emplace_back()
                .text("stem", student.file_stem)
                .text("name", student.shown_name)
                .text("id", student.shown_id == student.shown_name ? "" : student.shown_id);
        }
    }
    return draw("student_options", Fields().list("students", std::move(options)));
}

Fields::List parts_to_split(const Files& files) {
    Strings paths;
    for (const File& file : files) {
        const std::string path =
            files.size() > most_files_to_split ? intake::first_part(file.path) : file.path;
        if (paths.empty() || paths.back() != path) {
            paths.push_back(path);
        }
    }
    Fields::List parts;
    for (const std::string& path : paths.size() > 1 ? paths : Strings()) {
        parts.emplace_back().text("path", path);
    }
    return parts;
}

Correction correction_in(const Request& request, Classroom& room) {
    static const std::map<std::string, Correction::Kind> kinds{
        {"rename", Correction::Kind::rename}, {"remove", Correction::Kind::remove},
        {"merge", Correction::Kind::merge},   {"split", Correction::Kind::split},
        {"give", Correction::Kind::give},     {"leave out", Correction::Kind::leave_out}};
    const auto kind = kinds.find(request.field("kind"));
    if (kind == kinds.end()) {
        throw InputError("the form does not say what to correct; load the page again");
    }
    const auto id_of = [&](const std::string& field) {
        const std::string stem = request.field(field);
        return stem.empty() || stem == "+" ? "" : room.student(stem).id;
    };
    // Enter presses the form's first button, whichever files are ticked.
    return {.kind = request.fields.contains("path") ? Correction::Kind::split : kind->second,
            .student = id_of("student"),
            .to = id_of("to"),
            .name = request.field("name"),
            .hand_in = whole_number(request.field("hand_in")).value_or(0),
            .paths = request.all("path"),
            .adds = !request.field("adds").empty()};
}

fs::path work_in(const Request& request) {
    const std::vector<fs::path> files = request.uploads->files("work");
    if (files.empty() && request.fields.contains("work")) {
        throw InputError("add the student's file, folder or zip");
    }
    return files.empty() ? "" : files.size() == 1 ? files.front() : request.uploads->folder("work");
}

std::string outcome_of(const marking::Corrected& done, const std::string& words) {
    return done.not_marked.empty() ? words
                                   : fmt::format("{} They are not marked yet: {}", words,
                                                 in_desk_words(done.not_marked));
}

/// A box that still shows what a list gave was not typed in.
void note_typed(std::set<std::string>& typed, const std::string& id, const auto& before,
                const auto& now) {
    if (!now.contains(id)) {
        typed.erase(id);
    } else if (!before.contains(id) || before.at(id) != now.at(id)) {
        typed.insert(id);
    }
}

}  // namespace

Response correction_page(const Visit& visit) {
    const auto room = visit.room();
    const store::StudentSummary student = visit.student();
    const store::ClassRules rules = room->record().rules();
    const Files files = room->record().shown_files(student.id);
    Fields fields;
    fields.text("name", student.shown_name)
        .text("stem", student.file_stem)
        .text("own_name", rules.anonymous ? "" : student.name)
        .text("others", draw_student_options(*room, student.id))
        .flag("has_work", !files.empty())
        .list("parts", parts_to_split(files))
        .text("deadline", student.deadline ? store::format_time(*student.deadline) : "")
        .text("handed_in", student.handed_in ? store::format_time(*student.handed_in) : "")
        .text("given_time", rules.times.contains(student.id)
                                ? store::format_time(rules.times.at(student.id))
                                : "");
    if (const auto found = rules.extensions.find(student.id); found != rules.extensions.end()) {
        const auto& [until, extra] = found->second;
        constexpr store::Time hour = 3600;
        const double hours = static_cast<double>(extra) / hour;
        fields.text("extension", until                      ? store::format_time(*until)
                                 : extra % (24 * hour) == 0 ? counted(hours / 24, "day")
                                                            : counted(hours, "hour"));
    }
    return framed({student.shown_name, "correction", fields, Tab::overview}, room.get());
}

Response unclaimed_page(const Visit& visit) {
    const auto room = visit.room();
    Fields::List hand_ins;
    for (const store::KeptHandIn& hand_in : room->record().hand_ins()) {
        hand_ins.emplace_back()
            .text("id", std::to_string(hand_in.id))
            .text("name", room->record().shown_text(hand_in.label))
            .text("files", intake::some_of(hand_in.paths));
    }
    return framed(
        {"Whose is this?", "unclaimed",
         Fields().list("hand_ins", std::move(hand_ins)).text("others", draw_student_options(*room)),
         Tab::overview},
        room.get());
}

Response correct(const Visit& visit) {
    const auto room = visit.room();
    const Correction asked = correction_in(visit.request, *room);
    const marking::Corrected done =
        marking::correct_class(room->record().folder(), asked, work_in(visit.request));
    room->redraw_soon();
    const store::CorrectionMade made = done.correction.value_or(store::CorrectionMade());
    std::map<std::string, std::string> answer{{"message", outcome_of(done, made.summary + ".")},
                                              {"undo", std::to_string(made.batch)}};
    if (asked.hand_in == 0) {
        const std::string& id = made.to.empty() ? made.student : made.to;
        answer["go"] = made.kind == Correction::Kind::remove
                           ? room->url()
                           : room->url("students/" + room->record().student(id).file_stem);
    }
    return reply(answer);
}

Response undo_correction(const Visit& visit, std::int64_t batch) {
    const auto room = visit.room();
    const marking::Corrected done = marking::take_back(room->record().folder(), batch);
    room->redraw_soon();
    if (!done.correction) {
        throw InputError("that has been undone already");
    }
    // The page that asked may be that of a student who is now gone.
    return reply({{"message", outcome_of(done, "Undone: " + done.correction->summary + ".")},
                  {"go", room->url("history")}});
}

Response set_student_times(const Visit& visit) {
    const auto room = visit.room();
    const std::string id = visit.student().id;
    const std::string extension(trim(visit.request.field("extension")));
    const std::string handed_in(trim(visit.request.field("handed_in")));
    room->change([&](store::Record& record) {
        const store::ClassRules before = record.rules();
        store::ClassRules rules = before;
        rules.extensions.erase(id);
        rules.times.erase(id);
        if (const auto until = marking::parse_time(extension)) {
            rules.extensions[id] = {.until = until};
        } else if (const auto extra = store::parse_duration(extension); extra && rules.deadline) {
            rules.extensions[id] = {.extra = *extra};
        } else if (!extension.empty()) {
            throw InputError(extra ? "the class has no deadline to extend; give a date and a time"
                                   : "write the extension like `2030-03-08 16:00` or `3 days`");
        }
        if (const auto time = marking::parse_time(handed_in)) {
            rules.times[id] = *time;
        } else if (!handed_in.empty()) {
            throw InputError("write the hand-in time like `2030-03-01 15:42`");
        }
        note_typed(rules.typed_extensions, id, before.extensions, rules.extensions);
        note_typed(rules.typed_times, id, before.times, rules.times);
        record.set_rules(rules);
        return Strings{id};
    });
    const store::StudentSummary student = visit.student();
    return reply({{"message", student.late ? "Saved. " + report::lateness_of(student) : "Saved."},
                  {"go", room->url("students/" + student.file_stem)}});
}

}  // namespace grader::web
