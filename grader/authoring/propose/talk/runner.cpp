#include "grader/authoring/propose/talk/runner.hpp"

#include <cmath>

#include "grader/base/unicode.hpp"
#include "grader/check/chance.hpp"
#include "grader/program/conversation.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

/// Nothing for draws that a rubric cannot name, such as fractions.
std::optional<Pool> pool_of(const Strings& samples, const Code& code) {
    constexpr std::size_t most_items = 200;
    std::set<double> numbers;
    std::set<std::string> words;
    for (const std::string& sample : samples) {
        if (const auto number = parse_number(sample)) {
            numbers.insert(*number);
        } else {
            words.emplace(trim(sample));
        }
    }
    if (words.size() > 1 && words.size() < most_items) {
        Pool pool{.items = {words.begin(), words.end()}};
        std::ranges::stable_sort(pool.items, {}, [&](const std::string& item) {
            return std::ranges::find(code.texts, item) - code.texts.begin();
        });
        return pool;
    }
    if (numbers.size() < 2 || std::ranges::any_of(numbers, [](double number) {
            return number != std::floor(number) || std::abs(number) > 1e9;
        })) {
        return std::nullopt;
    }
    // Samples may miss the very ends of a wide range, which the code then names.
    double low = *numbers.begin();
    double high = *numbers.rbegin();
    const double slack = (high - low) / 500;
    for (const double named : code.numbers) {
        low = named < low && named >= low - slack ? named : low;
        high = named > high && named <= high + slack ? named : high;
    }
    return Pool{std::lround(low), std::lround(high)};
}

/// A value away from the ends and the middle, and another for each later `turn`.
std::string usual_draw(const Pool& pool, std::size_t turn) {
    if (!pool.items.empty()) {
        return pool.items[turn % pool.items.size()];
    }
    constexpr std::array shares{0.62, 0.37, 0.81, 0.18};
    return std::to_string(pool.low + std::lround(shares.at(turn % shares.size()) *
                                                 static_cast<double>(pool.high - pool.low)));
}

/// Something that a question may well take, and something else if it comes again. With
/// `only_numbers`, its own words are not tried.
std::optional<std::string> likely_reply(const Run& run, bool only_numbers) {
    constexpr std::size_t most_lines = 10;
    Strings replies = text::options_in(run.stops.back().text);
    replies.resize(std::min<std::size_t>(replies.size(), 4));
    std::ranges::transform(replies, replies.begin(), lower);
    append(replies, {replies.empty() ? "3" : replies.front().substr(0, 1)});
    replies.resize(only_numbers ? 0 : replies.size());
    append(replies, {"1", "3", "10", "e", "50"});
    const auto times = std::ranges::count(run.stops, run.stops.back().wording, &Stop::wording);
    return run.typed.size() < most_lines
               ? std::optional(replies[static_cast<std::size_t>(times - 1) % replies.size()])
               : std::nullopt;
}

}  // namespace

