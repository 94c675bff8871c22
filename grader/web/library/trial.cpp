#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/marking/class/rehearsal.hpp"
#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/web/editor/draft.hpp"
#include "grader/web/library/routes.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {

struct TrialState {
    marking::Rehearsal rehearsal;
    bool is_over = false;
    std::string failure;
};

/// One page's trials, each in place of the last.
struct Trial : Background<TrialState> {};

namespace {

constexpr std::size_t most_shifts_listed = 60;

Trial::Job rehearsal_of(const fs::path& rubric, const fs::path& results) {
    return [rubric, results](const Trial::Publish& publish) {
        try {
            const auto show = [&](const marking::Rehearsal& so_far) { return publish({so_far}); };
            publish({marking::rehearse(rubric, results, show), true});
        } catch (const std::exception& error) {
            const std::string own =
                replace_all(error.what(), rubric.parent_path().string() + "/", "");
            publish({{}, true, in_desk_words(own)});
        }
    };
}

std::string standing(double total, double pending) {
    return format_number(total) +
           (pending > 0 ? fmt::format(" + {}?", format_number(pending)) : "");
}

Fields shift_row(const marking::Shift& shift) {
    Strings parts;
    for (const auto& [words, ids] : {std::pair{"Loses ", &shift.lost},
                                     {"Gains ", &shift.gained},
                                     {"To review: ", &shift.doubted}}) {
        if (!ids->empty()) {
            parts.push_back(words + in_words(*ids) + ".");
        }
    }
    Fields fields;
    fields.text("name", shift.before.shown_name)
        .text("stem", shift.before.file_stem)
        .text("from", standing(shift.before.total.value_or(0), shift.before.pending))
        .text("to",
              shift.after.total ? standing(*shift.after.total, shift.after.pending) : "no mark")
        .text("tone", shift.gain() < 0   ? "lost"
                      : shift.gain() > 0 ? "earned"
                                         : "review")
        .text("what", join(parts, " "))
        .text("why", report::draw_prose(report::for_teacher(shift.why)));
    return fields;
}

void add_outcome(Fields& fields, const TrialState& state) {
    const marking::Rehearsal& rehearsal = state.rehearsal;
    Fields::List rows;
    double gain = 0;
    double lose = 0;
    bool any_pending = false;
    for (const marking::Shift& shift : rehearsal.shifts) {
        gain += shift.gain() > 0 ? 1 : 0;
        lose += shift.gain() < 0 ? 1 : 0;
        any_pending = any_pending || shift.before.pending + shift.after.pending > 0;
        if (rows.size() < most_shifts_listed) {
            rows.push_back(shift_row(shift));
        }
    }
    const std::size_t unlisted = rehearsal.shifts.size() - rows.size();
    fields.flag("over", state.is_over)
        .text("failure", report::draw_prose(state.failure))
        .flag("any_pending", any_pending)
        .flag("unchanged", rehearsal.is_same_rubric)
        .text("done", std::to_string(rehearsal.progress.done))
        .text("total", rehearsal.progress.total > 0 ? std::to_string(rehearsal.progress.total) : "")
        .number("gain", gain)
        .number("lose", lose)
        .number("same", static_cast<double>(rehearsal.progress.done) - gain - lose)
        .text("unlisted", unlisted > 0 ? std::to_string(unlisted) : "")
        .list("rows", std::move(rows));
}

}  // namespace

std::string draw_trial(const Tried& tried, const Strings& class_names, const std::string& chosen) {
    Fields::List options;
    for (const std::string& name : class_names) {
        options.emplace_back().text("name", name).flag("selected", name == chosen);
    }
    return options.empty() ? ""
                           : draw("trial", Fields()
                                               .text("draft", tried.draft)
                                               .text("rubric", tried.rubric)
                                               .list("classes", std::move(options)));
}

Response try_on_class(const Visit& visit) {
    const Request& request = visit.request;
    const auto room = visit.desk.classes.open_for_show(request.field("class"));
    const std::string draft = request.field("draft");
    const fs::path file =
        draft.empty() ? fs::path(request.field("rubric")) : visit.desk.drafts.open(draft)->file();
    std::string token = request.field("trial");
    std::shared_ptr<Trial> trial = visit.desk.trials.find(token);
    if (!trial) {
        trial = std::make_shared<Trial>();
        token = visit.desk.trials.keep(trial);
    }
    TrialState state;
    if (const auto run = visit.desk.classes.run_of(room->name()); !run || run->state().over) {
        trial->want(fmt::format("{} {} {}", room->name(), room->record().change_count(),
                                fingerprint(read_file(file))),
                    {}, rehearsal_of(file, room->record().folder()));
        state = trial->latest();
    }
    Fields fields;
    fields.text("base", room->url())
        .text("class_name", room->name())
        .text("draft", draft)
        .text("rubric", url_encoded(file.string()));
    add_outcome(fields, state);
    return reply({{"html", draw("trial_outcome", fields)},
                  {"trial", token},
                  {"again", state.is_over ? "" : "yes"}});
}

}  // namespace grader::web
