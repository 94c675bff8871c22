#include "grader/marking/playground.hpp"

#include "grader/base/unicode.hpp"
#include "grader/languages/detect.hpp"
#include "grader/program/conversation.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::marking {
namespace {

std::string told(const check::Finding& finding) {
    return std::string(trim(finding.evidence.message + "\n" + finding.evidence.report));
}

}  // namespace

struct Playground::Parts {
    const check::Context& context;
    Submission submission;
    sandbox::Sandbox sandbox{context.view()};
    std::optional<check::Answer> answer;
    std::optional<program::Conversation> talk;

    Turn latest() const {
        Turn turn{shorten(talk->text(), 20'000), talk->turn().waits()};
        if (!turn.waiting) {
            const auto mishap = answer->mishap(talk->turn(), context.limits);
            turn.ending = mishap ? told(*mishap) : "The program has ended.";
        }
        return turn;
    }
};

Playground::Playground(const Marker& marker, Submission submission)
    : parts_(new Parts{marker.rubric().context, std::move(submission)}) {}

Playground::~Playground() = default;

Playground::Turn Playground::start() {
    auto& [context, submission, sandbox, answer, talk] = *parts_;
    if (!answer) {
        languages::Detection found = languages::detect(submission, {});
        if (found.outcome != languages::Detection::Outcome::found) {
            return {.ending = found.message};
        }
        answer.emplace(context, sandbox, *found.language, std::move(found.sources));
    }
    if (const auto obstacle = answer->obstacle()) {
        return {.ending = told(*obstacle)};
    }
    talk.emplace(sandbox, answer->run_of(answer->build().program, {context.limits}));
    return parts_->latest();
}

Playground::Turn Playground::send(const std::string& line) {
    if (!parts_->talk || !parts_->talk->turn().waits()) {
        return {.ending = "The program is not running."};
    }
    parts_->talk->send({line});
    return parts_->latest();
}

}  // namespace grader::marking
