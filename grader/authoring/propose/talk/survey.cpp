#include "grader/authoring/propose/talk/survey.hpp"

#include <cmath>
#include <deque>

#include "grader/authoring/propose/talk/inputs.hpp"
#include "grader/authoring/propose/talk/scenes.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

constexpr std::size_t most_inputs = 12;
constexpr std::size_t longest_talk = 30;
constexpr long most_runs = 320;
constexpr std::size_t most_seeds = 10;

class Surveyor {
public:
    explicit Surveyor(Runner& runner) : runner_(runner) {}

    Talk survey() {
        runner_.study_chance(talk_);
        const Plan usual{talk_.chance};
        find_repeats(usual);
        lower_usual_numbers();
        for (std::size_t index = 0; index < talk_.inputs.size(); ++index) {
            if (talk_.inputs[index].is_menu) {
                work_menu(index);
            }
        }
        if (!talk_.inputs.empty() || !talk_.pools.empty()) {
            seeds_.push_back(usual);
        }
        play(usual);
        play_rounds(usual, true);
        play_again(usual);
        for (const Strings& chance : other_chances()) {
            play({chance});
            play_rounds({chance}, false);
        }
        for (std::size_t next = 0; next < std::min(seeds_.size(), most_seeds); ++next) {
            vary(seeds_[next], next == 0);
        }
        name_values(talk_, runner_.code());
        return std::move(talk_);
    }

private:
    struct Plan {
        Strings chance;
        std::map<std::size_t, Strings> values;  ///< By input; the others get their usual ones.

        // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the comparison with 0.
        auto operator<=>(const Plan&) const = default;
    };

    /// Learns each input that it comes upon.
    Run run_of(const Plan& plan) {
        for (;;) {
            bool is_new = false;
            Run run =
                runner_.run(plan.chance, [&](const Run& so_far) -> std::optional<std::string> {
                    const auto asked = inputs_asked(talk_, runner_.code(), so_far);
                    is_new = asked.size() == so_far.typed.size() && !so_far.is_over();
                    if (is_new || so_far.is_over() || asked.size() > longest_talk) {
                        return std::nullopt;
                    }
                    const Input& input = talk_.inputs[asked.back()];
                    const auto times =
                        static_cast<std::size_t>(std::ranges::count(asked, asked.back()) - 1);
                    const bool is_given = plan.values.contains(asked.back());
                    const Strings& values = is_given ? plan.values.at(asked.back()) : input.usually;
                    if (values.empty() || (so_far.stops.back().draws > longest_talk * 10) ||
                        ((is_given || input.is_menu) && times >= values.size())) {
                        return std::nullopt;
                    }
                    return values[times % values.size()];
                });
            if (!is_new || run.ending != Run::Ending::waiting || ++lessons_ > most_inputs) {
                return run;
            }
            learn_input(runner_, talk_, run);
        }
    }

    /// An input may come round again after others, or after "Another?".
    void find_repeats(const Plan& usual) {
        const auto look = [&](const Plan& plan) {
            const Run run = run_of(plan);
            const auto asked = inputs_asked(talk_, runner_.code(), run);
            for (std::size_t at = 2; at < asked.size(); ++at) {
                if (asked[at] != asked[at - 1] &&
                    std::count(asked.begin(), asked.begin() + static_cast<long>(at), asked[at]) >
                        0) {
                    talk_.inputs[asked[at]].repeats = true;
                }
            }
        };
        look(usual);
        for (std::size_t index = 0; index < talk_.inputs.size() && !talk_.pools.empty(); ++index) {
            for (const Input::Choice& choice : talk_.inputs[index].is_aside
                                                   ? std::vector<Input::Choice>{}
                                                   : talk_.inputs[index].choices) {
                look({usual.chance, {{index, {choice.typed}}}});
            }
        }
    }

