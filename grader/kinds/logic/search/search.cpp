#include <algorithm>

#include "grader/check/setup.hpp"
#include "grader/kinds/logic/logic.hpp"
#include "grader/kinds/logic/search/analysis.hpp"

namespace grader::check::logic {
namespace {

struct Quality {
    std::string name;
    Finding (*judge)(const Analysis&, const Part&);
    bool needs_a_search = false;  ///< A path that is typed in never has it.
    bool needs_the_code = true;
};

const std::vector<Quality>& qualities() {
    static const std::vector<Quality> all{
        {"an attempt", [](const Analysis&, const Part& part) { return part.attempted; }},
        {"a start fact", start_fact},
        {"other facts", other_facts},
        {"sound moves", sound_moves, true},
        {"complete moves", complete_moves, true},
        {"a solution", a_solution, true},
        {"every solution", every_solution, true},
        {"cycle detection", cycle_detection, true},
        {"its strategy", strategy, true},
        {"steps shown", steps_shown},
        {"an explanation", explanation, false, false},
        {"an example", example, false, false},
    };
    return all;
}

/// The only moves are the steps of one solution, so there is nothing to search among.
bool moves_spell_out_a_solution(const Analysis& analysis, const Attempt& attempt) {
    return std::ranges::any_of(analysis.puzzle.solutions, [&](const std::vector<State>& solution) {
        std::set<Transition> steps;
        for (std::size_t index = 1; index < solution.size(); ++index) {
            steps.emplace(solution[index - 1], solution[index]);
        }
        return steps.size() < analysis.puzzle.legal.size() && steps == attempt.moves.offered;
    });
}

class SearchCheck : public LogicCheck {
public:
    SearchCheck(const StateSpace& space, std::string search, const Quality& quality, Setup setup)
        : space_(space), search_(std::move(search)), quality_(quality), setup_(std::move(setup)) {}

private:
    Finding judge_program(Answer& answer) const override {
        const auto& analysis = answer.shared<Analysis>(
            fingerprint_of(setup_), [&] { return Analysis(answer, space_, setup_); });
        const Part& part = analysis.parts.at(search_);
        if (part.attempt == nullptr) {
            return part.attempted.named("no " + search_);
        }
        if (quality_.needs_a_search && part.attempt->is_typed_in()) {
            return refuted(evidence_at_first(
                               answer, part.attempt->found->tops,
                               "The path is typed in: your program does not search for it."))
                .named("typed in");
        }
        Finding finding = quality_.judge(analysis, part);
        const std::vector<Place>& titles = part.attempt->program->titles;
        if (finding.is_no() && quality_.needs_the_code && !titles.empty()) {
            finding.evidence =
                evidence_at_first(answer, titles,
                                  finding.evidence.message +
                                      " The cause may be words that are not in a comment, "
                                      "which hide the clause under them.");
            return finding.in_doubt();
        }
        if (!quality_.needs_a_search || !finding.is_yes()) {
            return finding;
        }
        const bool unseen = part.attempt->found->cores.empty() && !part.attempt->expands() &&
                            part.attempt->shows_a_path();
        if (unseen || moves_spell_out_a_solution(analysis, *part.attempt)) {
            return Finding::cannot_tell(
                       {"Your teacher will judge whether the path is searched for, or typed in."})
                .named("typed in");
        }
        return finding;
    }

    const StateSpace& space_;
    std::string search_;
    const Quality& quality_;
    Setup setup_;
};

}  // namespace

CheckPointer read_search(yaml::Fields& fields, const Scope& scope) {
    const yaml::Value search = fields.required("search");
    Strings names;
    std::ranges::transform(qualities(), std::back_inserter(names), &Quality::name);
    const auto quality =
        std::ranges::find(qualities(), fields.required("has").one_of(names), &Quality::name);
    const auto* space = scope.context.part<StateSpace>();
    if (space == nullptr) {
        search.fault("`search` needs the top-level key `state_space`, which describes the puzzle");
        return nullptr;
    }
    Strings searches;
    std::ranges::transform(space->searches, std::back_inserter(searches), &Named::name);
    if (searches.empty()) {
        search.fault("list this search under `searches` in `state_space`");
        return nullptr;
    }
    return std::make_shared<SearchCheck>(*space, search.one_of(searches), *quality, scope.setup);
}

}  // namespace grader::check::logic
