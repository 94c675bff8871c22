#include "grader/program/conversation.hpp"

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/program/turn_count.hpp"
#include "grader/text/escapes.hpp"

namespace grader::program {
namespace {

constexpr std::size_t longest_utterance = 1500;

}  // namespace

Conversation::Conversation(sandbox::Sandbox& sandbox, const sandbox::Run& run) : sandbox_(sandbox) {
    if (run.input && !trim(*run.input).empty()) {
        const std::string lines = run.input->substr(0, run.input->find_last_not_of('\n') + 1);
        record_.push_back({true, shorten(lines, longest_utterance)});
    }
    take(sandbox_.start(run));
}

std::vector<std::string> Conversation::typed() const {
    std::vector<std::string> lines;
    for (const Utterance& utterance : record_) {
        if (utterance.typed) {
            lines.push_back(utterance.text);
        }
    }
    return lines;
}

void Conversation::send(const sandbox::Reply& reply) {
    record_.push_back({true, shorten(reply.line.value_or("(end of input)"), longest_utterance)});
    take(sandbox_.reply(reply));
    TurnCount::add(sandbox_, turn_);
}

Files Conversation::finish() {
    return turn_.waits() ? sandbox_.stop() : turn_.collected;
}

void Conversation::take(sandbox::Turn turn) {
    turn_ = std::move(turn);
    text_ = text::plain_text(turn_.output);
    if (text_.empty()) {
        return;
    }
    // Where a program that never stops was cut off differs from run to run; its start does not.
    const bool cut_off = !turn_.waits() && turn_.state != sandbox::State::exited &&
                         turn_.state != sandbox::State::signalled;
    record_.push_back({false, cut_off && text_.size() > longest_utterance
                                  ? valid_utf8(text_.substr(0, longest_utterance / 2)) + " […]"
                                  : shorten(text_, longest_utterance)});
}

}  // namespace grader::program