    /// Several usual numbers together may cross a limit, which smaller ones do not.
    void lower_usual_numbers() {
        const auto extras = [&](const Run& run) {
            std::size_t count = run.is_over() ? 0 : runner_.code().branches.size() + 1;
            for (const Branch& branch : runner_.code().branches) {
                count += std::ranges::any_of(run.stops,
                                             [&](const Stop& stop) {
                                                 return branch.skips &&
                                                        stop.taken.contains(*branch.skips);
                                             })
                             ? 1U
                             : 0U;
            }
            return count;
        };
        std::size_t fewest = extras(run_of({talk_.chance}));
        for (const Strings& numbers :
             {Strings{"3", "2", "1"}, {"2", "3", "1"}, {"2", "1", "2"}, {"2", "1", "1"}}) {
            Plan plan{talk_.chance};
            for (std::size_t index = 0; index < talk_.inputs.size(); ++index) {
                const Input& input = talk_.inputs[index];
                const std::string& number = numbers[plan.values.size() % numbers.size()];
                if (input.kind == Input::Kind::number && !input.repeats &&
                    is_among(number, input.good)) {
                    plan.values[index] = {number};
                }
            }
            if (const std::size_t count = plan.values.size() > 1 ? extras(run_of(plan)) : fewest;
                count < fewest) {
                fewest = count;
                for (const auto& [index, values] : plan.values) {
                    Strings& usually = talk_.inputs[index].usually;
                    std::erase(usually, values.front());
                    usually.insert(usually.begin(), values.front());
                }
            }
        }
    }

    /// The branches that the whole conversation took.
    Taken play(const Plan& plan) {
        if (!played_.contains(plan) && std::ssize(played_) < most_runs) {
            const Run run = run_of(plan);
            Strings spare;
            const auto asked = inputs_asked(talk_, runner_.code(), run);
            if (!asked.empty() && run.is_over() && plan.values.contains(asked.back())) {
                const Strings& given = plan.values.at(asked.back());
                spare.assign(given.begin() + std::ranges::count(asked, asked.back()), given.end());
            }
            add_scenes(talk_, runner_.code(), run, spare);
            Taken& taken = played_[plan];
            for (const Stop& stop : run.stops) {
                taken.insert(stop.taken.begin(), stop.taken.end());
            }
            if (run.ending != Run::Ending::crashed && paths_.insert(taken).second &&
                paths_.size() > 1) {
                seeds_.push_back(plan);
            }
        }
        return played_.contains(plan) ? played_.at(plan) : Taken{};
    }

    /// Changes one value at a time, and closes in on each place where that changes the path.
    void vary(const Plan seed, bool is_thorough) {
        for (std::size_t index = 0; index < talk_.inputs.size(); ++index) {
            const Input input = talk_.inputs[index];
            const auto with = [&](const std::string& value) {
                Plan plan = seed;
                plan.values[index] = Strings(input.repeats ? longest_talk : 1, value);
                return play(plan);
            };
            // A set number of values, such as five marks, is varied as one.
            const bool is_a_list = input.repeats && input.ender.empty() && talk_.pools.empty() &&
                                   input.sorts.size() < 3 && input.choices.empty();
            if ((input.repeats && !(is_a_list && is_thorough)) || input.is_menu || input.is_aside ||
                input.good.empty()) {
                continue;
            }
            if (input.kind != Input::Kind::number) {
                const std::size_t count = input.choices.empty() ? 2 : input.good.size();
                for (std::size_t at = 0; at < std::min(count, input.good.size()); ++at) {
                    with(input.good[at]);
                }
                continue;
            }
            std::set<double> numbers;
            for (const std::string& value : is_thorough ? input.good : input.usually) {
                numbers.insert(*parse_number(value));
            }
            const double top = *parse_number(input.good.back());
            numbers.insert({*parse_number(input.good.front()), top});
            if (input.bad.size() < 2 && is_thorough &&
                (input.bad.empty() || *parse_number(input.bad.front()) < top)) {
                numbers.insert(std::round(top * 1.5) + 7);
            }
            const bool has_gaps = input.edges.size() > 2;
            for (auto high = numbers.begin(); high != numbers.end(); ++high) {
                with(format_number(*high));
                if (high != numbers.begin() && !has_gaps && (is_thorough || paths_.size() < 8)) {
                    close_in(*std::prev(high), *high, with);
                }
            }
        }
    }

