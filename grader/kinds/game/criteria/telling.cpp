#include "grader/kinds/game/criteria/telling.hpp"

#include <fmt/core.h>

namespace grader::check::game {
namespace {

std::string choices_in_words(const Strings& path) {
    constexpr std::size_t most_listed = 12;
    return path.size() <= most_listed ? "You chose: " + join(path, ", ") + "."
                                      : fmt::format("You made {} moves.", path.size());
}

/// With the student's own names and values, where those are known.
std::string state_in_words(const Study& study, const State& state) {
    if (!study.codec()) {
        return study.rules().describe(state);
    }
    Strings parts;
    for (std::size_t variable = 0; variable < state.size(); ++variable) {
        parts.push_back(study.anatomy().slots.all[study.codec()->slot_of(variable)].spelled() +
                        " = " + study.codec()->spelled(state[variable]));
    }
    return "`" + join(parts, ", ") + "`";
}

std::string way_to(const Study& study, const Sighting& sighting) {
    switch (sighting.how) {
    case Sighting::How::played:
        return choices_in_words(sighting.path);
    case Sighting::How::set:
        return fmt::format("Your variables were set to {}. {}",
                           state_in_words(study, sighting.move->from),
                           choices_in_words(sighting.path));
    case Sighting::How::called:
        return fmt::format("`{}` was called with {}.", sighting.calls.front().subprogram,
                           state_in_words(study, *sighting.after));
    default:
        return fmt::format("Your variables were set to {}.",
                           state_in_words(study, *sighting.after));
    }
}

}  // namespace

Evidence tell(Study& study, const Sighting& sighting, const std::string& what) {
    const Sighting shown = study.shortest(sighting);
    Evidence evidence{way_to(study, shown) + " " + what, shown.step.conversation};
    if (const auto& mishap = shown.step.mishap) {
        evidence.message += " " + mishap->evidence.message;
        evidence.source = mishap->evidence.source;
        evidence.report = mishap->evidence.report;
    }
    return evidence;
}

Finding slip(Evidence evidence, std::string slip) {
    Finding finding = Finding::no(std::move(evidence));
    finding.slips = {std::move(slip)};
    return finding;
}

Finding fault_of_its_own(Evidence evidence) {
    return slip(std::move(evidence), Finding::unforgivable);
}

Finding by_reading(Study& study, bool written, const std::string& absent) {
    const std::optional<Finding>& cause =
        study.obstacle() ? study.obstacle() : study.opening().mishap;
    if (!written && !(cause && cause->is_unsure())) {
        return fault_of_its_own({absent});
    }
    Finding finding =
        Finding::cannot_tell(cause ? cause->evidence
                                   : Evidence{"Your program could not be brought to show this.",
                                              study.opening().conversation});
    finding.evidence.message += " Your teacher will read this part of the code.";
    return finding;
}

std::string absence_of(const Job& job) {
    return "no " + job.name;
}

}  // namespace grader::check::game
