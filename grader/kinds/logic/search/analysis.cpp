#include "grader/kinds/logic/search/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/text/word_lists.hpp"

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

Strings files_to_survey(const Answer& answer) {
    constexpr std::size_t most_programs = 8;
    Strings files = answer.language().queries()->program_files(answer.sources());
    std::erase_if(files, [&](const std::string& path) {
        return path != answer.sources().main_file && languages::looks_set_aside(path);
    });
    files.resize(std::min(files.size(), most_programs));
    std::ranges::sort(files);
    return files;
}

void gather_runs(const Analysis& analysis, Part& part) {
    for (const Attempt& attempt : analysis.attempts) {
        const bool is_taken = std::ranges::any_of(
            analysis.parts, [&](const auto& entry) { return entry.second.attempt == &attempt; });
        const std::string& claim = attempt.found->claim;
        const bool is_same = !is_taken && share_a_core(attempt, *part.attempt) &&
                             attempt.strategy == part.attempt->strategy &&
                             (claim.empty() || claim == part.attempt->found->claim);
        if (&attempt != part.attempt && !is_same) {
            continue;
        }
        std::ranges::copy(attempt.found->examples, std::back_inserter(part.examples));
        for (const Reading& reading : attempt.readings) {
            if (reading.run->origin != GoalRun::Origin::probe) {
                (reading.run->origin == GoalRun::Origin::inner ? part.inner : part.outer)
                    .push_back(&reading);
            }
        }
    }
    if (part.outer.empty()) {
        part.outer.swap(part.inner);
    }
}

Finding why_absent(const Analysis& analysis, const std::string& search) {
    const auto unsure = [&](std::string_view why) {
        return Finding::cannot_tell({fmt::format(
            "The grader could not find how to start your {} search{}. Your teacher will look "
            "at it.",
            search, why)});
    };
    for (const Session& program : analysis.programs) {
        if (program.stopped) {
            return unsure(", as your program could not be examined to the end");
        }
        const bool none_found = std::ranges::none_of(analysis.attempts, has_substance);
        if (program.has_unexplained_recursion ||
            (none_found && (program.has_recursion || !program.faulty.empty()))) {
            return unsure("");
        }
        for (const Place& place : program.faulty) {
            if (analysis.search_heading(place) == search) {
                return unsure(", which has a clause that " + analysis.answer.language().title() +
                              " cannot read");
            }
        }
    }
    for (const Attempt& attempt : analysis.attempts) {
        const FoundSearch& found = *attempt.found;
        if (found.claim == search && (found.calls_undefined || found.compares)) {
            return unsure(", which seems unfinished");
        }
    }
    Strings searched =
        analysis.answer.language().queries()->program_files(analysis.answer.sources());
    // Old versions need not be searched.
    std::erase_if(searched, [&](const std::string& path) {
        return !languages::looks_set_aside(path) &&
               std::ranges::count(analysis.programs, path, &Session::file) == 0;
    });
    return Finding::no(analysis.answer.searched(searched),
                       {fmt::format("No {} search was found in your answer.", search)});
}

}  // namespace

Analysis::Analysis(Answer& subject, const StateSpace& described, const Setup& setup)
    : answer(subject),
      space(described),
      puzzle(space.puzzle(subject)),
      words(space),
      remarks(subject, [&](const std::string& line) { return is_path_line(space, puzzle, line); }) {
    for (const std::string& file : files_to_survey(subject)) {
        programs.push_back(run_session(
            subject, file, Queries::Survey{space, puzzle.goal, remarks.examples}, setup));
        const std::vector<Strings>& own = programs.back().spellings;
        words.spellings.insert(words.spellings.end(), own.begin(), own.end());
    }
    for (const Session& program : programs) {
        for (const FoundSearch& found : program.searches) {
            attempts.emplace_back(words, space.any_order, puzzle, program, found);
        }
    }
    match_parts(*this);
    for (auto& [search, part] : parts) {
        if (part.attempt == nullptr) {
            part.attempted = why_absent(*this, search);
        } else {
            gather_runs(*this, part);
        }
    }
}

std::string Analysis::search_named_in(std::string_view text) const {
    const Strings written = words_of_name(text);
    Strings named;
    for (const Named& search : space.searches) {
        if (std::ranges::any_of(search.words, [&](const std::string& phrase) {
                return holds_phrase(written, words_of_name(phrase));
            })) {
            named.push_back(search.name);
        }
    }
    return named.size() == 1 ? named.front() : "";
}

std::string Analysis::search_heading(const Place& place) const {
    static const RE2 denial(text::with_word_lists(R"((?i)\b{denies_heading}\b|n't\b)"));
    constexpr int furthest = 25;
    std::string search;
    int previous = -1;
    for (const Remark& remark : remarks.lines) {
        if (remark.file != place.file || remark.line > place.line ||
            remark.line < place.line - furthest) {
            continue;
        }
        // A comment that names both searches is the heading of neither.
        const bool continues = previous == remark.line - 1;
        const std::string named =
            partial_match(remark.text, denial) ? "" : search_named_in(remark.text);
        if (!named.empty()) {
            search = continues && named != search ? "" : named;
        }
        previous = continues || !named.empty() ? remark.line : -1;
    }
    return search;
}

}  // namespace grader::check::logic