Run Runner::run_with(const chance::Wish& wish, const Typist& typist) {
    constexpr int most_pauses = 30;
    constexpr std::size_t longest_turn = 8000;
    ++runs_;
    check::Answer& program = session_.announcing(code_);
    check::Setup setup = session_.setup();
    setup.chance = wish;
    setup.limits.output *= 8;
    Run run;
    if (const auto obstacle = program.obstacle()) {
        return {.stops = {Stop{}},
                .ending = Run::Ending::crashed,
                .mishap = obstacle->evidence.message};
    }
    program::Conversation talk(program.sandbox(), program.run_of(program.build().program, setup));
    for (;;) {
        Stop& stop = run.stops.emplace_back();
        for (int pauses = 0;; ++pauses) {
            Announced announced = read_announced(code_, talk.text());
            const std::string screen = shorten(announced.text, longest_turn);
            run.channel += talk.turn().channel;
            stop.draws += chance::read_log(talk.turn().channel).drawn.size();
            stop.taken.merge(announced.taken);
            stop.reading = announced.reading;
            stop.prompt = text::read_prompt(screen);
            if (pauses == most_pauses) {
                run.ending = Run::Ending::crashed;
                run.mishap = "With these draws it goes on and on.";
                return run;
            }
            stop.first_draws = stop.first_draws == 0 ? stop.draws : stop.first_draws;
            if (!talk.turn().waits() || !stop.prompt.is_pause() || stop.prompt.is_a_choice) {
                stop.text += screen;
                break;
            }
            stop.text += screen.substr(0, stop.prompt.begin);
            talk.send({""});
        }
        if (!talk.turn().waits()) {
            const auto mishap = program.mishap(talk.turn(), setup.limits);
            run.ending = mishap ? Run::Ending::crashed : Run::Ending::ended;
            run.mishap = mishap ? mishap->evidence.message : "";
            stop.question.line_begin = stop.question.request_begin = stop.question.menu_begin =
                stop.text.size();
            return run;
        }
        stop.question = text::read_question(stop.text);
        stop.wording = text::wording_of(stop.question.is_bare() ? stop.question.in_full()
                                                                : stop.question.request);
        const auto line = typist(run);
        if (!line) {
            return run;
        }
        run.typed.push_back(*line);
        talk.send({line});
    }
}

Run Runner::run(const Strings& chance, const Typist& typist) {
    chance::Wish wish;
    for (const std::string& draw : chance) {
        (parse_number(draw) ? wish.numbers : wish.words).push_back(draw);
    }
    Run made = run_with(wish, typist);
    made.chance = chance;
    return made;
}

Run Runner::run(const Strings& chance, const Strings& lines) {
    return run(chance, [&](const Run& so_far) {
        return so_far.typed.size() < lines.size() ? std::optional(lines[so_far.typed.size()])
                                                  : std::nullopt;
    });
}

void Runner::study_chance(Talk& talk) {
    constexpr long samples = 6000;
    constexpr std::size_t most_draws = 4;
    check::Answer& program = session_.announcing(code_);
    const chance::Dialect* dialect = program.language().chance();
    if (dialect == nullptr || !chance::uses_chance(check::outlines_of(program), *dialect)) {
        return;
    }
    for (const bool words : {true, false}) {
        const auto walk_with = [&](bool only_numbers) {
            return run_with({.surveyed = {!words, words}, .samples = samples},
                            [&](const Run& run) { return likely_reply(run, only_numbers); });
        };
        Run walk = walk_with(false);
        walk = walk.ending == Run::Ending::crashed ? walk_with(true) : walk;
        const chance::Log log = chance::read_log(walk.channel);
        std::map<std::size_t, Pool> pools;
        for (const auto& [site, drawn] : log.samples) {
            if (const auto pool = pool_of(drawn, code_); pool && pool->items.empty() != words) {
                pools[site] = *pool;
                talk.pools.push_back(*pool);
            }
        }
        // One value for each draw of a round.
        const auto first =
            std::ranges::find_if(walk.stops, [](const Stop& stop) { return stop.draws > 0; });
        std::size_t count = first == walk.stops.end() ? 0 : first->first_draws;
        // Rounds that follow one another unasked come back to the same place.
        if (count > most_draws) {
            count = static_cast<std::size_t>(
                std::find(log.drawn.begin() + 1, log.drawn.end(), log.drawn.front()) -
                log.drawn.begin());
        }
        // A first card is drawn once, and then another in each round.
        while (first == walk.stops.begin() && count > 0 && count < log.drawn.size() &&
               std::count(log.drawn.begin(), log.drawn.begin() + static_cast<long>(count),
                          log.drawn[count]) == 0) {
            ++count;
        }
        for (std::size_t at = 0; at < std::min({count, most_draws, log.drawn.size()}); ++at) {
            if (pools.contains(log.drawn[at])) {
                talk.chance.push_back(usual_draw(pools.at(log.drawn[at]), at));
            }
        }
        if (!talk.pools.empty()) {
            return;
        }
    }
}

}  // namespace grader::authoring::proposing
