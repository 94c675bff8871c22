#include "grader/kinds/game/study/player.hpp"

#include <algorithm>

#include "grader/kinds/game/study/prompts.hpp"

namespace grader::check::game {
namespace {

constexpr int most_asides = 8;
/// Of a program that never stops, only the start says anything about the move.
constexpr std::size_t kept_of_endless_text = 1200;
constexpr std::size_t kept_of_text = 20'000;
sandbox::Run run_with(const Venue& venue, const probe::Order& order) {
    Setup setup = venue.setup;
    setup.limits = venue.pace.limits_within(setup.limits);
    sandbox::Run run = venue.answer.run_of(venue.program, setup);
    run.files.push_back(order.as_file());
    run.repeatable = true;
    return run;
}

}  // namespace

std::vector<Strings> Step::trace() const {
    std::vector<Strings> all;
    if (!before.empty()) {
        all.push_back(before);
    }
    for (const probe::Event& event : events) {
        if (event.kind == probe::Event::Kind::values) {
            all.push_back(event.values);
        }
    }
    return all;
}

Player::Player(Venue& venue, const probe::Order& order)
    : venue_(venue),
      talk_(venue.answer.sandbox(), run_with(venue, order)),
      sets_variables_(!order.values.empty()) {
    absorb(opening_);
    if (order.mode != probe::Order::Mode::call) {
        settle(opening_, true);
    }
}

void Player::absorb(Step& step) {
    const sandbox::Turn& turn = talk_.turn();
    step.mishap = venue_.answer.mishap(turn, venue_.setup.limits);
    if (!step.mishap) {
        if (!talk_.typed().empty()) {
            venue_.pace.note(turn);
        }
        step.ending = turn.waits() ? Ending::asks : Ending::stops;
    } else if (turn.state == sandbox::State::exited || turn.state == sandbox::State::signalled) {
        step.ending = Ending::crashes;
    } else {
        step.ending = Ending::runs_on;
        step.mishap = venue_.pace.judge_overrun(turn, std::move(*step.mishap), venue_.setup.limits,
                                                [&] { return keeps_up_unprobed(); });
    }
    if (!step.text.empty() && !step.text.ends_with('\n')) {
        step.text += '\n';
    }
    step.text += talk_.text().substr(
        0, step.ending == Ending::runs_on ? kept_of_endless_text : kept_of_text);
    for (probe::Event& event : probe::read_events(turn.channel)) {
        if (event.kind == probe::Event::Kind::values) {
            values_ = event.values;
        }
        // Where an endless loop was cut off is chance, so only its first rounds are kept.
        if (step.ending != Ending::runs_on || step.events.size() < 40) {
            step.events.push_back(std::move(event));
        }
    }
    step.conversation = talk_.record();
    can_choose_ = step.ending == Ending::asks;
}

bool Player::keeps_up_unprobed() const {
    if (sets_variables_) {
        return false;
    }
    Answer& answer = venue_.answer;
    program::Conversation plain(answer.sandbox(),
                                answer.run_of(answer.build().program, venue_.setup));
    for (const std::string& line : talk_.typed()) {
        if (!plain.turn().waits()) {
            return false;
        }
        plain.send({line});
    }
    return plain.turn().waits() || plain.turn().succeeded();
}

void Player::settle(Step& step, bool is_opening) {
    for (int asides = 0; step.ending == Ending::asks && asides < most_asides; ++asides) {
        const Prompt prompt = prompt_of(talk_.text(), venue_.rules);
        const bool as_at_first = !is_opening && !talk_.text().empty() &&
                                 last_line_of(talk_.text()) == last_line_of(opening_.text);
        const bool any_key = talk_.turn().state == sandbox::State::waiting_for_key;
        if (as_at_first || prompt == Prompt::choice ||
            (prompt == Prompt::name && (!is_opening || venue_.asks_by_name))) {
            return;
        }
        if (prompt == Prompt::play_again && !is_opening) {
            step.ending = Ending::stops;
            can_choose_ = false;
        } else if (prompt != Prompt::unspoken || (any_key && !is_opening)) {
            const bool yes = prompt == Prompt::yes_or_no || prompt == Prompt::play_again;
            const char* agreed = contains(lower(last_line_of(talk_.text())), "yes") ? "yes" : "y";
            const std::string asked = last_line_of(talk_.text());
            talk_.send({prompt == Prompt::name ? "Sam" : (yes ? agreed : "")});
            absorb(step);
            // Nobody asks for a name twice, or ends the game on hearing it.
            const bool played =
                last_line_of(talk_.text()) == asked ||
                (step.ending == Ending::stops && step.trace().size() > 1 && !talk_.text().empty());
            venue_.asks_by_name = venue_.asks_by_name || (prompt == Prompt::name && played);
        } else {
            if (!is_opening && !venue_.asks_unspoken) {
                allow_one_more(step, "");
                venue_.asks_unspoken = step.ending == Ending::asks;
            }
            return;
        }
    }
}

Step Player::send(const std::string& line, const probe::Order& order) {
    Step step{.before = order.mode == probe::Order::Mode::set ? order.values : values_};
    sets_variables_ = sets_variables_ || !order.values.empty();
    talk_.send({line, {order.as_file()}});
    absorb(step);
    return step;
}

Step Player::choose(const std::string& line, const probe::Order& order) {
    Step step = send(line, order);
    settle(step, false);
    return step;
}

void Player::allow_one_more(Step& step, const std::string& line) {
    if (!can_choose_) {
        return;
    }
    Step more{.before = values_};
    talk_.send({line});
    absorb(more);
    can_choose_ = false;
    const bool asks_again = more.ending == Ending::asks &&
                            prompt_of(more.text, venue_.rules) != Prompt::play_again &&
                            prompt_of(more.text, venue_.rules) != Prompt::enter;
    if (!asks_again && !more.mishap && more.trace().size() <= 1 &&
        lines_of(more.text).size() <= 3) {
        step.ending = Ending::stops;
        step.text += "\n" + more.text;
        std::ranges::move(more.events, std::back_inserter(step.events));
        step.conversation = more.conversation;
    }
}

Step Player::call(const probe::Order& order) {
    Step step = send("", order);
    step.before.clear();
    step.conversation.clear();
    if (!step.text.empty()) {
        step.conversation.push_back(talk_.record().back());
    }
    return step;
}

}  // namespace grader::check::game
