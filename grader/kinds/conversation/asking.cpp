#include "grader/kinds/conversation/asking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/text/prompts.hpp"

namespace grader::check::conversation {
namespace {

bool waits_for(const Played& played, const std::string& input) {
    return played.ending == Played::Ending::asking && played.asking_for == input;
}

long times_asked(const Played& played, const std::string& input) {
    return std::ranges::count(played.exchanges, input, &Exchange::input) +
           (waits_for(played, input) ? 1 : 0);
}

/// A program that stops after one value has no loop.
Fault unmet_or_absent(const Played& played) {
    return played.stopped() && played.exchanges.size() <= 1 ? Fault::absent("asking again")
                                                            : Fault{};
}

Finding judge_asks(const Played& played, const std::string& input) {
    if (times_asked(played, input) == 0) {
        return played.no({"your program had not asked for the " + in_prose(input) + "."},
                         Fault::absent("input " + input));
    }
    if (!is_among(input, played.unnamed)) {
        return played.yes();
    }
    Evidence evidence{"no question of your program's named the " + in_prose(input) +
                      ", so your teacher will look."};
    if (const auto asked = std::ranges::find(played.exchanges, input, &Exchange::input);
        asked != played.exchanges.end()) {
        evidence.unknowns.push_back({Unknown::Kind::prompt,
                                     shorten(valid_utf8(text::last_line_of(asked->prompt)), 200),
                                     input});
    }
    return played.cannot_tell(std::move(evidence));
}

Finding judge_times(const Played& played, const std::string& input, long wanted) {
    const long times = times_asked(played, input);
    if (times == wanted && !waits_for(played, input) && played.ending != Played::Ending::unplaced) {
        return played.yes();
    }
    if (times == 0 && wanted > 0) {
        return judge_asks(played, input);
    }
    if (times == wanted) {
        return played.cannot_tell({"the grader could not tell whether your program stops asking."});
    }
    return played
        .no({times > wanted
                 ? fmt::format("your program asked for the {} more than {}.", in_prose(input),
                               counted(static_cast<double>(wanted), "time"))
                 : fmt::format("your program had asked for the {} {}, and should ask {}.",
                               in_prose(input), counted(static_cast<double>(times), "time"),
                               counted(static_cast<double>(wanted), "time"))},
            times > wanted ? Fault::absent("limit to " + input)
            : times <= 1   ? Fault::absent("asking again")
                           : Fault{})
        .named(fmt::format("asks {} {}", input, times));
}

Finding judge_at_least(const Played& played, const std::string& input, long wanted) {
    const long times = times_asked(played, input);
    return times >= wanted
               ? played.yes()
               : played.no({fmt::format(
                               "your program had asked for the {} {}, and should ask at least {}.",
                               in_prose(input), counted(static_cast<double>(times), "time"),
                               counted(static_cast<double>(wanted), "time"))},
                           played.missing_turns());
}

/// Every action of a menu was chosen, though a stub may not have asked for its values.
bool took_every_action(const Played& played) {
    return !played.exchanges.empty() && played.exchanges.back().step > 0 &&
           std::ranges::none_of(played.untyped, [&](auto& one) {
               return one.first == played.exchanges.front().input;
           });
}

Finding judge_goes_on(const Played& played, const std::string& input) {
    // Values for later questions are left over if it asks again at once.
    const bool asks_at_once =
        !played.exchanges.empty() && played.exchanges.back().input == input &&
        std::ranges::none_of(played.untyped, [&](auto& one) { return one.first == input; });
    const bool goes_on =
        (played.untyped.empty() || asks_at_once ||
         (took_every_action(played) && played.asking_for == played.exchanges.front().input)) &&
        played.ending == Played::Ending::asking && (input.empty() || played.asking_for == input);
    return goes_on || (played.could_go_on && (input.empty() || asks_at_once))
               ? played.yes()
               : played
                     .no({"your program should have asked " +
                          (input.empty() ? "for more" : "for the " + in_prose(input) + " again") +
                          (played.stopped() ? ", but it stopped." : ", but it did not.")},
                         unmet_or_absent(played))
                     .named(join(played.typed(), "\n") + " goes on");
}

/// After a win it asks a question that it has never asked, as a second game in one file does.
bool moves_on_after_a_win(const Played& played) {
    if (played.ending != Played::Ending::asking || played.exchanges.size() < 2) {
        return false;
    }
    const std::string& reply = played.exchanges.back().reply;
    const std::string question = text::wording_of(text::read_question(reply).request);
    return !question.empty() && strength_of("won", reply) != Strength::none &&
           std::ranges::none_of(played.exchanges, [&](const Exchange& one) {
               return contains(text::wording_of(one.prompt), question);
           });
}

Finding judge_stops(const Played& played, const Plan& plan) {
    if (played.began_anew && played.untyped.empty()) {
        return played.cannot_tell(
            {"your program started another game without asking. Your teacher will say whether that "
             "counts as stopping."});
    }
    // Where a number is to be matched, the driver has tried the new question.
    if ((played.stopped() || (plan.setup.chance.numbers.empty() && moves_on_after_a_win(played))) &&
        (played.untyped.empty() ||
         (took_every_action(played) &&
          played.exchanges.back().input == played.exchanges.front().input))) {
        return played.yes();
    }
    return played
        .no({played.stopped() ? "your program stopped, but should have asked for the " +
                                    in_prose(played.untyped.front().first) + "."
                              : "your program should have stopped asking, but it went on."},
            unmet_or_absent(played))
        .named(join(played.typed(), "\n") + " stops");
}

}  // namespace

CheckPointer read_asks(const yaml::Value& value, const Scope& scope, const Plan& plan) {
    Checks parts;
    for (const yaml::Value& item : value.is_map() ? value.entries() : value.items()) {
        const std::string input = value.is_map() ? item.name() : item.text();
        read_input_name(input, item, scope.context);
        const bool is_least = item.is_map() && value.is_map();
        long times = -1;
        if (value.is_map()) {
            times = is_least ? yaml::Fields(item).required("at_least").whole_number()
                             : item.whole_number();
            if (times < (is_least ? 1 : 0)) {
                item.fault("give the number of times that it asks");
            }
        }
        parts.push_back(check_from([plan, input, times, is_least](Answer& answer) {
            const Played& played = play(answer, plan);
            if (times < 0) {
                return judge_asks(played, input);
            }
            return is_least ? judge_at_least(played, input, times)
                            : judge_times(played, input, times);
        }));
    }
    if (parts.empty()) {
        value.fault("`asks` is empty; name at least one input");
    }
    return all_of(std::move(parts));
}

CheckPointer read_asks_again(const yaml::Value& value, const Scope& scope, const Plan& plan) {
    read_input_name(value.text(), value, scope.context);
    return check_from([plan, input = value.text()](Answer& answer) {
        return judge_goes_on(play(answer, plan), input);
    });
}

CheckPointer read_stops(const yaml::Value& value, const Scope& /*scope*/, const Plan& plan) {
    return check_from([plan, wanted = value.flag()](Answer& answer) {
        return wanted ? judge_stops(play(answer, plan), plan)
                      : judge_goes_on(play(answer, plan), "");
    });
}

CheckPointer read_crashes(const yaml::Value& value, const Scope& /*scope*/, const Plan& plan) {
    if (value.flag()) {
        value.fault("only `crashes: false` can be asked for");
    }
    return check_from([plan](Answer& answer) {
        const Played& played = play(answer, plan);
        if (played.mishap || (played.exchanges.empty() && !played.untyped.empty())) {
            return played.no({"your program did not ask for anything."});
        }
        return played.untyped.empty() || played.gaps.empty()
                   ? played.yes()
                   : played.cannot_tell({"not every value was typed. " + played.gaps.front()});
    });
}

}  // namespace grader::check::conversation