    template <typename With>
    void close_in(double low, double high, const With& with) {
        if (high - low <= 1 || with(format_number(low)) == with(format_number(high))) {
            return;
        }
        // A limit is most often at one end, as the numbers came from the code.
        const auto is_same = [&](double one, double other) {
            return with(format_number(one)) == with(format_number(other));
        };
        if (is_same(low + 1, high) || is_same(low, high - 1)) {
            return;
        }
        const double middle = std::floor((low + high) / 2);
        close_in(low, middle, with);
        close_in(middle, high, with);
    }

    /// For an input that is asked for again and again: each sort of value to the end, and mixed.
    void play_rounds(const Plan& base, bool is_thorough) {
        constexpr std::size_t length = 16;
        for (std::size_t index = 0; index < talk_.inputs.size(); ++index) {
            const Input input = talk_.inputs[index];
            if (!input.repeats || input.is_menu) {
                continue;
            }
            const auto with = [&](const Strings& values) {
                Plan plan = base;
                plan.values[index] = values;
                play(plan);
            };
            std::vector<Strings> sorts = input.sorts;
            if (!input.choices.empty()) {
                sorts.clear();
                std::ranges::transform(input.good, std::back_inserter(sorts),
                                       [](const std::string& value) { return Strings{value}; });
            }
            sorts.resize(std::min<std::size_t>(sorts.size(), 6));
            if (input.choices.size() == 2 && !base.chance.empty() && input.good.size() == 2) {
                with(cycled(input.good, length));
            }
            if (is_thorough && !input.ender.empty() && input.usually.size() > 1) {
                Strings longer = cycled({input.usually.begin(), input.usually.end() - 1}, 3);
                longer.push_back(input.ender);
                with(longer);
            }
            for (const Strings& sort :
                 is_thorough || !input.choices.empty() ? sorts : std::vector<Strings>{}) {
                with(cycled(sort, length));
            }
            // A stake of half of all that there is, twice over, may be the end of it.
            if (const double most =
                    parse_number(input.edges.empty() ? "" : input.edges.back()).value_or(0);
                most > 1 && !base.chance.empty() && !is_among(input.ender, talk_.chance)) {
                with({format_number(std::floor(most / 2)), format_number(std::ceil(most / 2))});
            }
            for (std::size_t one = 0; is_thorough && one < sorts.size(); ++one) {
                with({sorts[one].front(), sorts[one].front()});
                if (sorts.size() == 1) {
                    // The largest or the smallest must not always stand in one place.
                    const Strings values = cycled(sorts[one], length + 1);
                    with({values.begin() + 1, values.end()});
                }
                for (std::size_t other = 0; other < sorts.size(); ++other) {
                    if (one != other) {
                        Strings mixed = cycled(sorts[one], 2);
                        append(mixed, cycled(sorts[other], length - 2));
                        with(mixed);
                    }
                }
            }
        }
    }

    /// Three times over, for a program that offers another go.
    void play_again(Plan plan) {
        const auto again = std::ranges::find(talk_.inputs, true, &Input::is_aside);
        if (again != talk_.inputs.end() && again->usually.front() == again->good.front()) {
            const Strings no_yes = again->good;
            plan.values[static_cast<std::size_t>(again - talk_.inputs.begin())] = {
                no_yes[1], no_yes[1], no_yes[0]};
            play(plan);
        }
    }

    static Strings cycled(const Strings& values, std::size_t length) {
        Strings all;
        while (all.size() < length) {
            all.push_back(values[all.size() % values.size()]);
        }
        return all;
    }

