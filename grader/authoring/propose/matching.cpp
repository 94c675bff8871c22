#include "grader/authoring/propose/matching.hpp"

#include <cmath>

namespace grader::authoring::proposing {
namespace {

bool is_side(const std::string& term) {
    return term.starts_with('<') || term.starts_with('>');
}

/// "Up to 40" does not speak of what happens over 40.
bool is_ruled_out(const Title& title, const Weights& thing) {
    bool is_opposed = false;
    for (const auto& [term, weight] : thing) {
        if (is_side(term) && title.fit(term) > 0) {
            return false;
        }
        is_opposed = is_opposed || (is_side(term) &&
                                    title.fit((term[0] == '<' ? ">" : "<") + term.substr(1)) > 0);
    }
    return is_opposed;
}

}  // namespace

void weigh(Weights& weights, const Terms& terms, double worth) {
    for (const std::string& term : terms) {
        const auto number = parse_number(term);
        const double own = is_side(term)                  ? 1.5
                           : !number                      ? worth
                           : *number == 0 || *number == 1 ? 0.3
                                                          : 1;
        weights[term] = std::max(weights[term], own);
    }
}

std::vector<std::size_t> spoken_of(const Title& title, const std::vector<Weights>& things,
                                   double enough) {
    constexpr std::size_t most = 5;
    const auto holders = [&](const std::string& term, double weight) {
        return std::ranges::count_if(things, [&](const Weights& other) {
            return other.contains(term) && other.at(term) >= weight;
        });
    };
    std::vector<std::size_t> found;
    Weights used;
    while (found.size() < most) {
        std::vector<double> scores;
        for (const Weights& thing : things) {
            double& score = scores.emplace_back();
            for (const auto& [term, weight] : thing) {
                if (title.fit(term) > 0 && weight > used[term]) {
                    score += title.fit(term) * weight / std::sqrt(holders(term, weight));
                }
            }
            score = is_ruled_out(title, thing) ? 0 : score;
        }
        const auto best = std::ranges::max_element(scores);
        if (best == scores.end() || *best < enough) {
            break;
        }
        found.push_back(static_cast<std::size_t>(best - scores.begin()));
        for (const auto& [term, weight] : things[found.back()]) {
            used[term] = std::max(used[term], weight);
        }
    }
    return found;
}

}  // namespace grader::authoring::proposing
