#include "grader/authoring/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/program/conversation.hpp"
#include "grader/text/prompts.hpp"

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
               valid_utf8(file.content) != file.content;
    });
    return after;
}

Recording converse(check::Answer& program, const check::Setup& setup, const Typist& typist) {
    refuse_if(program.obstacle(), program);
    sandbox::Run run = program.run_of(program.build().program, setup);
    run.collect = {"*"};
    program::Conversation talk(program.sandbox(), run);
    Recording recording{.turns = {""}};
    for (;;) {
        refuse_if(program.mishap(talk.turn(), setup.limits), program);
        recording.turns.back() += talk.text();
        const auto line = typist(talk.text(), talk.turn().waits());
        if (!line || !talk.turn().waits()) {
            break;
        }
        if (const auto pause = text::read_prompt(talk.text());
            line->empty() && pause.is_pause() && !pause.is_a_choice) {
            std::string& turn = recording.turns.back();
            turn.replace(turn.size() - talk.text().size() + pause.begin, std::string::npos, "\n");
        } else {
            recording.typed.push_back(*line);
            recording.turns.emplace_back();
        }
        talk.send({line});
    }
    // A program that still runs may rightly not have saved its files yet.
    if (!talk.turn().waits()) {
        recording.exit_status = talk.turn().code;
        recording.written = changed_text_files(talk.finish(), run.files);
    }
    return recording;
}

/// Whether the program takes the last of these lines without complaint.
bool accepts(check::Answer& program, const check::Setup& setup, const Strings& lines) {
    std::size_t next = 0;
    const auto typist = [&](const std::string& turn, bool) -> std::optional<std::string> {
        if (next == lines.size()) {
            return std::nullopt;
        }
        const auto pause = text::read_prompt(turn);
        return pause.is_pause() && !pause.is_a_choice ? "" : lines[next++];
    };
    try {
        const Recording trial = converse(program, setup, typist);
        return trial.typed == lines && !is_refusal(trial, lines.size());
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Recording record(check::Answer& program, const check::Setup& setup, const Typist& typist) {
    Recording recording = converse(program, setup, typist);
    recording.own_words = check::OwnWords(program.sources());
    for (const File& file : setup.files) {
        recording.data += is_utf8(file.content) ? std::string(trim(file.content)) + "\n" : "";
    }
    for (std::size_t turn = 1; turn < recording.turns.size(); ++turn) {
        if (!is_refusal(recording, turn)) {
            continue;
        }
        // What the author typed next, or the least likely number to be out of range.
        Strings guesses{"1"};
        if (turn < recording.typed.size()) {
            guesses.insert(guesses.begin(), recording.typed[turn]);
        }
        Strings lines(recording.typed.begin(),
                      recording.typed.begin() + static_cast<std::ptrdiff_t>(turn));
        for (const std::string& guess : guesses) {
            lines.back() = guess;
            if (accepts(program, setup, lines)) {
                recording.good_lines[turn] = guess;
                break;
            }
        }
    }
    return recording;
}

}  // namespace grader::authoring
