#include "grader/program/user.hpp"

#include <tuple>
#include <utility>

#include "grader/base/memo.hpp"

namespace grader::program {

User::User(sandbox::Sandbox& sandbox, const sandbox::Run& run) : conversation_(sandbox, run) {
    read_screen();
}

void User::read_screen() {
    turns_.back() += (text().empty() || text().ends_with('\n') ? "" : "\n") + screen();
    channel_ += turn().channel;
    using Reading = std::pair<text::Question, text::Prompt>;
    // The same few screens come up in every run.
    thread_local Memo<Reading> memo;
    const auto read = [&] {
        const text::Question question = text::read_question(screen());
        return Reading{question, text::read_prompt(screen(), question)};
    };
    std::tie(question_, prompt_) = turn().waits() ? memo.of(screen(), read) : Reading{};
}

void User::type(const sandbox::Reply& reply) {
    conversation_.send(reply);
    typed_.push_back(conversation_.typed().back());
    turns_.emplace_back();
    channel_.clear();
    replies_ = 0;
    pause_is_expected_ = false;
    read_screen();
}

void User::reply_in_passing(const std::string& line) {
    conversation_.send({line});
    ++replies_;
    read_screen();
}

bool User::may_reply() const {
    constexpr std::size_t most_replies = 8;
    return turn().waits() && replies_ < most_replies;
}

bool User::is_paused() const {
    return may_reply() && (turn().state == sandbox::State::waiting_for_key ||
                           (prompt_.is_pause() && !pause_is_expected_));
}

bool User::is_paused_before(const std::optional<std::string>& line) const {
    return line != "" && is_paused() &&
           (prompt_.is_pause() ? !prompt_.is_a_choice || turn().state != sandbox::State::waiting
                               : contains(lower(screen()), "any key"));
}

}  // namespace grader::program
