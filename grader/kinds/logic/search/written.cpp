#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/logic/search/verdicts.hpp"

namespace grader::check::logic {
namespace {

const Program& program_behind(const Dossier& dossier, const Part& part) {
    return dossier.survey.programs[part.study->attempt->program];
}

Finding fact_of_kind(const Dossier& dossier, const Part& part, const std::string& kind,
                     const std::string& doubt, const std::string& absence) {
    const auto& facts = program_behind(dossier, part).facts;
    if (facts.contains(kind)) {
        return Finding::yes(evidence_at(dossier.answer, facts.lower_bound(kind)->second, ""));
    }
    if (const std::string vague = "perhaps_" + kind; facts.contains(vague)) {
        return Finding::cannot_tell(
            evidence_at(dossier.answer, facts.lower_bound(vague)->second, doubt));
    }
    return Finding::no({absence});
}

/// Whether an example that names no entry point could still be of this part.
bool may_be_of(const Dossier& dossier, const Part& part, std::size_t index) {
    const Example& example = dossier.survey.remarks.examples[index];
    const Strings& loaded = program_behind(dossier, part).session.loaded;
    if (example.place.in_program && std::ranges::count(loaded, example.place.file) == 0) {
        return false;
    }
    const bool is_spoken_for =
        std::ranges::any_of(dossier.survey.attempts, [&](const Attempt& attempt) {
            return std::ranges::any_of(attempt.examples, [&](std::size_t other) {
                const Example& known = dossier.survey.remarks.examples[other];
                return other == index ||
                       (example.query.empty() && known.output == Example::Output::shown &&
                        known.place.file == example.place.file &&
                        known.place.line <= example.place.line &&
                        example.place.line - known.place.line <= 4);
            });
        });
    const std::string heading = dossier.search_heading({example.place.file, example.place.line});
    return !is_spoken_for && (heading.empty() || heading == part.search || example.query.empty());
}

/// Two programs may have an entry point of one name. Then the heading says which was run.
bool is_of_a_namesake(const Dossier& dossier, const Part& part, std::size_t index) {
    const Remark& place = dossier.survey.remarks.examples[index].place;
    const auto other = dossier.parts.find(dossier.search_heading({place.file, place.line}));
    return other != dossier.parts.end() && other->second.study != nullptr &&
           other->second.study->attempt->program != part.study->attempt->program &&
           std::ranges::count(other->second.examples, index) > 0;
}

}  // namespace

Finding start_fact(const Dossier& dossier, const Part& part) {
    return fact_of_kind(dossier, part, "start",
                        "Your teacher will judge whether this gives the start state.",
                        fmt::format("No fact gives the start state, {}.",
                                    dossier.space.shown(dossier.puzzle.start)));
}

Finding other_facts(const Dossier& dossier, const Part& part) {
    return fact_of_kind(dossier, part, "data",
                        "Your teacher will judge whether this describes the state space.",
                        "Apart from the start state, no fact describes the state space.");
}

Finding explanation(const Dossier& dossier, const Part& part) {
    Strings headings = dossier.space.parts;
    for (const Named& search : dossier.space.searches) {
        std::ranges::copy(words_in(join(search.words, " ")), std::back_inserter(headings));
    }
    return dossier.survey.remarks.explanation(program_behind(dossier, part).session.loaded,
                                              headings);
}

Finding example(const Dossier& dossier, const Part& part) {
    const Remarks& remarks = dossier.survey.remarks;
    const bool runs_on_loading = std::ranges::any_of(
        part.outer, [](const Outcome* outcome) { return outcome->run->origin == "directive"; });
    std::vector<std::size_t> own;
    std::vector<std::size_t> doubtful;
    for (const std::size_t index : part.examples) {
        (is_of_a_namesake(dossier, part, index) ? doubtful : own).push_back(index);
    }
    for (std::size_t index = 0; index < remarks.examples.size(); ++index) {
        const Example& example = remarks.examples[index];
        if (example.loads && runs_on_loading) {
            own.push_back(index);
        } else if (!example.loads && example.output != Example::Output::none &&
                   (example.prompted || example.query.empty()) && may_be_of(dossier, part, index)) {
            doubtful.push_back(index);
        }
    }
    const std::string of_what = "your " + part.search + " search";
    Finding finding = remarks.example(own, of_what);
    if (finding.is_no() && !doubtful.empty() && !remarks.example(doubtful, of_what).is_no()) {
        finding = Finding::cannot_tell(remarks.example(doubtful, of_what).evidence);
        finding.evidence.message =
            "Your teacher will judge whether this is an example of " + of_what + ".";
    }
    return finding;
}

}  // namespace grader::check::logic
