#include "grader/kinds/logic/search/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/logic/search/steps.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::check::logic {
namespace {

using languages::prolog_atom;
using languages::prolog_atoms;

constexpr std::size_t most_programs = 8;

/// Only what the sheet tells students too: never which moves are legal.
Strings vocabulary_of(const StateSpace& space, const State& goal) {
    Strings job{"parts(" + prolog_atoms(space.parts) + ")",
                "values(" + prolog_atoms(space.spellings.front()) + ")",
                "start(" + prolog_atoms(space.values_of(space.start)) + ")",
                "goal(" + prolog_atoms(space.values_of(goal)) + ")",
                fmt::format("inferences({})", space.inferences)};
    for (const Strings& spelling : space.spellings) {
        job.push_back("spelling(" + prolog_atoms(spelling) + ")");
    }
    if (!space.relation.empty()) {
        job.push_back("relation(" + space.relation + ")");
    }
    for (const Named& action : space.actions) {
        for (const std::string& word : action.words) {
            job.push_back("action(" + prolog_atom(word) + ")");
        }
    }
    for (const Named& search : space.searches) {
        Strings phrases;
        for (const std::string& phrase : search.words) {
            phrases.push_back(prolog_atoms(words_in(phrase)));
        }
        job.push_back(fmt::format("search({},[{}])", prolog_atom(search.name), join(phrases, ",")));
    }
    return job;
}

void read_into_run(const Strings& record, Run& run) {
    const std::string& kind = field(record, 0);
    if (kind == "ending") {
        run.ending = field(record, 1);
        run.error = field(record, 2);
    } else if (kind == "counts") {
        run.answers = number_field(record, 1);
        run.expansions = number_field(record, 2);
        run.results = number_field(record, 3);
    } else if (kind == "printed") {
        run.printed = field(record, 1);
    } else if (kind == "path" && record.size() > 2) {
        run.paths.emplace(record[1], Strings(record.begin() + 2, record.end()));
    } else if (kind == "step") {
        run.steps.push_back(field(record, 1));
    }
}

void read_into_moves(const Strings& record, const StateSpace& space, Moves& moves) {
    const std::string& kind = field(record, 0);
    const auto state = [&](std::size_t index) {
        State read = space.state_from(field(record, index));
        read.resize(space.parts.size(), '?');
        return read;
    };
    if (kind == "relation") {
        moves.relations.push_back(field(record, 1) + "/" + field(record, 2));
    } else if (kind == "accepts") {
        moves.accepted.insert(state(1));
    } else if (kind == "offers") {
        moves.offered.emplace(state(1), state(2));
    } else if (kind == "takes") {
        moves.taken.emplace(state(1), state(2));
    } else if (kind == "refuses") {
        moves.refused.emplace(state(1), state(2));
    }
}

void read_into_attempt(const Strings& record, Attempt& attempt) {
    const std::string& kind = field(record, 0);
    if (kind == "core") {
        attempt.cores.push_back(place_field(record, 1));
    } else if (kind == "top") {
        attempt.tops.push_back(place_field(record, 1));
    } else if (kind == "broken") {
        attempt.broken.push_back(place_field(record, 1));
        attempt.core_is_broken = attempt.core_is_broken || field(record, 4) == "core";
    } else if (kind == "undefined") {
        attempt.undefined.push_back(field(record, 1));
    } else if (kind == "example") {
        attempt.examples.push_back(static_cast<std::size_t>(number_field(record, 1)));
    } else if (kind == "run") {
        attempt.runs.push_back({field(record, 1), field(record, 2), field(record, 3) == "yes"});
    } else if (kind == "tree" || kind == "order") {
        (kind == "tree" ? attempt.tree : attempt.order).assign(record.begin() + 1, record.end());
    } else if (kind == "cycles") {
        attempt.cycles = field(record, 1);
    } else if (!attempt.runs.empty()) {
        read_into_run(record, attempt.runs.back());
    }
    attempt.moves_print = attempt.moves_print || kind == "chatter";
    attempt.holds_route = attempt.holds_route || kind == "route";
    attempt.compares = attempt.compares || kind == "compares";
}

void read_program(const StateSpace& space, Survey& survey) {
    Program& program = survey.programs.back();
    std::vector<Attempt> attempts;
    for (const Strings& record : program.session.records) {
        const std::string& kind = field(record, 0);
        if (kind == "fact") {
            program.facts.emplace(field(record, 1), place_field(record, 2));
        } else if (kind == "recursion") {
            program.has_recursion = true;
        } else if (kind == "attempt") {
            attempts.push_back({survey.programs.size() - 1, field(record, 1)});
        } else if (!attempts.empty()) {
            read_into_attempt(record, attempts.back());
            read_into_moves(record, space, attempts.back().moves);
        }
    }
    if (program.session.stopped && !attempts.empty()) {
        attempts.pop_back();
    }
    for (Attempt& attempt : attempts) {
        std::erase_if(attempt.examples,
                      [&](std::size_t index) { return index >= survey.remarks.examples.size(); });
        survey.attempts.push_back(std::move(attempt));
    }
}

Strings files_to_survey(const languages::Sources& sources) {
    Strings files = languages::prolog_files(sources);
    std::erase_if(files, [&](const std::string& path) {
        return path != sources.main_file && languages::looks_set_aside(path);
    });
    files.resize(std::min(files.size(), most_programs));
    std::ranges::sort(files);
    return files;
}

}  // namespace

Survey survey_of(Answer& answer, const StateSpace& space, const Setup& setup) {
    const Puzzle& puzzle = space.puzzle(answer);
    Survey survey{Remarks(answer.sources(), [&](const std::string& line) {
        return reads_as_step(space, puzzle, line);
    })};
    for (const std::string& file : files_to_survey(answer.sources())) {
        Strings job = vocabulary_of(space, puzzle.goal);
        for (std::size_t index = 0; index < survey.remarks.examples.size(); ++index) {
            const Example& example = survey.remarks.examples[index];
            job.push_back(
                fmt::format("example({},{},{})", index, prolog_atom(example.query),
                            example.place.in_program ? prolog_atom(example.place.file) : "_"));
        }
        survey.programs.push_back(
            {file, run_session(answer, file, "grader_survey:survey", job, setup)});
        read_program(space, survey);
    }
    return survey;
}

}  // namespace grader::check::logic
