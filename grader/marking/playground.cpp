#include "grader/marking/playground.hpp"

#include "grader/base/unicode.hpp"
#include "grader/languages/detect.hpp"
#include "grader/languages/queries.hpp"
#include "grader/marking/mending.hpp"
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
    bool mends;
    Submission submission;
    sandbox::Sandbox sandbox{context.view()};
    std::optional<check::Answer> answer;
    std::optional<program::Conversation> talk;
    std::string mended;  ///< What was put right, if the copy is played.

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
    : parts_(new Parts{marker.rubric().context, marker.rubric().mend, std::move(submission)}) {}

Playground::~Playground() = default;

Playground::Turn Playground::start() {
    auto& [context, mends, submission, sandbox, answer, talk, mended] = *parts_;
    if (!answer) {
        languages::Detection found = languages::detect(submission, {});
        if (found.outcome != languages::Detection::Outcome::found) {
            return {.ending = found.message};
        }
        answer.emplace(context, sandbox, *found.language, std::move(found.sources));
        if (mends) {
            const mend::Mended result = mend_answer(*answer);
            for (const std::string& kind : result.kinds()) {
                mended += result.told(kind) + "\n";
            }
            answer->replace(result.copy);
        }
    }
    if (const auto obstacle = answer->obstacle()) {
        return {.ending = told(*obstacle)};
    }
    const languages::Queries* queries = answer->language().queries();
    talk.emplace(sandbox,
                 answer->run_of(queries != nullptr ? queries->top_level(sandbox, answer->sources())
                                                   : answer->build().program,
                                {context.limits}));
    Turn turn = parts_->latest();
    turn.output.insert(0, mended.empty() ? "" : "This is the mended copy.\n" + mended + "\n");
    return turn;
}

Playground::Turn Playground::send(const std::string& line) {
    if (!parts_->talk || !parts_->talk->turn().waits()) {
        return {.ending = "The program is not running."};
    }
    parts_->talk->send({line});
    return parts_->latest();
}

}  // namespace grader::marking
