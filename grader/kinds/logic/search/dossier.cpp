#include "grader/kinds/logic/search/dossier.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/kinds/logic/search/parts.hpp"

namespace grader::check::logic {
namespace {

bool holds_phrase(const Strings& words, const Strings& phrase) {
    const std::string joined = join(phrase, "");
    return (!phrase.empty() &&
            std::search(words.begin(), words.end(), phrase.begin(), phrase.end()) != words.end()) ||
           (joined.size() >= 3 && std::ranges::any_of(words, [&](const std::string& word) {
                return word.starts_with(joined) || word.ends_with(joined);
            }));
}

void gather_runs(const Dossier& dossier, Part& part) {
    for (const Study& study : dossier.studies) {
        const bool is_taken = std::ranges::any_of(
            dossier.parts, [&](const auto& entry) { return entry.second.study == &study; });
        const std::string& claim = study.attempt->claim;
        const bool is_same = !is_taken && share_a_core(study, *part.study) &&
                             study.strategy == part.study->strategy &&
                             (claim.empty() || claim == part.study->attempt->claim);
        if (&study != part.study && !is_same) {
            continue;
        }
        std::ranges::copy(study.attempt->examples, std::back_inserter(part.examples));
        for (const Outcome& outcome : study.outcomes) {
            if (outcome.run->origin != "probe") {
                (outcome.run->origin == "inner" ? part.inner : part.outer).push_back(&outcome);
            }
        }
    }
    if (part.outer.empty()) {
        part.outer.swap(part.inner);
    }
}

Finding why_absent(const Dossier& dossier, const std::string& search) {
    const auto unsure = [&](std::string_view why) {
        return Finding::cannot_tell({fmt::format(
            "The grader could not find how to start your {} search{}. Your teacher will look "
            "at it.",
            search, why)});
    };
    for (const Program& program : dossier.survey.programs) {
        if (program.session.stopped) {
            return unsure(", as your program could not be examined to the end");
        }
        const bool none_found = std::ranges::none_of(dossier.studies, has_substance);
        if (none_found && (program.has_recursion || !program.session.faulty.empty())) {
            return unsure("");
        }
        for (const Place& place : program.session.faulty) {
            if (dossier.search_heading(place) == search) {
                return unsure(", which has a clause that Prolog cannot read");
            }
        }
    }
    for (const Study& study : dossier.studies) {
        const Attempt& attempt = *study.attempt;
        if (attempt.claim == search && (!attempt.undefined.empty() || attempt.compares)) {
            return unsure(", which seems unfinished");
        }
    }
    return Finding::no({fmt::format("No {} search was found in your answer.", search)});
}

}  // namespace

Dossier::Dossier(Answer& subject, const StateSpace& described, const Setup& setup)
    : answer(subject),
      space(described),
      puzzle(space.puzzle(subject)),
      survey(survey_of(subject, space, setup)) {
    for (const Attempt& attempt : survey.attempts) {
        studies.emplace_back(space, puzzle, attempt);
    }
    match_parts(*this);
    for (auto& [search, part] : parts) {
        if (part.study == nullptr) {
            part.attempted = why_absent(*this, search);
        } else {
            gather_runs(*this, part);
        }
    }
}

std::string Dossier::search_named_in(std::string_view text) const {
    const Strings words = words_in(text);
    Strings named;
    for (const Named& search : space.searches) {
        if (std::ranges::any_of(search.words, [&](const std::string& phrase) {
                return holds_phrase(words, words_in(phrase));
            })) {
            named.push_back(search.name);
        }
    }
    return named.size() == 1 ? named.front() : "";
}

std::string Dossier::search_heading(const Place& place) const {
    static const RE2 denial(R"((?i)\b(?:not|no|todo|unlike|unfinished|ran out)\b|n't\b)");
    constexpr int furthest = 25;
    std::string search;
    int previous = -1;
    for (const Remark& remark : survey.remarks.lines) {
        if (remark.file != place.file || remark.line > place.line ||
            remark.line < place.line - furthest) {
            continue;
        }
        // A comment that names both searches is the heading of neither.
        const bool continues = previous == remark.line - 1;
        const std::string named =
            RE2::PartialMatch(remark.text, denial) ? "" : search_named_in(remark.text);
        if (!named.empty()) {
            search = continues && named != search ? "" : named;
        }
        previous = continues || !named.empty() ? remark.line : -1;
    }
    return search;
}

}  // namespace grader::check::logic
