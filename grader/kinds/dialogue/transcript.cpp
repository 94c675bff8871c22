#include "grader/kinds/dialogue/transcript.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/combine/slips.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/kinds/dialogue/transcript_reader.hpp"
#include "grader/program/conversation.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check {
namespace {

class Transcript : public Check {
public:
    Transcript(std::string text, Setup setup, bool names_slips = false)
        : text_(std::move(text)), setup_(std::move(setup)), names_slips_(names_slips) {}

    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        program::Conversation talk(answer.sandbox(), answer.run_of(answer.build().program, setup_));
        Finding finding = reproduce(answer, talk);
        finding.evidence.conversation = talk.record();
        if (names_slips_ && finding.is_no() && !talk.typed().empty()) {
            const bool answered = OwnWords::of(answer).works_out({finding.evidence.seen},
                                                                 join(talk.typed(), " "), true);
            finding.slips = {answered ? wrong_answer : slip_of_crash(finding)};
        }
        return finding;
    }

private:
    Finding reproduce(const Answer& answer, program::Conversation& talk) const {
        for (TranscriptReader reader(text_);;) {
            if (auto mishap = answer.mishap(talk.turn(), setup_.limits)) {
                return *mishap;
            }
            if (const auto line = reader.follow(talk.text())) {
                return differs(talk, reader, "it printed " + in_quotes(*line), *line);
            }
            if (reader.finished()) {
                return Finding::yes();
            }
            if (!talk.turn().waits()) {
                return differs(talk, reader, "it ended", "");
            }
            const auto typed = reader.take_typed();
            if (!typed) {
                return differs(talk, reader, "it was still waiting for input", "");
            }
            talk.send({typed});
        }
    }

    static Finding differs(const program::Conversation& talk, const TranscriptReader& reader,
                           const std::string& instead, const std::string& seen) {
        return Finding::no({.message = fmt::format(
                                "{}, the example goes on with {}, but when your program ran {}.",
                                when_typed(talk.typed()), in_quotes(reader.next_line()), instead),
                            .expected = shorten(reader.next_line(), 300),
                            .seen = shorten(seen, 300)});
    }

    std::string text_;
    Setup setup_;
    bool names_slips_;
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
