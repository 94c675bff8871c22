#include "grader/marking/class/moves.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::marking {
namespace {

std::string describe_cause(Cause cause) {
    switch (cause) {
    case Cause::hand_in:
        return "the hand-in changed";
    case Cause::main_file:
        return "another main file was chosen";
    case Cause::retry:
        return "it could be marked this time";
    case Cause::tools:
        return "the grader or this machine's tools changed";
    case Cause::rubric:
    case Cause::none:
        break;
    }
    return "the rubric changed";
}

/// "2", or "review", for each criterion's id, in the scheme's order.
std::vector<std::pair<std::string, std::string>> marks_by_criterion(
    const Scheme& scheme, const store::StudentSummary& student) {
    std::vector<std::pair<std::string, std::string>> marks;
    for (const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            const store::Mark& mark = student.marks.at(marks.size());
            marks.emplace_back(criterion.id, mark.verdict == Verdict::review
                                                 ? "review"
                                                 : format_number(mark.earned));
        }
    }
    return marks;
}

Strings criteria_that_moved(const Scheme& old_scheme, const store::StudentSummary& before,
                            const Scheme& scheme, const store::StudentSummary& after) {
    if (!before.total || !after.total) {
        return {};
    }
    const auto listed = marks_by_criterion(old_scheme, before);
    std::map<std::string, std::string> old_marks(listed.begin(), listed.end());
    Strings details;
    for (const auto& [id, mark] : marks_by_criterion(scheme, after)) {
        const auto old = old_marks.extract(id);
        if (!old && mark != "0") {
            details.push_back(fmt::format("{} (new) {}", id, mark));
        } else if (old && old.mapped() != mark) {
            details.push_back(fmt::format("{} {} → {}", id, old.mapped(), mark));
        }
    }
    for (const auto& [id, mark] : old_marks) {
        if (mark != "0") {
            details.push_back(id + " (removed)");
        }
    }
    return details;
}

}  // namespace

std::string describe_mark(const store::StudentSummary& student) {
    if (!student.final_mark) {
        return std::string(store::name_of(student.status));
    }
    Strings asides;
    if (student.late_penalty > 0) {
        asides.push_back(fmt::format("{} earned, {} off for lateness",
                                     format_number(student.total.value_or(0)),
                                     format_number(student.late_penalty)));
    }
    if (student.pending > 0) {
        asides.push_back(format_number(student.pending) + " pending");
    }
    return format_number(*student.final_mark) +
           (asides.empty() ? "" : " (" + join(asides, "; ") + ")");
}

std::vector<Move> moves_between(const Standings& before, const Standings& after,
                                const std::map<std::string, Cause>& causes) {
    std::map<std::string_view, const store::StudentSummary*> earlier;
    for (const store::StudentSummary& student : before.students) {
        earlier.emplace(student.id, &student);
    }
    std::vector<Move> moves;
    for (const store::StudentSummary& now : after.students) {
        const auto found = earlier.find(now.id);
        if (found == earlier.end()) {
            continue;
        }
        const store::StudentSummary& then = *found->second;
        Move move{now.shown_name, describe_mark(then), describe_mark(now), "",
                  criteria_that_moved(before.scheme, then, after.scheme, now)};
        if (move.from == move.to && move.details.empty()) {
            continue;
        }
        const auto cause = causes.find(now.id);
        if (now.status == Status::error) {
            move.why = "it could not be marked this time";
        } else if (then.status == now.status && move.details.empty()) {
            move.why = "the late penalty changed";
        } else if (cause != causes.end()) {
            move.why = describe_cause(cause->second);
        } else {
            move.why = before.scheme.version == after.scheme.version ? "a teacher decided it"
                                                                     : "the rubric changed";
        }
        moves.push_back(std::move(move));
    }
    return moves;
}

}  // namespace grader::marking
