#include "grader/web/pages/added_work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/marking/class/preview.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {
namespace {

using marking::Destination;

/// Each question lists the whole class. Past this many, hand-ins get one answer between them.
constexpr std::size_t most_owner_questions = 60;
/// A longer list of who gets what starts folded.
constexpr std::size_t most_rows_unfolded = 8;

bool is_table(const fs::path& path) {
    const std::string extension = lower(path.extension().string());
    return extension == ".csv" || extension == ".xlsx";
}

/// One download, with or without its worksheet, is read as it is. Several things are read as the
/// entries of one folder, since each may be a student's.
std::vector<fs::path> class_paths(const Uploads& uploads) {
    if (uploads.files("work").empty()) {
        return {};
    }
    std::vector<fs::path> top(fs::directory_iterator(uploads.folder("work")), {});
    const auto tables =
        std::partition(top.begin(), top.end(), [](const auto& one) { return !is_table(one); });
    // Inside a folder, an archive has only a student's allowance.
    constexpr std::uintmax_t large = std::uintmax_t{16} << 20U;
    const bool large_downloads =
        top.size() <= most_rows_unfolded && std::ranges::any_of(top, [](const fs::path& one) {
            return intake::is_archive_name(one.string()) && fs::is_regular_file(one) &&
                   fs::file_size(one) > large;
        });
    return tables - top.begin() <= 1 || large_downloads ? top : std::vector{uploads.folder("work")};
}

/// Stands for an id or a name in the form, which must show neither under anonymous marking.
std::string token_of(const std::string& text) {
    return fingerprint(text).substr(0, 12);
}

/// "Ann Lee", from "Ann Lee (12)" or "Ann Lee.txt"; empty for "main.txt".
std::string name_in(const std::string& key) {
    const std::string name = key.ends_with(")") ? key.substr(0, key.rfind(" ("))
                             : intake::is_source_name(key) || intake::is_archive_name(key)
                                 ? intake::without_extension(key)
                                 : key;
    return intake::names_nobody(name) || key == Uploads::folder_name ? "" : name;
}

std::optional<marking::Owner> owner_in(const Request& request, const Destination& hand_in,
                                       const marking::Preview& preview,
                                       const store::Record* record) {
    const std::string token = token_of(hand_in.key);
    const std::string own = request.field("owner-" + token);
    const std::string answer = own.empty() ? request.field("owner") : own;
    const bool adds = !request.field("adds-" + token).empty();
    const std::string typed(trim(request.field("name-" + token)));
    if (answer == "nobody") {
        return marking::Owner{};
    }
    if (answer == "named" && record != nullptr) {
        return marking::Owner{.student = record->find_student(typed), .adds = adds};
    }
    if (const std::string name = typed.empty() ? name_in(hand_in.key) : typed;
        answer == "new" && !name.empty()) {
        return marking::Owner{.new_name = name};
    }
    for (const marking::Candidate& student : preview.students) {
        if (token_of(student.id) == answer) {
            return marking::Owner{.student = student.id, .adds = adds};
        }
    }
    return std::nullopt;
}

Fields owner_question(const Request& request, const Destination& hand_in,
                      const marking::Preview& preview) {
    const std::string token = token_of(hand_in.key);
    const std::string answer = request.field("owner-" + token);
    const auto options = [&](const std::vector<marking::Candidate>& students) {
        Fields::List list;
        for (const marking::Candidate& student : students) {
            list.emplace_back()
                .text("value", token_of(student.id))
                .text("name", student.shown_name)
                .flag("selected", token_of(student.id) == answer);
        }
        return list;
    };
    Fields fields;
    fields.text("token", token)
        .text("label", hand_in.label)
        .text("files",
              hand_in.files == Strings{hand_in.label} ? "" : intake::some_of(hand_in.files))
        .list("likely", options(hand_in.could_be))
        .list("students", options(preview.students))
        .flag("chose_" + answer, true)
        .text("typed", request.field("name-" + token))
        .flag("adds", !request.field("adds-" + token).empty());
    return fields;
}

std::string_view words_for(Destination::State state) {
    switch (state) {
    case Destination::State::new_student:
        return "New student";
    case Destination::State::first_work:
        return "Their first work";
    case Destination::State::changed:
        return "Replaces their work";
    case Destination::State::added:
        return "Joins their work";
    case Destination::State::same:
        return "Unchanged";
    case Destination::State::replaced:
        return "Older work: not used";
    case Destination::State::unmatched:
    case Destination::State::left_out:
        break;
    }
    return "Left out";
}

void tell_namesakes_apart(marking::Preview& preview) {
    std::map<std::string, int> uses;
    for (const marking::Candidate& student : preview.students) {
        ++uses[student.shown_name];
    }
    const auto add_id = [&](marking::Candidate& student) {
        student.shown_name += uses[student.shown_name] > 1 ? " (" + student.id + ")" : "";
    };
    std::ranges::for_each(preview.students, add_id);
    for (Destination& hand_in : preview.hand_ins) {
        add_id(hand_in.student);
        std::ranges::for_each(hand_in.could_be, add_id);
    }
}

/// Adds the owners that the form names to the job. Returns whether any hand-in still lacks one.
bool add_preview(Fields& fields, const Request& request, marking::ClassJob& job,
                 const Scheme& scheme, const store::Record* record) {
    // The rules may be half typed, and have no bearing on whose the work is.
    marking::ClassJob reading = job;
    reading.rules = {.roster = job.rules.roster, .anonymous = job.rules.anonymous};
    marking::Preview preview = marking::preview_class(reading, scheme);
    tell_namesakes_apart(preview);
    Fields::List questions;
    Fields::List rows;
    double unmatched = 0;
    for (const Destination& hand_in : preview.hand_ins) {
        if (hand_in.state != Destination::State::unmatched) {
            rows.emplace_back()
                .text("name", hand_in.student.shown_name)
                .text("label", hand_in.label == hand_in.student.shown_name ? "" : hand_in.label)
                .text("state", words_for(hand_in.state))
                .flag("replaces", hand_in.state == Destination::State::changed);
            continue;
        }
        ++unmatched;
        if (const auto owner = owner_in(request, hand_in, preview, record)) {
            job.owners[hand_in.key] = *owner;
        }
        if (questions.size() < most_owner_questions) {
            questions.push_back(owner_question(request, hand_in, preview));
        }
    }
    const bool unanswered = static_cast<double>(job.owners.size()) < unmatched;
    const auto count = static_cast<double>(rows.size());
    fields.text("matched", counted(count, "hand-in"))
        .flag("unfolded", rows.size() <= most_rows_unfolded)
        .text("layout", preview.layout == "plain" ? "" : preview.layout)
        .list("rows", std::move(rows))
        .text("several", unmatched > 1 ? format_number(unmatched) : "")
        .flag("all_" + request.field("owner"), true)
        .flag("anonymous", record != nullptr && job.rules.anonymous.value_or(false))
        .flag("unanswered", unanswered && request.field("preview").empty())
        .list("questions", std::move(questions))
        .list("warnings", prose_items(warnings_for_desk(preview.warnings)));
    return unanswered;
}

}  // namespace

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
                      .anonymous = !request.field("anonymous").empty()},
            .ask = !request.field("ask").empty()};
}

