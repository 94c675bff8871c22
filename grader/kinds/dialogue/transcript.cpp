#include "grader/kinds/dialogue/transcript.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/dialogue/expected.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/kinds/dialogue/transcript_reader.hpp"
#include "grader/program/user.hpp"
#include "grader/text/questions.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check {
namespace {

class Transcript : public Check {
public:
    Transcript(std::string text, Setup setup, bool under_once = false)
        : text_(std::move(text)), setup_(std::move(setup)), under_once_(under_once) {}

    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        program::User user(answer.sandbox(), answer.run_of(answer.build().program, setup_));
        Finding finding = reproduce(answer, user);
        if (under_once_) {
            trace_output(answer, finding);
        }
        return finding;
    }

private:
    Finding reproduce(Answer& answer, program::User& user) const {
        const program::Conversation& talk = user.conversation();
        // A question that was passed over may have been the example's own, in other words.
        std::optional<Finding> passed_over;
        Strings names;
        const auto result = [&](Finding finding) {
            finding.evidence.conversation = talk.record();
            return finding.is_yes() ? finding : passed_over.value_or(finding);
        };
        for (TranscriptReader reader(text_);;) {
            if (auto mishap = mishap_in(answer, talk, setup_.limits)) {
                return result(*mishap);
            }
            const std::string screen = without_greetings(user.screen(), names);
            const TranscriptReader before = reader;
            if (const auto line = reader.follow(screen)) {
                Finding no =
                    result(differs(answer, talk, reader, "it printed " + in_quotes(*line), *line));
                reader = before;
                const text::Question question = text::read_question(screen);
                if (!user.may_reply()) {
                    return no;
                }
                if (!reader.follow_out_of_order(screen.substr(0, question.line_begin),
                                                screen.substr(question.line_begin))) {
                    const auto reply = pass_over(user, screen, reader, names);
                    if (!reply) {
                        return no;
                    }
                    passed_over = std::move(no);
                    user.reply_in_passing(*reply);
                    continue;
                }
            }
            if (reader.finished()) {
                return result(Finding::yes({.expected = shorten(text_, 1500)}));
            }
            if (!talk.turn().waits()) {
                return result(differs(answer, talk, reader, "it ended", ""));
            }
            const auto typed = reader.take_typed();
            if (!typed) {
                return result(differs(answer, talk, reader, "it was still waiting for input", ""));
            }
            passed_over.reset();
            user.type({typed});
        }
    }

    /// Without the lines that speak to the player by a name that the grader made up.
    static std::string without_greetings(const std::string& screen, const Strings& names) {
        Strings lines = split(screen, '\n');
        const auto greets = [&](const std::string& line) {
            return !names.empty() && text::holds(text::reduce(line), text::reduce(names.front()));
        };
        lines.erase(std::remove_if(lines.begin(), lines.end() - 1, greets), lines.end() - 1);
        return join(lines, "\n");
    }

    /// The reply to a question that is beside the task, once the reader has followed the rest of
    /// the screen. Nothing if there is no such question, or the rest differs.
    static std::optional<std::string> pass_over(const program::User& user,
                                                const std::string& screen, TranscriptReader& reader,
                                                Strings& names) {
        using Kind = text::Prompt::Kind;
        using Purpose = text::Prompt::Purpose;
        const text::Question question = text::read_question(screen);
        const text::Prompt prompt = text::read_prompt(screen);
        if (prompt.is_pause()) {
            return user.is_paused() && !reader.follow(screen.substr(0, prompt.begin))
                       ? std::optional<std::string>("")
                       : std::nullopt;
        }
        if (prompt.kind != Kind::name && prompt.kind != Kind::start &&
            prompt.purpose != Purpose::confirm && prompt.purpose != Purpose::carry_on) {
            return std::nullopt;
        }
        const std::size_t begin = std::min(question.line_begin, question.menu_begin);
        for (const std::string& line : lines_of(screen.substr(0, begin))) {
            // A start menu may have a title.
            if (TranscriptReader further = reader; !further.follow(line + "\n")) {
                reader = std::move(further);
            } else if (prompt.kind != Kind::start) {
                return std::nullopt;
            }
        }
        if (prompt.kind == Kind::name) {
            names = {prompt.reply};
        }
        return prompt.reply;
    }

    static Finding differs(Answer& answer, const program::Conversation& talk,
                           const TranscriptReader& reader, const std::string& instead,
                           const std::string& seen) {
        return wrong_answer({.message = fmt::format(
                                 "{}, the example goes on with {}, but when your program ran {}.",
                                 when_typed(talk.typed()), in_quotes(reader.next_line()), instead),
                             .expected = shorten(reader.next_line(), 300),
                             .seen = shorten(seen, 300),
                             .tells_expected = true},
                            !talk.typed().empty() && OwnWords::of(answer).works_out(
                                                         {seen}, join(talk.typed(), " "), true))
            .named(join(talk.typed(), "\n"));
    }

    std::string text_;
    Setup setup_;
    bool under_once_;
};

}  // namespace

CheckPointer read_transcript(yaml::Fields& fields, const Scope& scope) {
    const yaml::Value value = fields.required("transcript");
    std::string text = value.content();
    if (text::reduce(text).empty()) {
        value.fault("this transcript is empty; paste the conversation under `transcript: |`");
    }
    return std::make_shared<Transcript>(std::move(text), scope.setup, scope.under_once);
}

CheckPointer transcript_check(std::string text, const Setup& setup) {
    return std::make_shared<Transcript>(std::move(text), setup);
}

}  // namespace grader::check