    /// Each action by itself, and after three of the first, which is most often to add something.
    void work_menu(std::size_t menu) {
        const Strings actions = talk_.inputs[menu].good;
        talk_.inputs[menu].repeats = true;
        for (const std::string& action : actions) {
            play({talk_.chance, {{menu, {action}}}});
        }
        for (const std::string& action : actions) {
            Plan plan{talk_.chance, {{menu, Strings(3, actions.front())}}};
            plan.values[menu].push_back(action);
            play(plan);
            // That asked for something new; this asks for the second record.
            for (std::size_t index = 0; index < talk_.inputs.size(); ++index) {
                if (Strings values = talk_.inputs[index].usually;
                    talk_.inputs[index].questions.size() > 1 && values.size() > 3) {
                    values[3] = values[1];
                    plan.values[index] = values;
                }
            }
            for (const std::string& then : actions) {
                Plan longer = plan;
                longer.values[menu].push_back(then);
                play(longer);
            }
        }
    }

    std::vector<Strings> other_chances() const {
        constexpr long most_values = 6;
        if (talk_.chance.empty()) {
            return {};
        }
        const Pool& pool = talk_.pools.front();
        Strings values = pool.items;
        const long step = (pool.high - pool.low) / (2 * most_values) + 1;
        for (long value = pool.low; pool.items.empty() && value <= pool.high; value += step) {
            values.push_back(std::to_string(value));
        }
        const bool is_secret = std::ranges::any_of(talk_.inputs, [&](const Input& input) {
            return input.repeats && input.choices.empty();
        });
        if (is_secret && (step > 1 || !pool.items.empty())) {
            const auto longer = std::ranges::find_if(values, [&](const std::string& value) {
                return !pool.items.empty() && value.size() != talk_.chance.front().size();
            });
            return {{longer == values.end() ? values[values.size() / 3] : *longer}};
        }
        if (talk_.chance.size() > 1 && std::ssize(values) > most_values && pool.items.empty()) {
            values = {values[0], values[1], values[values.size() / 2], talk_.chance.front(),
                      values.back()};
        }
        values.resize(std::min<std::size_t>(
            values.size(), talk_.chance.size() > 1 ? most_values : 2 * most_values));
        std::set<Strings> mixes;
        for (const std::string& first : values) {
            for (const std::string& second :
                 talk_.chance.size() > 2 ? Strings{values.back()} : values) {
                // Of three or more: all alike, and each one the odd one out.
                for (std::size_t odd = 1; odd <= talk_.chance.size(); ++odd) {
                    Strings draws(talk_.chance.size(), first);
                    mixes.insert(draws);
                    draws[odd % draws.size()] = second;
                    mixes.insert(draws);
                }
            }
        }
        // Each is one that its own place can draw.
        std::erase_if(mixes, [&](const Strings& draws) {
            std::size_t at = 0;
            return talk_.pools.size() == draws.size() &&
                   std::ranges::any_of(talk_.pools, [&](const Pool& own) {
                       return parse_number(draws[at++]) > static_cast<double>(own.high);
                   });
        });
        std::vector<Strings> all(mixes.begin(), mixes.end());
        if (talk_.chance.size() > 2) {
            Strings& turned = all.emplace_back(talk_.chance);
            std::swap(turned.front(), turned.back());
        }
        // One odd roll among usual ones, for a game that a run of them would never end.
        for (const std::string& value :
             talk_.chance.size() == 1 && values.size() <= most_values ? values : Strings{}) {
            all.emplace_back(most_values + 2, talk_.chance.front()).at(1) = value;
        }
        // Draws that change from round to round.
        for (const std::size_t stride : {2U, 3U, 5U}) {
            if (talk_.pools.back().high != pool.high) {
                break;
            }
            Strings& draws = all.emplace_back();
            for (std::size_t at = 0; at < 3 * talk_.chance.size(); ++at) {
                draws.push_back(values[(stride + at * (at + stride)) % values.size()]);
            }
        }
        return all;
    }

    Runner& runner_;
    Talk talk_;
    std::size_t lessons_ = 0;
    std::map<Plan, Taken> played_;
    std::set<Taken> paths_;
    std::deque<Plan> seeds_;  ///< A plan for each path.
};

}  // namespace

Talk survey_talk(Runner& runner) {
    return Surveyor(runner).survey();
}

}  // namespace grader::authoring::proposing
