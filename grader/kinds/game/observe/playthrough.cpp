#include "grader/kinds/game/observe/playthrough.hpp"

#include <algorithm>

#include "grader/text/tokens.hpp"

namespace grader::check::game {
namespace {

using Asks = text::Prompt::Kind;

constexpr std::size_t kept_of_text = 20'000;
// Where an endless loop was cut off is chance, so only its first rounds are kept.
constexpr std::size_t kept_of_endless_text = 1200;
constexpr std::size_t kept_of_endless_events = 40;

sandbox::Run run_with(const Driver& driver, const probe::Order& order) {
    Setup setup = driver.setup;
    setup.limits = driver.pace.limits_within(setup.limits);
    sandbox::Run run = driver.answer.run_of(driver.program, setup);
    run.files.push_back(order.as_file());
    run.repeatable = true;
    return run;
}

void add_event(Turn& turn, const probe::Event& event) {
    if (event.kind == probe::Event::Kind::values) {
        turn.readings.push_back(event.values);
        return;
    }
    const bool returns = event.kind == probe::Event::Kind::returned && !event.values.empty();
    const auto open = std::find_if(turn.calls.rbegin(), turn.calls.rend(), [&](const auto& call) {
        return call.subprogram == event.subprogram && !call.result;
    });
    if (returns && open != turn.calls.rend()) {
        open->result = event.values[0];
    } else {
        turn.calls.push_back({event.subprogram,
                              returns ? std::optional(event.values[0]) : std::nullopt,
                              turn.readings.size()});
    }
}

}  // namespace

Playthrough::Playthrough(Driver& driver, const probe::Order& order)
    : driver_(driver),
      user_(driver.answer.sandbox(), run_with(driver, order)),
      sets_variables_(!order.values.empty()) {
    opening_ = order.mode == probe::Order::Mode::call ? turn_so_far() : finish_turn(true);
}

Turn Playthrough::turn_so_far() {
    const sandbox::Turn& last = user_.turn();
    Turn turn{.mishap = driver_.answer.mishap(last, driver_.setup.limits),
              .conversation = user_.record()};
    if (!turn.mishap) {
        if (!user_.typed().empty()) {
            driver_.pace.note(last);
        }
        turn.ending = last.waits() ? Ending::asks : Ending::stops;
    } else if (last.state == sandbox::State::exited || last.state == sandbox::State::signalled) {
        turn.ending = Ending::crashes;
    } else {
        turn.ending = Ending::runs_on;
        turn.mishap =
            driver_.pace.judge_overrun(last, std::move(*turn.mishap), driver_.setup.limits,
                                       [&] { return keeps_up_unprobed(); });
    }
    const bool endless = turn.ending == Ending::runs_on;
    turn.text = user_.text().substr(0, user_.text().size() - user_.screen().size() +
                                           (endless ? kept_of_endless_text : kept_of_text));
    if (!before_.empty()) {
        turn.readings.push_back(before_);
    }
    const std::vector<probe::Event> events = probe::read_events(user_.channel());
    for (std::size_t at = 0; at < events.size() && (!endless || at < kept_of_endless_events);
         ++at) {
        add_event(turn, events[at]);
    }
    latest_ = turn.readings.empty() ? latest_ : turn.readings.back();
    can_choose_ = turn.ending == Ending::asks;
    return turn;
}

bool Playthrough::keeps_up_unprobed() const {
    if (sets_variables_) {
        return false;
    }
    Answer& answer = driver_.answer;
    program::Conversation plain(answer.sandbox(),
                                answer.run_of(answer.build().program, driver_.setup));
    for (const std::string& line : user_.conversation().typed()) {
        if (!plain.turn().waits()) {
            return false;
        }
        plain.send({line});
    }
    return plain.turn().waits() || plain.turn().succeeded();
}

bool Playthrough::wants_choice(bool is_opening) const {
    const Asks asks = user_.prompt().kind;
    const std::string line = text::last_line_of(user_.screen());
    const text::Tokens tokens = text::reduce(line);
    const auto named = std::ranges::count_if(driver_.rules.choices, [&](const std::string& choice) {
        return text::holds(tokens, text::reduce(choice));
    });
    return asks == Asks::data || (asks == Asks::name && (!is_opening || driver_.asks_by_name)) ||
           (named >= 2 && (asks != Asks::unspoken || contains(line, " or "))) ||
           (!is_opening && !line.empty() && line == text::last_line_of(opening_.text));
}

Turn Playthrough::finish_turn(bool is_opening) {
    Turn turn = turn_so_far();
    while (can_choose_ && user_.may_reply() && !wants_choice(is_opening)) {
        const text::Prompt prompt = user_.prompt();
        if (prompt.restarts && !is_opening) {
            turn.ending = Ending::stops;
            turn.offers_another_game = true;
            can_choose_ = false;
        } else if (prompt.kind != Asks::unspoken || (user_.is_paused() && !is_opening)) {
            const std::string asked = text::last_line_of(user_.screen());
            user_.reply_in_passing();
            turn = turn_so_far();
            // Nobody asks for a name twice, or ends the game on hearing it.
            const bool played = text::last_line_of(user_.screen()) == asked ||
                                (turn.ending == Ending::stops && turn.readings.size() > 1 &&
                                 !user_.screen().empty());
            driver_.asks_by_name = driver_.asks_by_name || (prompt.kind == Asks::name && played);
        } else {
            if (!is_opening && !driver_.asks_unspoken) {
                allow_one_more(turn, "");
                driver_.asks_unspoken = turn.ending == Ending::asks;
            }
            break;
        }
    }
    return turn;
}

void Playthrough::allow_one_more(Turn& turn, const std::string& line) {
    user_.reply_in_passing(line);
    Turn longer = turn_so_far();
    const bool asks_again = can_choose_ && !user_.prompt().restarts && !user_.prompt().is_pause();
    can_choose_ = false;
    if (!asks_again && !longer.mishap && lines_of(user_.screen()).size() <= 3 &&
        longer.readings.size() <= std::max<std::size_t>(turn.readings.size(), 1)) {
        turn = std::move(longer);
        turn.ending = Ending::stops;
    }
}

void Playthrough::type(const std::string& line, const probe::Order& order) {
    before_ = order.mode == probe::Order::Mode::set ? order.values : latest_;
    sets_variables_ = sets_variables_ || !order.values.empty();
    user_.type({line, {order.as_file()}});
}

Turn Playthrough::choose(const std::string& line, const probe::Order& order, bool should_end) {
    type(line, order);
    Turn turn = finish_turn(false);
    if (should_end && can_choose_) {
        allow_one_more(turn, line);
    }
    return turn;
}

Turn Playthrough::call(const probe::Order& order) {
    type("", order);
    before_.clear();
    Turn turn = turn_so_far();
    turn.conversation.erase(turn.conversation.begin(),
                            turn.conversation.end() - (turn.text.empty() ? 0 : 1));
    return turn;
}

}  // namespace grader::check::game
