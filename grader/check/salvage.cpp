#include "grader/check/salvage.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::check {
namespace {

constexpr std::size_t most_parts_noted = 5;

struct LeavesOut {};

struct BrokenPart {
    std::string function;  ///< Empty for a statement.
    Evidence error;
};

using BrokenParts = std::vector<BrokenPart>;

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

BrokenParts read_parts(const std::string& report, const File& file) {
    static const RE2 form(R"((\d+) (\S*) (.*))");
    const Strings code = lines_of(file.content);
    BrokenParts parts;
    for (const std::string& line : lines_of(valid_utf8(report))) {
        int number = 0;
        BrokenPart part;
        std::string error;
        if (!RE2::FullMatch(line, form, &number, &part.function, &error) || number < 1 ||
            static_cast<std::size_t>(number) > code.size()) {
            continue;
        }
        part.error.message = fmt::format(
            "Line {} has a syntax error ({}), so {} was left out and the rest was marked.", number,
            shorten(error, 200),
            part.function.empty() ? "that statement" : "`" + shorten(part.function, 80) + "`");
        part.error.source = {file.path, number,
                             shorten(code[static_cast<std::size_t>(number - 1)], 300)};
        parts.push_back(std::move(part));
    }
    return parts;
}

}  // namespace

void read_syntax_errors(const yaml::Value& value, Context& context) {
    if (value.one_of({"lose_all", "leave_out"}) == "leave_out") {
        context.keep(std::make_shared<const LeavesOut>());
    }
}

void leave_out_broken_parts(Answer& answer) {
    if (answer.context().part<LeavesOut>() == nullptr || !answer.language().salvager() ||
        answer.build().outcome != languages::Build::Outcome::faulty) {
        return;
    }
    const sandbox::Turn turn = run_salvage(answer, *answer.language().salvager());
    const program::Variant rest =
        answer.variant().with_text(answer.sources().main_file, turn.output);
    if (!turn.succeeded() || !rest.builds()) {
        return;
    }
    const BrokenParts parts = read_parts(turn.channel, answer.sources().main());
    for (std::size_t index = 0; index < std::min(parts.size(), most_parts_noted); ++index) {
        answer.note(parts[index].error.message);
    }
    if (parts.size() > most_parts_noted) {
        answer.note(
            fmt::format("In all, {} parts with syntax errors were left out.", parts.size()));
    }
    answer.replace(rest);
    answer.shared<BrokenParts>("", [] { return BrokenParts(); }) = parts;
}

std::optional<Evidence> error_that_left_out(Answer& answer, const std::string& function) {
    for (const BrokenPart& part : answer.shared<BrokenParts>("", [] { return BrokenParts(); })) {
        if (syntax::same_name(part.function, function)) {
            return part.error;
        }
    }
    return std::nullopt;
}

}  // namespace grader::check
