#include "grader/check/salvage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/code/files.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::check {
namespace {

struct LeavesOut {};
struct LosesAll {};

/// The language's own compiler says what is broken, so this runs in the sandbox.
sandbox::Turn run_salvage(const Answer& answer, const File& script) {
    const languages::Build build = answer.variant().with({{script}, script.path}).build();
    if (build.outcome != languages::Build::Outcome::ready) {
        throw GraderFault("the script that finds broken parts does not build: " +
                          build.evidence.report);
    }
    sandbox::Run run =
        answer.run_of(build.program, {{.cpu_seconds = 10, .output = 16 * sandbox::megabyte}});
    run.input = answer.sources().main().content;
    return answer.sandbox().start(run);
}

/// Each fault has its function's name, or none if it is in a statement.
Findings read_losses(const std::string& report, const File& file) {
    static const RE2 form(R"((\d+) (\S*) (.*))");
    const Strings code = lines_of(file.content);
    Findings losses;
    for (const std::string& line : lines_of(valid_utf8(report))) {
        int number = 0;
        std::string function;
        std::string error;
        if (!full_match(line, form, &number, &function, &error) || number < 1 ||
            static_cast<std::size_t>(number) > code.size()) {
            continue;
        }
        const std::string message = fmt::format(
            "Line {} has a syntax error ({}), so {} was left out and the rest was marked.", number,
            shorten(error, 200),
            function.empty() ? "that statement" : "`" + shorten(function, 80) + "`");
        const SourceLine source{file.path, number,
                                shorten(code[static_cast<std::size_t>(number - 1)], 300)};
        losses.push_back(Finding::no(Proof::build(), {.message = message, .source = source},
                                     {Fault::Kind::build, function, source}));
    }
    return losses;
}

/// Only a script needs them: where variables are declared, knocking out leaves a value.
mend::Edits stand_ins(const syntax::Outline& outline, int line) {
    using syntax::Role;
    mend::Edits edits;
    for (const syntax::Variable& variable : outline.variables()) {
        const syntax::Node& value = variable.value;
        if (outline.tree().table().is_script && value.is({Role::operation, Role::call}) &&
            value.line() == line && value.last_line() == line) {
            const bool is_text = value.is(Role::operation) && !value.find({Role::string}).empty();
            edits.push_back({value.begin(), value.end(), is_text ? "''" : "0"});
        }
    }
    return edits;
}

}  // namespace

void read_syntax_errors(const yaml::Value& value, Context& context) {
    if (value.one_of({"lose_all", "leave_out"}) == "leave_out") {
        context.keep(std::make_shared<const LeavesOut>());
    } else {
        context.keep(std::make_shared<const LosesAll>());
    }
}

bool loses_all_unbuilt(const Context& context) {
    return context.part<LosesAll>() != nullptr;
}

std::optional<Correction> without_broken_parts(const Answer& answer) {
    if (answer.context().part<LeavesOut>() == nullptr || !answer.language().salvager() ||
        answer.build().outcome != languages::Build::Outcome::faulty) {
        return std::nullopt;
    }
    const sandbox::Turn turn = run_salvage(answer, *answer.language().salvager());
    const program::Variant rest =
        answer.variant().with_text(answer.sources().main_file, turn.output);
    if (!turn.succeeded() || !rest.builds()) {
        return std::nullopt;
    }
    return Correction{rest, read_losses(turn.channel, answer.sources().main())};
}

std::optional<Correction> without_crashing_line(const Answer& answer, const Finding& crash,
                                                Stored stored) {
    const SourceLine line = crash.evidence.source.value_or(SourceLine{});
    const std::vector<SourceFile>& files = source_files(answer);
    const auto file = std::ranges::find_if(files, [&](const SourceFile& one) {
        return fs::path(one.path).filename() == fs::path(line.file).filename();
    });
    const mend::Repairs* repairs = answer.language().repairs();
    if (file == files.end() || repairs == nullptr ||
        std::ranges::count(file->outline.places(syntax::Effect::reads_input), line.number,
                           &syntax::Node::line) > 0) {
        return std::nullopt;
    }
    mend::Edits edits =
        stored == Stored::stand_in ? stand_ins(file->outline, line.number) : mend::Edits();
    edits = edits.empty() ? repairs->knock_out(file->outline, line.number) : edits;
    if (edits.empty()) {
        return std::nullopt;
    }
    Correction rest{answer.variant().with_edits(file->path, edits), {crash}};
    rest.losses.front().evidence.message = fmt::format(
        "Line {}, `{}`, stops your program. {} The rest was marked with that line left out.",
        line.number, trim(line.text), crash.evidence.message);
    return rest;
}

}  // namespace grader::check
