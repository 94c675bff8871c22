#include "grader/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/gradebook/formats.hpp"
#include "grader/gradebook/placing.hpp"
#include "grader/gradebook/who.hpp"
#include "grader/intake/register.hpp"
#include "grader/intake/roster.hpp"
#include "grader/marking/class/student_times.hpp"
#include "grader/store/doubts.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

using WarningKind = intake::Warning::Kind;

/// What must be settled before a gradebook is filled in, with the form's answers so far.
class Questions {
public:
    explicit Questions(const Request& request) : request_(request) {}

    /// Each choice is a value and its words. Returns the value that is chosen, if any.
    std::string ask(const std::string& name, const std::string& text,
                    const std::vector<std::pair<std::string, std::string>>& choices) {
        std::string answer;
        Fields::List options;
        for (const auto& [value, words] : choices) {
            const bool chosen = request_.field(name) == value;
            answer = chosen ? value : answer;
            options.emplace_back().text("value", value).text("words", words).flag("chosen", chosen);
        }
        unanswered_ = unanswered_ || answer.empty();
        asked_.emplace_back()
            .text("name", name)
            .text("text", text)
            .text("type", choices.size() == 1 ? "checkbox" : "radio")
            .list("choices", std::move(options));
        return answer;
    }

    void ask_for_column(const Strings& headings, const std::string& text) {
        for (const std::string& heading : headings) {
            columns_.emplace_back()
                .text("heading", heading)
                .flag("chosen", heading == request_.field("column"));
        }
        about_columns_ = text;
        unanswered_ = unanswered_ || request_.field("column").empty();
    }

    bool unanswered() const { return unanswered_; }

    Response page() const {
        const Fields fields = Fields()
                                  .text("about_columns", about_columns_)
                                  .list("columns", columns_)
                                  .list("questions", asked_);
        return reply({{"html", std::string(trim(draw("gradebook_questions", fields)))}});
    }

private:
    const Request& request_;
    std::string about_columns_;
    Fields::List columns_;
    Fields::List asked_;
    bool unanswered_ = false;
};

/// How many students have a hand-in time or a deadline in the gradebook that the class lacks.
double count_new_times(const File& book, const Summaries& students,
                       const store::ClassRules& rules) {
    if (!rules.deadline && !rules.late_penalty) {
        return 0;
    }
    const intake::Roster roster = intake::parse_roster(book.content, book.path);
    double count = 0;
    for (const auto& [student, match] : gradebook::place_students(students, roster.people)) {
        if (student->total && match.certain && !match.rows.empty()) {
            const intake::Person& row = roster.people[match.rows.front()];
            const bool later = marking::time_of(row.handed_in) > student->handed_in &&
                               !rules.times.contains(student->id);
            const bool extended = marking::time_of(row.deadline) > student->deadline &&
                                  !rules.extensions.contains(student->id);
            count += later || extended ? 1 : 0;
        }
    }
    return count;
}

/// Returns whether the gradebook's times are to be used.
bool ask_about_class(Questions& questions, Classroom& room, const File& book) {
    const auto students = room.students();
    const double new_times = count_new_times(book, *students, room.record().rules());
    for (const store::Doubt& doubt : store::doubts(room.record(), *students)) {
        if (doubt.kind == store::Doubt::Kind::unfinished) {
            questions.ask("unfinished", "The marking is unfinished.",
                          {{"yes", "Fill in those who are marked"}});
        } else if (doubt.kind == store::Doubt::Kind::unknown_times && new_times == 0) {
            questions.ask("untimed",
                          fmt::format("The hand-in time of {} is unknown, and is not in this file.",
                                      counted(static_cast<double>(doubt.about.size()), "student")),
                          {{"yes", "Give them no late penalty"}});
        }
    }
    return new_times > 0 &&
           questions.ask("times",
                         fmt::format("This file has a hand-in time or an extension for {} that "
                                     "the class does not have yet.",
                                     counted(new_times, "student")),
                         {{"use", "Work out the late penalties from it"},
                          {"ignore", "Leave the marks as they are"}}) == "use";
}

