#include "grader/kinds/game/observe/playthrough.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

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

void add_event(GameTurn& turn, const probe::Event& event) {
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

long choices_named_in(const std::string& line, const Driver& driver) {
    const text::Tokens tokens = text::reduce(line);
    return std::ranges::count_if(driver.rules.choices, [&](const std::string& choice) {
        return text::holds(tokens, text::reduce(choice));
    });
}

}  // namespace

const Way& Driver::way_for(const std::string& choice, bool homeward) const {
    const Way* own = find_in(ways, {choice, homeward});
    return own != nullptr ? *own : ways.at({choice, false});
}

bool Driver::is_first_question(const Question& question) const {
    return text::is_same_question(first_question, question);
}

bool offers_choices(const std::string& screen, const Driver& driver) {
    const Question question = text::question_in(screen);
    return choices_named_in(join({question.begin(), question.end()}, " "), driver) >= 2;
}

Playthrough::Playthrough(Driver& driver, const probe::Order& order)
    : driver_(driver),
      user_(driver.answer.sandbox(), run_with(driver, order)),
      sets_variables_(!order.values.empty()) {
    opening_ = order.mode == probe::Order::Mode::call ? turn_so_far() : finish_turn(true);
    if (order.values.empty() && order.mode != probe::Order::Mode::call) {
        driver_.first_question = text::question_in(screen());
    }
}

GameTurn Playthrough::turn_so_far() {
    const sandbox::Turn& last = user_.turn();
    GameTurn turn{.mishap = driver_.answer.mishap(last, driver_.setup.limits),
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
    const std::string line = text::last_line_of(screen());
    if (!driver_.leading_question.empty() && !user_.prompt().restarts &&
        text::is_same_question(driver_.leading_question, text::question_in(screen()))) {
        return true;
    }
    if (asks == Asks::start) {
        return offers_choices(screen(), driver_) ||
               (!is_opening && !user_.prompt().restarts &&
                !(driver_.start_menu &&
                  text::is_same_question(*driver_.start_menu, text::question_in(screen()))));
    }
    // "Press Enter for nothing" offers a choice.
    const auto is_offered = [&](const text::Choice& choice) {
        const Strings words = text::words_of(screen().substr(user_.prompt().begin));
        return std::ranges::any_of(choice.spellings,
                                   [&](auto& one) { return is_among(one, words); });
    };
    if (asks == Asks::pause && std::ranges::any_of(driver_.rules.offers, is_offered)) {
        return true;
    }
    return asks == Asks::data || (asks == Asks::name && (!is_opening || driver_.asks_by_name)) ||
           (choices_named_in(line, driver_) >= 2 &&
            (asks != Asks::unspoken || contains(line, " or "))) ||
           (!is_opening && !line.empty() && line == text::last_line_of(opening_.text));
}

GameTurn Playthrough::finish_turn(bool is_opening) {
    GameTurn turn = turn_so_far();
    while (can_choose_ && user_.may_reply() && !wants_choice(is_opening)) {
        const text::Prompt prompt = user_.prompt();
        if (is_opening) {
            if (prompt.kind == Asks::start) {
                driver_.start_menu = text::question_in(screen());
            }
            last_consent_ = prompt.kind == Asks::consent ? text::question_in(screen()) : Question{};
        }
        if ((prompt.restarts || prompt.kind == Asks::start) && !is_opening) {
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

void Playthrough::allow_one_more(GameTurn& turn, const std::string& line) {
    user_.reply_in_passing(line);
    GameTurn longer = turn_so_far();
    const bool asks_again = can_choose_ && !user_.prompt().restarts && !user_.prompt().is_pause() &&
                            user_.prompt().kind != Asks::start;
    can_choose_ = false;
    if (!asks_again && !longer.mishap && lines_of(user_.screen()).size() <= 3 &&
        longer.readings.size() <= std::max<std::size_t>(turn.readings.size(), 1)) {
        longer.typed = turn.typed;
        turn = std::move(longer);
        turn.ending = Ending::stops;
    }
}

void Playthrough::type(const std::string& line, const probe::Order& order) {
    before_ = order.mode == probe::Order::Mode::set ? order.values : latest_;
    sets_variables_ = sets_variables_ || !order.values.empty();
    user_.type({line, {order.as_file()}});
}

/// Nothing if the menu no longer offers the choice.
std::optional<std::string> Playthrough::line_for(const Reply& reply) const {
    const text::MenuKeys keys =
        reply.menu.keys.empty()
            ? text::MenuKeys{}
            : text::read_menu_again(screen(), reply.menu, driver_.rules.offers,
                                    facts_of(driver_.answer.context()).vocabulary);
    if (keys.empty() || (keys.size() == reply.menu.keys.size() && !keys.contains(reply.choice))) {
        return reply.line;
    }
    return keys.contains(reply.choice) ? std::optional(keys.at(reply.choice)) : std::nullopt;
}

/// Whether the program waits for a move, and not for something that the grader did not foresee.
bool Playthrough::is_understood(const Way& way) const {
    const Question question = text::question_in(screen());
    return user_.prompt().kind == Asks::unspoken || driver_.is_first_question(question) ||
           offers_choices(screen(), driver_) ||
           text::words_of(text::last_line_of(screen())).empty() ||
           std::ranges::any_of(
               way, [&](auto& one) { return text::is_same_question(one.question, question); }) ||
           (text::options_in(screen()).empty() && std::ranges::any_of(question, [](auto& word) {
                return text::is_listed(word, "move_words");
            }));
}

GameTurn Playthrough::choose(const Way& way, const probe::Order& order, bool should_end) {
    GameTurn turn{.ending = Ending::asks, .conversation = user_.record()};
    if (!latest_.empty()) {
        turn.readings = {latest_};
    }
    Strings typed;
    bool offered = true;
    bool understood = is_understood(way);
    for (const Reply& reply : way) {
        // A question may be asked only at the start, or be left out when its answer is plain.
        const bool is_asked = text::is_same_question(reply.question, text::question_in(screen()));
        const bool came_round =
            !typed.empty() && driver_.is_first_question(text::question_in(screen()));
        if (!can_choose_ ||
            (!is_asked && (came_round || (&reply != &way.back() &&
                                          text::is_same_question(way.back().question,
                                                                 text::question_in(screen())))))) {
            continue;
        }
        const std::optional<std::string> line = line_for(reply);
        driver_.renumbers = driver_.renumbers || (line && *line != reply.line);
        // The menu was printed before the variables were set, so its keys may now mean others.
        understood = understood && !(driver_.renumbers && order.mode == probe::Order::Mode::set);
        if (!line) {
            offered = false;
            can_choose_ = typed.empty();
            break;
        }
        if (typed.empty()) {
            type(*line, order);
        } else {
            user_.reply_in_passing(*line);
        }
        typed.push_back(*line);
        turn = finish_turn(false);
    }
    if (can_choose_ && offered) {
        const bool knows_next = is_understood(way);
        if (should_end) {
            allow_one_more(turn, typed.front());
        }
        understood = understood && (knows_next || turn.ending != Ending::asks);
    }
    turn.driven = understood ? Driven::as_meant : Driven::by_guess;
    turn.typed = offered ? std::move(typed) : Strings{};
    return turn;
}

GameTurn Playthrough::call(const probe::Order& order) {
    type("", order);
    before_.clear();
    GameTurn turn = turn_so_far();
    turn.conversation.erase(turn.conversation.begin(),
                            turn.conversation.end() - (turn.text.empty() ? 0 : 1));
    return turn;
}

}  // namespace grader::check::game
