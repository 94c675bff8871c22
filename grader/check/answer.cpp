#include "grader/check/answer.hpp"

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/check/chance.hpp"
#include "grader/check/mishap.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/detect.hpp"

namespace grader::check {
namespace {

/// Many tries never end, and none needs long to show that it works.
sandbox::Limits for_a_try(sandbox::Limits limits) {
    limits.cpu_seconds = std::min(limits.cpu_seconds, 0.25);
    limits.idle_seconds = std::min(limits.idle_seconds, 1.0);
    limits.output = std::min(limits.output, sandbox::megabyte / 32);
    limits.skip_pauses = true;
    return limits;
}

}  // namespace

Answer::Answer(const Context& context, sandbox::Sandbox& sandbox,
               const languages::Language& language, languages::Sources sources)
    : Answer(context, {sandbox, language, std::move(sources), context.build_options(language)}) {}

Answer::Answer(const Context& context, program::Variant variant)
    : context_(context), variant_(std::move(variant)) {}

Proof Answer::searched(const Strings& paths) const {
    Strings code;
    for (const File& file : sources().files) {
        const std::string extension = languages::extension_of(file.path);
        if (file.path == sources().main_file || is_among(extension, language().extensions()) ||
            is_among(extension, language().header_extensions())) {
            code.push_back(file.path);
        }
    }
    return Proof::search(code, paths);
}

std::optional<Finding> Answer::obstacle() const {
    return obstacle_in(build());
}

sandbox::Run Answer::run_of(const languages::Program& program, const Setup& setup) const {
    ++variant_.work().runs;
    const chance::Steered* drawing = !setup.chance.is_empty() && &program == &build().program
                                         ? &steered(*this, setup.chance)
                                         : nullptr;
    const bool is_steered = drawing != nullptr && drawing->copy;
    sandbox::Run run =
        language().run_of(is_steered ? drawing->copy->build().program : program,
                          variant_.is_try() ? for_a_try(setup.limits) : setup.limits);
    if (is_steered) {
        run.files.push_back(drawing->order);
    }
    run.command.insert(run.command.end(), setup.arguments.begin(), setup.arguments.end());
    // The rubric's data replaces a student's own copy, whatever its capitals.
    for (const File& given : setup.files) {
        std::erase_if(run.files,
                      [&](const File& own) { return lower(own.path) == lower(given.path); });
    }
    run.files.insert(run.files.end(), setup.files.begin(), setup.files.end());
    return run;
}

sandbox::Run Answer::piped_run(const Setup& setup, const std::string& input) const {
    sandbox::Run run = run_of(build().program, setup);
    run.input = input;
    return run;
}

std::optional<Finding> Answer::mishap(const sandbox::Turn& turn,
                                      const sandbox::Limits& limits) const {
    if (contains(turn.channel, chance::unsteered_marker)) {
        return unsteered();
    }
    const auto marker = turn.channel.find(languages::crash_marker);
    const bool ended_itself =
        turn.state == sandbox::State::exited || turn.state == sandbox::State::signalled;
    std::optional<Finding> found =
        marker == std::string::npos || !(ended_itself || turn.waits())
            ? describe_ending(turn, limits)
            : describe_crash(language().explain_crash(
                  std::string_view(turn.channel).substr(marker + languages::crash_marker.size()),
                  sources()));
    if (overlooks_crashes && found && found->faults.front().kind == Fault::Kind::crash) {
        return std::nullopt;
    }
    return found;
}

Strings Answer::notes(std::size_t since) const {
    Strings distinct;
    for (std::size_t index = since; index < notes_.size(); ++index) {
        if (!is_among(notes_[index], distinct)) {
            distinct.push_back(notes_[index]);
        }
    }
    return distinct;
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
