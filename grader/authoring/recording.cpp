#include "grader/authoring/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/yaml_text.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/match/tokens.hpp"
#include "grader/terminal/conversation.hpp"

namespace grader::authoring {
namespace {

void refuse_if(const std::optional<check::Finding>& trouble, const check::Answer& program) {
    if (trouble) {
        throw InputError(std::string(trim(fmt::format(
            "{}: it must run without a fault; mend it and try again. {}\n{}",
            program.sources().main_file, trouble->evidence.message, trouble->evidence.report))));
    }
}

Files changed_text_files(Files after, const Files& before) {
    std::erase_if(after, [&](const File& file) {
        return std::ranges::find(before, file) != before.end() || file.path.starts_with('.') ||
               contains(file.path, "__pycache__") || valid_utf8(file.content) != file.content;
    });
    return after;
}

/// Blank lines and rules of dashes are layout.
Strings worded_lines(const std::string& turn) {
    Strings lines;
    for (const std::string& line : lines_of(turn)) {
        if (std::ranges::any_of(match::reduce(line), [](const match::Token& token) {
                return token.kind != match::Token::Kind::symbol;
            })) {
            lines.emplace_back(trim(line));
        }
    }
    return lines;
}

/// The lines of a turn that answer what was typed.
Strings result_lines(const Recording& recording, std::size_t index) {
    if (index == 0 && !recording.typed.empty()) {
        return {};
    }
    std::string turn = recording.turns[index];
    if (index < recording.typed.size() || !recording.exit_status) {
        turn.erase(turn.rfind('\n') + 1);
    }
    Strings lines = worded_lines(turn);
    const Strings menu = index == 0 ? Strings{} : worded_lines(recording.turns.front());
    std::erase_if(lines,
                  [&](const std::string& line) { return std::ranges::count(menu, line) > 0; });
    return lines;
}

std::string dialogue_steps(const Recording& recording, bool prompts) {
    std::string steps;
    std::size_t expected = 0;
    for (std::size_t index = 0; index < recording.turns.size(); ++index) {
        for (const std::string& line :
             prompts ? worded_lines(recording.turns[index]) : result_lines(recording, index)) {
            steps += "- expect: " + scalar(line) + "\n";
            ++expected;
        }
        if (index < recording.typed.size()) {
            steps += "- send: " + scalar(recording.typed[index]) + "\n";
        }
    }
    if (expected == 0 && recording.written.empty() && !prompts) {
        return dialogue_steps(recording, true);
    }
    if (!recording.exit_status) {
        return expected == 0 || recording.typed.empty() ? steps + "- waits: true\n" : steps;
    }
    return steps + fmt::format("- exit: {}\n", recording.exit_status == 0
                                                   ? "any"
                                                   : std::to_string(*recording.exit_status));
}

}  // namespace

Recording record(check::Answer& program, const check::Setup& setup, const Typist& typist) {
    refuse_if(program.obstacle(), program);
    sandbox::Run run = program.run_of(program.build().program, setup);
    run.collect = {"*"};
    terminal::Conversation talk(program.sandbox(), run);
    Recording recording;
    for (;;) {
        refuse_if(program.mishap(talk.turn(), setup.limits), program);
        recording.turns.push_back(talk.text());
        const auto line = typist(talk.text(), talk.turn().waits());
        if (!line || !talk.turn().waits()) {
            break;
        }
        recording.typed.push_back(*line);
        talk.send({line});
    }
    // A program that still runs may rightly not have saved its files yet.
    if (!talk.turn().waits()) {
        recording.exit_status = talk.turn().code;
        recording.written = changed_text_files(talk.finish(), run.files);
    }
    return recording;
}

std::string dialogue_keys(const Recording& recording, bool prompts) {
    std::string keys = "dialogue:\n" + indented(dialogue_steps(recording, prompts), 2);
    keys += recording.written.empty() ? "" : "writes:\n";
    for (const File& file : recording.written) {
        keys += fmt::format("  {}: {}\n", scalar(file.path), scalar(file.content));
    }
    return keys;
}

}  // namespace grader::authoring
