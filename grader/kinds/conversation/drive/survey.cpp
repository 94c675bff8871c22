#include "grader/kinds/conversation/drive/survey.hpp"

#include <cmath>
#include <deque>
#include <tuple>

#include "grader/program/chance/steer.hpp"

namespace grader::check::conversation {

Reach reach_of(const Played& played, const chance::Wish& wish) {
    Reach reach;
    for (const auto& [site, samples] : chance::read_log(played.channel).samples) {
        std::set<double> drawn;
        for (const std::string& sample : samples) {
            drawn.insert(parse_number(sample).value_or(0));
        }
        if (drawn.size() < 2 || reach.has_number) {
            continue;
        }
        const double least = *drawn.begin();
        const double most = *drawn.rbegin();
        reach = {true,
                 std::ranges::all_of(wish.numbers,
                                     [&](const std::string& number) {
                                         const double wanted = parse_number(number).value_or(0);
                                         return least <= wanted && wanted <= most;
                                     }),
                 std::lround(2 * std::log2(most - least)), std::lround(most)};
    }
    return reach;
}

const Survey& survey_levels(Answer& answer, const Plan& plan, const Inputs& inputs) {
    constexpr int most_runs = 12;
    constexpr long samples = 1000;
    Setup setup = plan.setup;
    setup.chance = {.numbers = setup.chance.numbers,
                    .words = setup.chance.words,
                    .samples = setup.chance.numbers.empty() ? 0 : samples};
    const std::string opening = plan.opening ? "\n" + join(*plan.opening, "\n") : "";
    return answer.shared<Survey>(setup.chance.key() + opening, [&] {
        const sandbox::Run run = answer.run_of(answer.build().program, setup);
        Survey best;
        std::optional<std::tuple<bool, bool, long, long>> best_rank;
        std::deque<Habits> untried{{}};
        for (int runs = 0; runs < most_runs && !untried.empty(); ++runs, untried.pop_front()) {
            Habits habits = untried.front();
            const Attempt trial = attempt(answer, run, plan, inputs, habits);
            for (const Fork& fork : trial.levels) {
                for (std::size_t at = 1; !habits.contains(fork.key) && at < fork.readings; ++at) {
                    untried.emplace_back(habits)[fork.key] = at;
                }
                habits.try_emplace(fork.key, 0);
            }
            const Reach reach = reach_of(trial.played, setup.chance);
            const std::tuple rank(!trial.played.exchanges.empty(), reach.has_number,
                                  reach.has_number ? -reach.width : reach.width,
                                  trial.likeness_of_level - std::ssize(trial.played.gaps));
            if (!best_rank || rank > *best_rank) {
                best_rank = rank;
                best = {habits, reach.is_known && !reach.has_number, reach.top};
            }
        }
        return best;
    });
}

}  // namespace grader::check::conversation
