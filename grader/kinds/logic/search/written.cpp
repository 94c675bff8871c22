#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/logic/search/analysis.hpp"

namespace grader::check::logic {
namespace {

using languages::Datum;

Finding fact_of_kind(const Analysis& analysis, const Part& part, Datum plain, Datum vague,
                     const std::string& doubt, const std::string& absence) {
    const std::string key = fmt::format("fact {}", static_cast<int>(plain));
    for (const Datum kind : {plain, vague}) {
        for (const auto& [datum, place] : part.attempt->program->facts) {
            // A fact in one of the rubric's own files is not the student's.
            const Evidence evidence =
                evidence_at(analysis.answer, place, kind == plain ? "" : doubt);
            if (datum == kind && evidence.source) {
                return kind == plain ? Finding::yes(evidence)
                                     : Finding::cannot_tell(evidence).named(key);
            }
        }
    }
    return refuted({absence}).named(key);
}

/// Whether an example that names no entry point could still be of this part.
bool may_be_of(const Analysis& analysis, const Part& part, std::size_t index) {
    const Example& example = analysis.remarks.examples[index];
    const Strings& loaded = part.attempt->program->loaded;
    if (example.place.in_program && std::ranges::count(loaded, example.place.file) == 0) {
        return false;
    }
    const bool is_spoken_for = std::ranges::any_of(analysis.attempts, [&](const Attempt& attempt) {
        return std::ranges::any_of(attempt.found->examples, [&](std::size_t other) {
            const Example& known = analysis.remarks.examples[other];
            return other == index ||
                   (example.query.empty() && known.output == Example::Output::shown &&
                    known.place.file == example.place.file &&
                    known.place.line <= example.place.line &&
                    example.place.line - known.place.line <= 4);
        });
    });
    const std::string heading = analysis.search_heading({example.place.file, example.place.line});
    return !is_spoken_for && (heading.empty() || heading == part.search || example.query.empty());
}

/// Two programs may have an entry point of one name. Then the heading says which was run.
bool is_of_a_namesake(const Analysis& analysis, const Part& part, std::size_t index) {
    const Remark& place = analysis.remarks.examples[index].place;
    const auto other = analysis.parts.find(analysis.search_heading({place.file, place.line}));
    return other != analysis.parts.end() && other->second.attempt != nullptr &&
           other->second.attempt->program != part.attempt->program &&
           std::ranges::count(other->second.examples, index) > 0;
}

}  // namespace

Finding start_fact(const Analysis& analysis, const Part& part) {
    return fact_of_kind(analysis, part, Datum::start, Datum::perhaps_start,
                        "Your teacher will judge whether this gives the start state.",
                        fmt::format("No fact gives the start state, {}.",
                                    analysis.space.shown(analysis.puzzle.start)));
}

Finding other_facts(const Analysis& analysis, const Part& part) {
    return fact_of_kind(analysis, part, Datum::other, Datum::perhaps_other,
                        "Your teacher will judge whether this describes the state space.",
                        "Apart from the start state, no fact describes the state space.");
}

Finding explanation(const Analysis& analysis, const Part& part) {
    Strings headings = analysis.space.parts;
    for (const Named& search : analysis.space.searches) {
        std::ranges::copy(words_of_name(join(search.words, " ")), std::back_inserter(headings));
    }
    return analysis.remarks.explanation(part.attempt->program->loaded, headings);
}

Finding example(const Analysis& analysis, const Part& part) {
    const Remarks& remarks = analysis.remarks;
    const bool runs_on_loading = std::ranges::any_of(part.outer, [](const Reading* reading) {
        return reading->run->origin == GoalRun::Origin::directive;
    });
    std::vector<std::size_t> own;
    std::vector<std::size_t> doubtful;
    for (const std::size_t index : part.examples) {
        (is_of_a_namesake(analysis, part, index) ? doubtful : own).push_back(index);
    }
    for (std::size_t index = 0; index < remarks.examples.size(); ++index) {
        const Example& example = remarks.examples[index];
        if (example.loads && runs_on_loading) {
            own.push_back(index);
        } else if (!example.loads && example.output != Example::Output::none &&
                   (example.prompted || example.query.empty()) &&
                   may_be_of(analysis, part, index)) {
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
