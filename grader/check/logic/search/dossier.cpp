#include "grader/check/logic/search/dossier.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/check/logic/search/parts.hpp"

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
