#include "grader/kinds/logic/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/mishap.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/prolog/harness.hpp"
#include "grader/languages/prolog/prolog.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t faults_noted = 3;

std::string left_out(const Place& place) {
    return std::string(trim(fmt::format("The clause at line {} of `{}` was left out: {}. {}",
                                        place.line, place.file, shorten(place.error, 200),
                                        languages::prolog_advice(place.error))));
}

}  // namespace

std::optional<Finding> not_prolog(Answer& answer) {
    if (&answer.language() != &languages::prolog()) {
        return Finding::no({fmt::format("Your answer is written in {}, but this needs Prolog.",
                                        answer.language().title())});
    }
    return answer.obstacle();
}

Session run_session(Answer& answer, const std::string& file, const std::string& goal,
                    const Strings& job, const Setup& setup) {
    languages::Sources sources = answer.sources();
    sources.main_file = file;
    sandbox::Run run =
        answer.run_of(languages::prolog_harness(answer.sandbox(), sources, goal, job), setup);
    run.input = "";
    // Inferences are the limit that counts. These only stop what that limit cannot see.
    run.limits.cpu_seconds += 8;
    run.limits.memory += 256 * sandbox::megabyte;
    run.limits.output += 8 * sandbox::megabyte;
    const sandbox::Turn turn = answer.sandbox().start(run);

    Session session{languages::prolog_records(turn.channel)};
    for (const Strings& record : session.records) {
        if (field(record, 0) == "loaded") {
            session.loaded.push_back(field(record, 1));
        } else if (field(record, 0) == "faulty") {
            session.faulty.push_back(place_field(record, 1));
            if (session.faulty.size() <= faults_noted) {
                answer.note(left_out(session.faulty.back()));
            }
        }
    }
    if (session.records.empty() || field(session.records.back(), 0) != "done") {
        session.stopped = describe_ending(turn, run.limits);
        if (!session.stopped && session.records.empty()) {
            throw GraderFault("swipl failed by itself; run `grader doctor`. " +
                              shorten(trim(turn.errors), 600));
        }
        if (!session.stopped) {
            session.stopped = Finding::cannot_tell(
                {.message = "Prolog ended before your program had been examined.",
                 .report = shorten(trim(turn.errors), 600)});
        }
    }
    return session;
}

const std::string& field(const Strings& record, std::size_t index) {
    static const std::string none;
    return index < record.size() ? record[index] : none;
}

int number_field(const Strings& record, std::size_t index) {
    return static_cast<int>(std::clamp(parse_number(field(record, index)).value_or(0), 0.0, 1e9));
}

Place place_field(const Strings& record, std::size_t index) {
    return {field(record, index), number_field(record, index + 1), field(record, index + 2)};
}

Evidence evidence_at(const Answer& answer, const Place& place, std::string message) {
    Evidence evidence{std::move(message)};
    evidence.source = languages::source_line(answer.sources(), place.file, place.line);
    if (!place.error.empty()) {
        evidence.message += " " + left_out(place);
    }
    return evidence;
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
