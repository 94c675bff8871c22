#include "grader/kinds/checker/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/mishap.hpp"
#include "grader/check/setup.hpp"

namespace grader::check {
namespace {

/// One of the checkers that are built with the product, so that marking needs no compiler.
Submission read_bundled(const yaml::Value& value) {
    const std::string name = value.text();
    Strings names;
    std::error_code ignored;
    for (const auto& entry :
         fs::directory_iterator(install_prefix() / "libexec/grader/checkers", ignored)) {
        if (entry.path().filename() == name) {
            const File program{"checker", read_file(entry.path())};
            value.document().depend_on(program.content);
            return {name, name, {program}};
        }
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    value.fault_unknown("bundled checker", name, names);
    return {};
}

std::string how_it_failed(const sandbox::Turn& turn, const sandbox::Limits& limits) {
    if (const auto marker = turn.channel.find(languages::crash_marker);
        marker != std::string::npos) {
        return "it crashed:\n" +
               shorten(trim(turn.channel.substr(marker + languages::crash_marker.size())), 800);
    }
    if (const auto ending = describe_ending(turn, limits)) {
        const std::string& words = ending->evidence.message;
        return replace_all(words.substr(0, words.find(". ")), "Your program", "it");
    }
    return fmt::format("it ended with status {}. {}", turn.code, shorten(trim(turn.errors), 600));
}

}  // namespace

Checker::Checker(const yaml::Value& value) {
    setup_.limits.cpu_seconds = 10;
    if (!value.is_map()) {
        source_ = read_program(value);
        return;
    }
    yaml::Fields fields(value);
    if (const yaml::Value bundled = fields.optional("bundled")) {
        source_ = read_bundled(bundled);
    } else {
        source_ = read_program(fields.required("program"));
    }
    setup_ = read_setup(fields, setup_);
}

const languages::Build& Checker::build(const Answer& checker) const {
    const std::scoped_lock lock(building_);
    if (!built_) {
        // The rubric's compiler flags are for students' programs.
        built_ =
            program::Variant(checker.sandbox(), checker.language(), checker.sources(), {}).build();
    }
    return *built_;
}

Verdicts Checker::run(Answer& answer, const std::string& text, const Files& files) const {
    const Context& context = answer.context();
    auto& apart = answer.shared<sandbox::Sandbox>("checkers",
                                                  [&] { return sandbox::Sandbox(context.view()); });
    const Answer checker = rubric_program(context, apart, source_);
    const languages::Build& built = build(checker);
    if (built.outcome != languages::Build::Outcome::ready) {
        throw GraderFault(fmt::format(
            "the rubric's checker {} does not build: {}", name(),
            built.evidence.report.empty() ? built.evidence.message : built.evidence.report));
    }
    sandbox::Run run = checker.run_of(built.program, setup_);
    run.files.insert(run.files.end(), files.begin(), files.end());
    run.input = text;
    const sandbox::Turn turn = apart.start(run);
    if (!turn.succeeded()) {
        throw GraderFault(fmt::format("the rubric's checker {} failed: {}", name(),
                                      how_it_failed(turn, setup_.limits)));
    }
    return {name(), turn.output};
}

const Verdicts& Checker::consult(Answer& answer, const std::string& text,
                                 const Files& files) const {
    const std::string key = fmt::format("{} {} {}", static_cast<const void*>(this),
                                        fingerprint(text), fingerprint(files));
    return answer.shared<Verdicts>(key, [&] { return run(answer, text, files); });
}

}  // namespace grader::check
