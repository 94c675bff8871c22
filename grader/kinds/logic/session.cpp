#include "grader/kinds/logic/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/mishap.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/registry.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t faults_noted = 3;

std::string left_out(const Place& place) {
    return fmt::format("The clause at line {} of `{}` was left out: {}", place.line, place.file,
                       place.error);
}

}  // namespace

Finding LogicCheck::judge(Answer& answer) const {
    if (answer.language().queries() == nullptr) {
        Strings titles;
        for (const languages::Language* language : languages::all_languages()) {
            if (language->queries() != nullptr) {
                titles.push_back(language->title());
            }
        }
        return Finding::no(Proof::build(),
                           {fmt::format("Your answer is written in {}, but this needs {}.",
                                        answer.language().title(), in_words(titles, "or"))})
            .named("language");
    }
    const auto obstacle = answer.obstacle();
    return obstacle ? *obstacle : judge_program(answer);
}

Session run_session(Answer& answer, const std::string& file, const Queries::Request& request,
                    const Setup& setup) {
    const Queries& queries = *answer.language().queries();
    languages::Sources sources = answer.sources();
    sources.main_file = file;
    sandbox::Run run =
        answer.run_of(queries.examiner(answer.sandbox(), sources, setup.files, request), setup);
    run.input = "";
    // The examination's own needs come on top of the criterion's limits.
    run.limits.cpu_seconds += 8;
    run.limits.memory += 256 * sandbox::megabyte;
    run.limits.output += 8 * sandbox::megabyte;
    const sandbox::Turn turn = answer.sandbox().start(run);

    Session session{queries.read_report(turn.channel, request), file};
    for (std::size_t index = 0; index < std::min(session.faulty.size(), faults_noted); ++index) {
        answer.note(left_out(session.faulty[index]));
    }
    if (!session.finished) {
        const std::string title = answer.language().title();
        const std::string errors = shorten(trim(turn.errors), 600);
        session.stopped = describe_ending(turn, run.limits);
        if (!session.stopped && session.loaded.empty()) {
            throw GraderFault(title + " failed by itself; run `grader doctor`. " + errors);
        }
        session.stopped = session.stopped.value_or(
            Finding::cannot_tell(
                {.message = title + " ended before your program had been examined.",
                 .report = errors})
                .named("ended"));
    }
    return session;
}

Evidence evidence_at(const Answer& answer, const Place& place, std::string message) {
    Evidence evidence{std::move(message)};
    evidence.source = languages::source_line(answer.sources(), place.file, place.line);
    if (!place.error.empty()) {
        evidence.message += " " + left_out(place);
    }
    return evidence;
}

Evidence evidence_at_first(const Answer& answer, const std::vector<Place>& places,
                           std::string message) {
    return evidence_at(answer, places.empty() ? Place{} : places.front(), std::move(message));
}

long read_inferences(yaml::Fields& fields) {
    const yaml::Value value = fields.optional("inferences");
    const long inferences = value.whole_number(500'000);
    if (inferences < 1000 || inferences > 20'000'000) {
        value.fault("`inferences` must be from 1000 to 20000000");
    }
    return inferences;
}

}  // namespace grader::check::logic
