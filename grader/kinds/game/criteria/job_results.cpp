#include "grader/kinds/game/criteria/job_results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/telling.hpp"
#include "grader/kinds/game/criteria/views.hpp"

namespace grader::check::game {
namespace {

struct Returned {
    const Sighting* view = nullptr;
    std::optional<std::string> result;
    bool announced = false;
    bool wanted = false;

    bool is_nothing() const { return !result || result == "n"; }
    bool is_truth() const { return is_true(result) || result == "b0" || result == "i0"; }

    /// The kind of slip, given its names for no result and for the wrong truth value.
    std::string slip_kind(const char* if_nothing, const char* if_truth) const {
        if (is_nothing()) {
            return if_nothing;
        }
        return is_truth() ? if_truth : "not a truth value";
    }
};

/// One subprogram may do two jobs, and return true for either.
bool belongs_to_another(const Study& study, const Job& job, const State& state) {
    return std::ranges::any_of(study.rules().jobs, [&](const Job& other) {
        return &other != &job && other.when && (*other.when)(state) &&
               study.anatomy().subprogram_for(other) == study.anatomy().subprogram_for(job);
    });
}

std::vector<Returned> results_of(Study& study, const Job& job) {
    const syntax::Subprogram& subprogram = *study.anatomy().subprogram_for(job);
    std::vector<Returned> all;
    for (const Move& arrival : study.table().arrivals) {
        const Sighting* view = view_of(study, &job, arrival.to);
        if (view == nullptr || view->call_after(subprogram.name) == nullptr ||
            belongs_to_another(study, job, arrival.to)) {
            continue;
        }
        const auto result = result_of(study, *view, job);
        if (result || !view->step.mishap) {
            all.push_back({view, result, announces(study, *view, job) == text::Likeness::yes,
                           (*job.when)(arrival.to)});
        }
    }
    return all;
}

bool has_both_returns(const syntax::Subprogram& subprogram) {
    std::set<std::string> values;
    for (const syntax::Node& statement : subprogram.body.find({"return_statement"})) {
        values.insert(lower(syntax::unbracketed(statement.child(0)).text()));
    }
    return values.contains("true") && values.contains("false");
}

}  // namespace

Finding returns_its_result(Study& study, const Job& job) {
    const syntax::Subprogram& subprogram = *study.anatomy().subprogram_for(job);
    const std::vector<Returned> all = results_of(study, job);
    const auto wrong = [&](const Returned& one, const char* should, const std::string& kind) {
        Evidence evidence =
            tell(study, *one.view,
                 fmt::format("`{}` should then return {}, but it returns {}.", subprogram.name,
                             should, spelled_value(one.result.value_or("n"))));
        evidence.source = study.anatomy().line(subprogram.name_node.line());
        return slip(std::move(evidence), kind);
    };
    const bool no_results = std::ranges::all_of(all, &Returned::is_nothing);
    const bool ever_true =
        std::ranges::any_of(all, [](const Returned& one) { return is_true(one.result); });
    const bool ever_false = std::ranges::any_of(
        all, [](const Returned& one) { return one.is_truth() && !is_true(one.result); });
    const bool ever_announced = std::ranges::any_of(all, &Returned::announced);
    const bool own_condition = std::ranges::any_of(
        all, [](const Returned& one) { return one.wanted && is_true(one.result); });
    for (const Returned& one : all) {
        const bool should_be_true =
            ever_announced ? one.announced && (one.wanted || is_true(one.result) || ever_false)
                           : one.wanted && !own_condition;
        if (should_be_true && !is_true(one.result) &&
            (ever_announced || ever_true || !one.is_truth())) {
            return wrong(one, "true", one.slip_kind("no result", "false for true"));
        }
    }
    for (const Returned& one : all) {
        const bool rightly_true =
            one.announced || one.wanted || (!ever_announced && own_condition && ever_false);
        if (!one.is_truth() || (is_true(one.result) && !rightly_true)) {
            return wrong(one, one.announced || one.wanted ? "true" : "false",
                         one.slip_kind(no_results ? "no result" : "no false", "true for false"));
        }
    }
    if ((ever_true && ever_false) || has_both_returns(subprogram)) {
        return Finding::yes({.source = study.anatomy().line(subprogram.name_node.line())});
    }
    return by_reading(
        study, !subprogram.body.find({"return_statement", "arrow_expression_clause"}).empty(),
        fmt::format("`{}` should return true or false, but it returns nothing.", subprogram.name));
}

Finding signals_its_result(Study& study, const Job& job) {
    const Sighting* example = nullptr;
    bool stops = false;
    bool goes_on = false;
    for (const Move& arrival : study.table().arrivals) {
        if (const Sighting* turn = turn_in(study, arrival.to)) {
            const bool wanted = (*job.when)(arrival.to);
            example = wanted && example == nullptr ? turn : example;
            stops = stops || (wanted && turn->step.ending == Ending::stops);
            goes_on = goes_on || (!wanted && (turn->step.ending == Ending::asks ||
                                              turn->step.ending == Ending::runs_on));
        }
    }
    const auto own = example != nullptr && example->after && !(stops && goes_on)
                         ? own_words(study, job, *example->after)
                         : std::nullopt;
    if ((stops && goes_on) || signals_beside_message(study, job, own.value_or(""))) {
        return Finding::yes();
    }
    const std::string what =
        "The main program should then set a flag, break out of the loop, or exit.";
    return slip(example != nullptr ? tell(study, *example, what) : Evidence{what}, "no result");
}

}  // namespace grader::check::game
