#include <algorithm>
#include <vector>

#include "grader/report/pages/evidence.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/web/pages/frame.hpp"
#include "grader/web/pages/pages.hpp"

namespace grader::web {
namespace {

constexpr std::size_t changes_on_a_page = 300;

Fields change_row(const store::Change& change) {
    Fields row;
    row.text("time", store::format_time(change.time))
        .text("name", change.shown_name)
        .text("stem", change.file_stem)
        .text("from", change.from)
        .text("to", change.to)
        .text("why", report::draw_prose(report::for_teacher(change.why)))
        .text("details", join(change.details, ", "));
    return row;
}

}  // namespace

Response history_page(const Visit& visit) {
    const auto room = visit.room();
    const std::string stem = visit.request.field("student");
    const store::StudentSummary only = stem.empty() ? store::StudentSummary() : room->student(stem);
    const std::vector<store::Change> changes = room->record().changes(only.id);
    // Pages are counted from the oldest change, so that new ones do not shift them.
    const auto size = static_cast<double>(changes.size());
    const auto end = static_cast<std::size_t>(
        std::clamp(parse_number(visit.request.field("before")).value_or(size), 0.0, size));
    const std::size_t start = end - std::min(end, changes_on_a_page);
    Fields::List rows;
    for (std::size_t at = end; at > start; --at) {
        rows.push_back(change_row(changes[at - 1]));
    }
    Fields::List corrections;
    for (const store::CorrectionMade& made : room->record().corrections()) {
        if (stem.empty() || made.student == only.id || made.to == only.id) {
            corrections.emplace_back()
                .text("time", store::format_time(made.time))
                .text("summary", made.summary)
                .text("batch", made.undone ? "" : std::to_string(made.batch));
        }
    }
    std::ranges::reverse(corrections);
    return framed({"History", "history",
                   Fields()
                       .text("only", only.shown_name)
                       .text("only_stem", stem)
                       .list("changes", std::move(rows))
                       .text("earlier", start > 0 ? std::to_string(start) : "")
                       .list("corrections", std::move(corrections)),
                   Tab::history},
                  room.get());
}

}  // namespace grader::web
