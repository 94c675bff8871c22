#include "grader/marking/repair/part_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/check/code/files.hpp"
#include "grader/kinds/call/judge.hpp"
#include "grader/program/repair/steps.hpp"

namespace grader::marking {
namespace {

// The whole rule. docs/rubric/part-marks.md says how these were chosen.
constexpr double for_steps = 0.65;
constexpr double most_for_a_step = 0.1;
constexpr double for_tests = 0.2;
constexpr double cost_of_a_fix = 0.1;
constexpr double cost_of_passing_none = 0.05;
constexpr double least_when_repaired = 0.2;

std::string percent(double share) {
    return format_number(std::round(100 * share)) + "%";
}

double ratio(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// To a whole percentage, so that the sum can be checked by hand.
double rounded(double share) {
    return std::round(100 * share) / 100;
}

/// A reference of one line has so few steps that each would count for too much.
double for_all_steps(const Standing& standing) {
    return std::min(for_steps, most_for_a_step * static_cast<double>(standing.steps));
}

PartMark share_when_repaired(const Standing& standing) {
    const double fixes = cost_of_a_fix * static_cast<double>(standing.fixes + standing.lines_lent);
    const std::size_t lacking = standing.steps - standing.steps_present;
    const double steps = rounded(for_all_steps(standing) * ratio(lacking, standing.steps));
    const std::optional<Tally>& tally = standing.tally;
    const bool passes_none =
        tally && tally->passed <= tally->by_chance && tally->by_chance < tally->tests;
    const double left = 1 - fixes - steps - (passes_none ? cost_of_passing_none : 0);
    const double share = std::max(left, least_when_repaired);
    std::string working = fmt::format(
        "{} would make {} right, which costs {}.",
        standing.fixes == 1 ? "One small fix" : fmt::format("{} small fixes", standing.fixes),
        standing.subject, percent(fixes));
    if (standing.lines_lent > 0) {
        working += " A step that has to be written for you counts as two fixes.";
    }
    if (passes_none) {
        working += fmt::format(" As it stands, it passes {}, which costs {}.",
                               tally->passed == 0 ? "no test" : "no more tests than a guess would",
                               percent(cost_of_passing_none));
    }
    if (lacking > 0) {
        working +=
            fmt::format(" It lacks {} of the {} of a model answer, which costs {}.", lacking,
                        counted(static_cast<double>(standing.steps), "step"), percent(steps));
    }
    const bool is_least = left < least_when_repaired - 1e-9;
    return {share,
            fmt::format("{} {} {}.", working, is_least ? "A near miss always keeps" : "That leaves",
                        percent(share))};
}

repair::Steps steps_of(check::Answer& answer, const Strings& functions) {
    repair::Steps steps;
    for (const check::SourceFile& file : check::source_files(answer)) {
        steps.merge(repair::steps_in(file.outline, functions));
    }
    return steps;
}

/// Code that works once it is repaired has shown that its own steps will do in place of others.
std::size_t steps_present(const repair::Steps& own, const repair::Steps& right, bool is_repaired) {
    const auto shared = std::ranges::count_if(right, [&](const std::string& step) {
        return own.contains(step) || (is_repaired && repair::is_arithmetic(step));
    });
    const auto others = std::ranges::count_if(own, [&](const std::string& step) {
        return is_repaired && !right.contains(step) && !repair::is_arithmetic(step);
    });
    return std::min(static_cast<std::size_t>(shared + others), right.size());
}

/// The functions that a criterion calls share its marks equally.
double weight_in(const rubric::Criterion& criterion) {
    std::set<check::Signature> functions;
    for (const auto& table : criterion.tables) {
        std::ranges::copy(table->functions(), std::inserter(functions, functions.end()));
    }
    return 1.0 / static_cast<double>(std::max<std::size_t>(functions.size(), 1));
}

}  // namespace

Standing standing_of(Bench& bench, Goal& goal, std::size_t fixes) {
    Standing standing{goal.functions.empty() ? "your program" : "`" + goal.functions.back() + "`",
                      goal.criteria, fixes, goal.tally()};
    if (!standing.tally) {
        return standing;
    }
    const repair::Steps own = steps_of(bench.answer, goal.functions);
    for (check::Answer& model : bench.models()) {
        const repair::Steps right = steps_of(model, goal.functions);
        const std::size_t present = steps_present(own, right, fixes > 0);
        if (standing.steps == 0 ||
            ratio(present, right.size()) > ratio(standing.steps_present, standing.steps)) {
            standing.steps_present = present;
            standing.steps = right.size();
        }
    }
    return standing;
}

PartMark share_for(const Standing& standing) {
    if (standing.fixes > 0) {
        return share_when_repaired(standing);
    }
    const std::string none = fmt::format("No small fix was found for {}", standing.subject);
    if (!standing.tally) {
        return {0, none + "."};
    }
    const Tally& tally = *standing.tally;
    if (tally.is_idle) {
        return {0, none + ", and it does not yet work out its answers."};
    }
    const double tests =
        rounded(for_tests * ratio(tally.passed - std::min(tally.passed, tally.by_chance),
                                  tally.tests - tally.by_chance));
    const double steps =
        rounded(for_all_steps(standing) * ratio(standing.steps_present, standing.steps));
    std::string working = fmt::format(
        "{}. It passes {} of {}{}, which earns {} out of {}.", none, tally.passed,
        counted(static_cast<double>(tally.tests), "test"),
        tally.by_chance > 0 ? fmt::format(" (a guess would pass {})", tally.by_chance) : "",
        percent(tests), percent(for_tests));
    if (standing.steps > 0) {
        working += fmt::format(
            " It has {} of the {} of a model answer, which earns {} out of {}. That makes {}.",
            standing.steps_present, counted(static_cast<double>(standing.steps), "step"),
            percent(steps), percent(for_all_steps(standing)), percent(tests + steps));
    }
    return {tests + steps, working};
}

PartMark part_mark(const rubric::Rubric& rubric, const Findings& findings, std::size_t criterion,
                   const std::vector<Standing>& standings) {
    const double weight = weight_in(rubric.criteria[criterion]);
    double lost = 0;
    Strings workings;
    for (const Standing& standing : standings) {
        if (std::ranges::count(standing.criteria, criterion) == 0) {
            continue;
        }
        // However its tests are divided into criteria, the code should lose the same in all.
        double worth = 0;
        double at_stake = 0;
        for (const std::size_t place : standing.criteria) {
            const double marks =
                rubric.criteria[place].about.marks * weight_in(rubric.criteria[place]);
            worth += marks;
            at_stake += findings[place].is_no() ? marks : 0;
        }
        PartMark whole = share_for(standing);
        const double most = standing.fixes > 0 ? 1 - least_when_repaired : 1;
        const double own = at_stake > 0 ? std::min((1 - whole.share) * worth / at_stake, most) : 0;
        if (worth > at_stake && whole.share > 0) {
            whole.working += fmt::format(
                " That share is of all {} that test it. The loss falls on those that failed, so "
                "this one keeps {}.",
                counted(worth, "mark"), percent(1 - own));
        }
        lost += weight * own;
        workings.push_back(whole.working);
    }
    if (weight < 1 && !workings.empty()) {
        workings.emplace_back("The functions count equally.");
    }
    return {workings.empty() ? 0 : std::max(0.0, 1 - lost), join(workings, " ")};
}

}  // namespace grader::marking
