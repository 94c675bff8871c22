#include "grader/authoring/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/chance.hpp"
#include "grader/program/user.hpp"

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

/// `next_line` is asked at each stop, and nothing ends the recording.
Recording converse(
    check::Answer& program, const check::Setup& setup,
    const std::function<std::optional<std::string>(const program::User&)>& next_line) {
    refuse_if(program.obstacle(), program);
    sandbox::Run run = program.run_of(program.build().program, setup);
    run.collect = {"*"};
    program::User user(program.sandbox(), run);
    for (;;) {
        refuse_if(program.mishap(user.turn(), setup.limits), program);
        const auto line = next_line(user);
        if (!line || !user.turn().waits()) {
            break;
        }
        if (line->empty() && user.is_paused_before(std::nullopt)) {
            user.reply_in_passing("");
        } else {
            user.type({line});
        }
    }
    Recording recording{user.turns(), user.typed()};
    // A program that still runs may rightly not have saved its files yet.
    if (!user.turn().waits()) {
        recording.exit_status = user.turn().code;
        recording.written = changed_text_files(user.finish(), run.files);
    }
    return recording;
}

/// Nothing if the program goes wrong.
std::optional<Recording> replay(check::Answer& program, const check::Setup& setup,
                                const Strings& lines) {
    std::size_t next = 0;
    const auto typist = [&](const program::User& user) -> std::optional<std::string> {
        if (next == lines.size()) {
            return std::nullopt;
        }
        return user.is_paused_before(lines[next]) ? "" : lines[next++];
    };
    try {
        return converse(program, setup, typist);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Whether the program takes the last of these lines without complaint.
bool accepts(check::Answer& program, const check::Setup& setup, const Strings& lines) {
    const auto trial = replay(program, setup, lines);
    return trial && trial->typed == lines && !is_refusal(*trial, lines.size());
}

/// Tries a very low draw and a very high one. One that cannot be steered may always matter.
bool depends_on_chance(check::Answer& program, check::Setup setup, const Recording& recording) {
    const chance::Dialect* dialect = program.language().chance();
    if (!setup.chance.is_empty() || dialect == nullptr ||
        !chance::uses_chance(check::outlines_of(program), *dialect)) {
        return false;
    }
    for (const chance::Wish& wish :
         {chance::Wish{{"0"}, {"ant"}}, chance::Wish{{"1000000"}, {"porcupine"}}}) {
        setup.chance = wish;
        const auto other = replay(program, setup, recording.typed);
        if (check::steered(program, wish).failed || !other || other->turns != recording.turns) {
            return true;
        }
    }
    return false;
}

}  // namespace

Recording record(check::Answer& program, const check::Setup& setup, const Typist& typist) {
    Recording recording = converse(program, setup, [&](const program::User& user) {
        return typist(user.screen(), user.turn().waits());
    });
    recording.depends_on_chance = depends_on_chance(program, setup, recording);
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
