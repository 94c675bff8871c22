#include "grader/kinds/dialogue/typed_run.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/text.hpp"
#include "grader/text/escapes.hpp"
#include "grader/text/prompts.hpp"

namespace grader::check {

std::optional<TypedRun> run_typed(sandbox::Sandbox& sandbox, sandbox::Run run) {
    constexpr std::ptrdiff_t most_lines = 500;
    const std::string input = std::exchange(run.input, std::nullopt).value_or("");
    if (!(input.empty() || input.ends_with('\n')) || std::ranges::count(input, '\n') > most_lines) {
        return std::nullopt;
    }
    TypedRun typed;
    sandbox::Turn turn = sandbox.start(run);
    const auto type = [&](const std::optional<std::string>& line, const std::string& kept) {
        typed.without_pause += kept;
        typed.ending.output += turn.output;
        typed.ending.channel += turn.channel;
        turn = sandbox.reply({line});
    };
    for (const std::string& line : lines_of(input)) {
        if (turn.waits()) {
            type(line, turn.output);
        }
    }
    if (turn.waits()) {
        const std::string screen = text::plain_text(turn.output);
        const text::Prompt prompt = text::read_prompt(screen);
        if (prompt.is_pause()) {
            type("", screen.substr(0, prompt.begin));
        } else if (prompt.kind == text::Prompt::Kind::unspoken && !trim(screen).empty()) {
            type("", turn.output);  // It may only be keeping its window open.
        }
    }
    if (turn.waits()) {
        type(std::nullopt, turn.output);
    }
    if (turn.waits()) {
        return std::nullopt;
    }
    typed.without_pause += turn.output;
    turn.output.insert(0, typed.ending.output);
    turn.channel.insert(0, typed.ending.channel);
    typed.ending = std::move(turn);
    return typed;
}

}  // namespace grader::check