void ask_about_column(Questions& questions, const File& book, const Summaries& students,
                      gradebook::Options& options) {
    for (const intake::Warning& doubt : gradebook::doubts(book, students, options)) {
        if (doubt.kind == WarningKind::other_maximum) {
            options.scale = questions.ask("maximum", doubt.sentence(),
                                          {{"scale", "Scale the marks to the column’s maximum"},
                                           {"keep", "Write them as they are"}}) == "scale";
        }
    }
    // Scaling changes which of the column's marks differ from ours.
    for (const intake::Warning& doubt : gradebook::doubts(book, students, options)) {
        if (doubt.kind != WarningKind::other_maximum) {
            questions.ask(fmt::format("doubt-{}", static_cast<int>(doubt.kind)), doubt.sentence(),
                          {{"yes", doubt.kind == WarningKind::holds_marks ? "Replace them"
                                   : doubt.kind == WarningKind::other_assignment
                                       ? "It is the right column"
                                       : "Fill it in all the same"}});
        }
    }
}

/// Makes the gradebook the class list, which brings its times with it.
void take_times(const Visit& visit, const fs::path& book) {
    const auto room = visit.room();
    const std::string rubric = room->record().rubric_path();
    if (marking::Marker(rubric).scheme().version != room->record().scheme().version) {
        throw InputError(
            "the rubric has been edited since this class was marked; mark again first");
    }
    Classes& classes = visit.desk.classes;
    classes.mark(room->name(), rubric, {.rules = {.roster = book}}, visit.request.uploads);
    classes.run_of(room->name())->await_end();
}

Strings left_out_of(const gradebook::Filled& filled, const store::Record& record) {
    const bool anonymous = record.rules().anonymous;
    Strings lines;
    double unnamed = 0;
    for (const gradebook::LeftOut& student : filled.left_out) {
        if (!anonymous) {
            lines.push_back(student.who + ": " + student.reason);
        } else if (student.id.empty()) {
            ++unnamed;
        } else {
            lines.push_back(gradebook::who(record.student(student.id)) + ": " + student.reason);
        }
    }
    if (unnamed > 0) {
        lines.push_back(counted(unnamed, "other row") + ": no work was marked");
    }
    return lines;
}

/// Says what was written and who was left out, and starts the download.
Response offer(const Visit& visit, const std::string& name, gradebook::Filled filled,
               const std::string& summary) {
    const auto room = visit.room();
    const std::string ticket = visit.desk.downloads.keep(
        std::make_shared<const File>(File{name, std::move(filled.bytes)}));
    const std::string link = room->url("downloads/" + ticket);
    return reply(
        {{"download", link},
         {"html", draw("filled",
                       Fields()
                           .text("summary", summary)
                           .text("name", name)
                           .text("link", link)
                           .list("notes", prose_items(warnings_for_desk(filled.warnings)))
                           .list("left_out", prose_items(left_out_of(filled, room->record()))))}});
}

}  // namespace

Response fill_gradebook(const Visit& visit) {
    const Request& request = visit.request;
    const auto room = visit.room();
    const std::vector<fs::path> files = request.uploads->files("gradebook");
    if (files.size() != 1) {
        throw InputError("add one file: the gradebook that you exported from your platform");
    }
    const File book{files.front().filename(), read_file(files.front())};
    gradebook::Options options{.column = request.field("column"),
                               .scale = !request.field("scale").empty(),
                               .titles = {room->record().scheme().title, room->name()}};
    Questions questions(request);
    if (const Strings headings = gradebook::grade_columns(book); headings.size() > 1) {
        questions.ask_for_column(headings, "This gradebook has several columns for marks.");
    } else if (headings.empty()) {
        questions.ask_for_column(intake::parse_register(book.content, book.path).table.header.cells,
                                 "No column of this gradebook looks like one for marks.");
    }
    bool use_times = false;
    if (!questions.unanswered() && !request.field("ask").empty()) {
        use_times = ask_about_class(questions, *room, book);
        ask_about_column(questions, book, *room->students(), options);
    }
    if (questions.unanswered() || !request.field("preview").empty()) {
        return questions.page();
    }
    if (use_times) {
        take_times(visit, files.front());
    }
    gradebook::Filled filled = gradebook::fill(book, room->record().summaries(), options);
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

}  // namespace grader::web
