#include "grader/kinds/dialogue/transcript.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/dialogue/expected.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/kinds/dialogue/transcript_reader.hpp"
#include "grader/program/conversation.hpp"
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
        program::Conversation talk(answer.sandbox(), answer.run_of(answer.build().program, setup_));
        Finding finding = reproduce(answer, talk);
        if (under_once_) {
            trace_output(answer, finding);
        }
        finding.evidence.conversation = talk.record();
        return finding;
    }

private:
    Finding reproduce(Answer& answer, program::Conversation& talk) const {
        for (TranscriptReader reader(text_);;) {
            if (auto mishap = mishap_in(answer, talk, setup_.limits)) {
                return *mishap;
            }
            if (const auto line = reader.follow(talk.text())) {
                return differs(answer, talk, reader, "it printed " + in_quotes(*line), *line);
            }
            if (reader.finished()) {
                return Finding::yes({.expected = shorten(text_, 1500)});
            }
            if (!talk.turn().waits()) {
                return differs(answer, talk, reader, "it ended", "");
            }
            const auto typed = reader.take_typed();
            if (!typed) {
                return differs(answer, talk, reader, "it was still waiting for input", "");
            }
            talk.send({typed});
        }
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
