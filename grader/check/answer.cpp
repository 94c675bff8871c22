#include "grader/check/answer.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/check/mishap.hpp"
#include "grader/languages/detect.hpp"

namespace grader::check {

Answer::Answer(const Context& context, sandbox::Sandbox& sandbox,
               const languages::Language& language, languages::Sources sources)
    : context_(context), sandbox_(sandbox), language_(language), sources_(std::move(sources)) {}

const languages::Build& Answer::build() {
    return shared<languages::Build>("", [&] { return build_copy(sources_); });
}

languages::Build Answer::build_copy(const languages::Sources& copy) const {
    return language_.build(sandbox_, copy, context_.build_options(language_));
}

std::optional<Finding> Answer::obstacle() {
    const languages::Build& built = build();
    switch (built.outcome) {
    case languages::Build::Outcome::faulty:
        return Finding::no(built.evidence);
    case languages::Build::Outcome::unsupported:
        return Finding::cannot_tell(built.evidence);
    default:
        return std::nullopt;
    }
}

sandbox::Run Answer::run_of(const languages::Program& program, const Setup& setup) const {
    sandbox::Run run = language_.run_of(program, setup.limits);
    run.command.insert(run.command.end(), setup.arguments.begin(), setup.arguments.end());
    // Written last, so the rubric's data replaces a student's own copy.
    run.files.insert(run.files.end(), setup.files.begin(), setup.files.end());
    return run;
}

std::optional<Finding> Answer::mishap(const sandbox::Turn& turn,
                                      const sandbox::Limits& limits) const {
    const auto marker = turn.channel.find(languages::crash_marker);
    const bool ended_itself =
        turn.state == sandbox::State::exited || turn.state == sandbox::State::signalled;
    if (marker == std::string::npos || !(ended_itself || turn.waits())) {
        return describe_ending(turn, limits);
    }
    return describe_crash(language_.explain_crash(
        std::string_view(turn.channel).substr(marker + languages::crash_marker.size()), sources_));
}

void Answer::note(const std::string& remark) {
    if (std::ranges::find(notes_, remark) == notes_.end()) {
        notes_.push_back(remark);
    }
}

Answer rubric_program(const Context& context, sandbox::Sandbox& sandbox,
                      const Submission& program) {
    languages::Detection found = languages::detect(program, {});
    if (found.outcome != languages::Detection::Outcome::found) {
        throw GraderFault("the rubric's program " + program.id +
                          " cannot be run: " + found.message);
    }
    return {context, sandbox, *found.language, std::move(found.sources)};
}

}  // namespace grader::check
