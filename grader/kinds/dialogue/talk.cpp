#include "grader/kinds/dialogue/talk.hpp"

#include <algorithm>

namespace grader::check::dialogue {

Talk::Talk(sandbox::Sandbox& sandbox, const sandbox::Run& run)
    : conversation_(sandbox, run), turns_{conversation_.text()} {}

Strings Talk::fresh_lines() const {
    Strings lines = lines_of(text());
    const Strings opening = typed_.empty() ? Strings{} : lines_of(turns_.front());
    std::erase_if(lines, [&](const std::string& line) {
        return trim(line).empty() || std::ranges::find(opening, line) != opening.end();
    });
    return lines;
}

void Talk::send(const std::optional<std::string>& line) {
    conversation_.send({line});
    typed_.push_back(conversation_.typed().back());
    turns_.push_back(conversation_.text());
    presses_ = 0;
    pause_is_expected_ = false;
}

std::optional<Pause> Talk::pause() const {
    return turn().waits() ? pause_at_end(conversation_.text()) : std::nullopt;
}

std::string Talk::pause_prompt() const {
    const auto found = pause();
    return found ? conversation_.text().substr(found->begin) : "";
}

bool Talk::is_paused() const {
    constexpr int most_presses = 5;
    return presses_ < most_presses &&
           (turn().state == sandbox::State::waiting_for_key || (pause() && !pause_is_expected_));
}

bool Talk::is_paused_before(const std::optional<std::string>& line) const {
    if (line == "" || !is_paused()) {
        return false;
    }
    const auto found = pause();
    return (found && !found->is_a_choice) || (turn().state == sandbox::State::waiting_for_key &&
                                              contains(lower(conversation_.text()), "any key"));
}

void Talk::press_enter() {
    conversation_.send({""});
    turns_.back() += (text().empty() || text().ends_with('\n') ? "" : "\n") + conversation_.text();
    ++presses_;
}

}  // namespace grader::check::dialogue