std::string draw_rubric_faults(const Strings& faults) {
    return faults.empty() ? ""
                          : draw("rubric_faults", Fields().list("faults", prose_items(faults)));
}

namespace {

std::string draw_imported(const ChosenRubric& rubric, bool is_accepted) {
    Fields::List sections;
    for (const Scheme::Section& section : rubric.scheme.sections) {
        Fields::List lines;
        for (const Scheme::Criterion& line : section.criteria) {
            lines.emplace_back()
                .text("text", report::draw_prose(line.title))
                .text("marks", counted(line.marks, "mark"));
        }
        if (section.criteria.front().marks > 0) {
            sections.emplace_back().text("name", section.title).list("lines", lines);
        }
    }
    return draw("imported", Fields()
                                .text("title", rubric.scheme.title)
                                .text("total", counted(rubric.scheme.total, "mark"))
                                .text("version", rubric.scheme.version)
                                .list("sections", sections)
                                .list("notes", prose_items(rubric.notes))
                                .flag("scheme_read", is_accepted));
}

}  // namespace

std::optional<Response> ask_before_marking(const Request& request, marking::ClassJob& job,
                                           const std::optional<ChosenRubric>& rubric,
                                           const store::Record* record, const std::string& trial) {
    if (!job.ask) {
        return std::nullopt;
    }
    Fields fields;
    bool unanswered = false;
    const Scheme scheme = rubric ? rubric->scheme : Scheme();
    fields.text("version", scheme.version).text("trial", trial);
    // A tick counts only for the version of the rubric that it was given for.
    const auto ask = [&](const std::string& name, bool needed) {
        const bool ticked = request.field(name) == scheme.version;
        fields.flag("ask_" + name, needed).flag(name, ticked);
        unanswered = unanswered || (needed && !ticked);
    };
    job.replace_rubric = record != nullptr && record->scheme().id != scheme.id;
    ask("despite_faults", rubric && !rubric->faults.empty());
    ask("replace_rubric", job.replace_rubric);
    const bool is_imported = rubric && rubric->is_imported;
    ask("scheme_read", is_imported);
    fields.text(
        "imported",
        is_imported ? draw_imported(*rubric, request.field("scheme_read") == scheme.version) : "");
    fields.text("faults", rubric ? draw_rubric_faults(rubric->faults) : "")
        .text("title", scheme.title);
    if (!job.paths.empty()) {
        unanswered = add_preview(fields, request, job, scheme, record) || unanswered;
    }
    if (!unanswered && request.field("preview").empty()) {
        return std::nullopt;
    }
    return reply({{"html", std::string(trim(draw("preview", fields)))}});
}

}  // namespace grader::web
