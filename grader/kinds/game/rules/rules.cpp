#include "grader/kinds/game/rules/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::check::game {
namespace {

constexpr std::size_t most_variables = 6;
constexpr std::size_t most_choices = 20;
constexpr long most_crashing_lines = 10;
/// A term may use earlier ones, so the work of a condition can double with each.
constexpr std::size_t most_terms = 16;

void read_variables(const yaml::Value& list, Rules& rules) {
    for (const std::string& name : list.texts()) {
        rules.names[name] = [index = rules.variables.size()](const State& state) {
            return state[index];
        };
        rules.variables.push_back(name);
    }
    if (rules.variables.empty() || rules.variables.size() > most_variables) {
        list.fault(fmt::format("name from 1 to {} of the reference's variables", most_variables));
    }
}

void read_choices(const yaml::Value& list, Rules& rules) {
    for (const yaml::Value& item : list.items()) {
        if (!item.is_map()) {
            rules.offers.push_back({item.text()});
            continue;
        }
        for (const yaml::Value& entry : item.entries()) {
            rules.offers.push_back({entry.name(), entry.texts()});
        }
    }
    for (text::Choice& offer : rules.offers) {
        offer.spellings.insert(offer.spellings.begin(), offer.name);
        rules.choices.push_back(offer.name);
    }
    if (rules.choices.empty() || rules.choices.size() > most_choices) {
        list.fault(fmt::format("list from 1 to {} things that a player can type", most_choices));
    }
}

Job read_job(const yaml::Value& value, const Rules& rules, const Context& context) {
    yaml::Fields fields(value);
    Job job{value.name()};
    for (const yaml::Value& item : fields.required("shows").items()) {
        if (const Fact* fact = read_fact_name(item.text(), item, context, std::nullopt)) {
            job.facts.push_back(fact);
        }
    }
    if (const yaml::Value when = fields.optional("when")) {
        job.when.emplace(when, rules.names);
    }
    return job;
}

Rulings read_rulings(const yaml::Value& value) {
    using Outcome = Finding::Outcome;
    yaml::Fields fields(value);
    Rulings rulings;
    for (const auto& [key, ruling] : {std::pair{"undone_move", &rulings.undone_move},
                                      {"short_typo", &rulings.short_typo},
                                      {"another_task", &rulings.another_task},
                                      {"own_opening", &rulings.own_opening},
                                      {"message_as_result", &rulings.message_as_result},
                                      {"bare_ending", &rulings.bare_ending},
                                      {"fixed_turns", &rulings.fixed_turns},
                                      {"job_in_main", &rulings.job_in_main},
                                      {"play_again", &rulings.play_again},
                                      {"shown_before_move", &rulings.shown_before_move},
                                      {"ending_not_written", &rulings.ending_not_written}}) {
        if (const yaml::Value given = fields.optional(key)) {
            const std::string word = given.one_of({"earned", "review", "lost"});
            *ruling = word == "earned" ? Outcome::yes
                      : word == "lost" ? Outcome::no
                                       : Outcome::cannot_tell;
        }
    }
    const yaml::Value lines = fields.optional("crashing_lines");
    rulings.crashing_lines = lines.whole_number(rulings.crashing_lines);
    if (rulings.crashing_lines < 0 || rulings.crashing_lines > most_crashing_lines) {
        lines.fault(fmt::format("`crashing_lines` must be from 0 to {}", most_crashing_lines));
    }
    return rulings;
}

}  // namespace

const Job* Rules::job_showing(const Fact& fact) const {
    const auto found = std::ranges::find_if(
        jobs, [&](const Job& job) { return std::ranges::count(job.facts, &fact) > 0; });
    return found == jobs.end() ? nullptr : &*found;
}

void Model::add(Move move) {
    if (move.changes() && std::ranges::count(arrivals, move.to, &Move::to) == 0) {
        arrivals.push_back(move);
    }
    moves.push_back(std::move(move));
}

bool Model::is_homeward(const State& from) const {
    return std::ranges::any_of(moves, [&](const Move& move) {
        for (std::size_t index = 0; move.from == from && index < from.size(); ++index) {
            if (from[index] != start[index] && move.to[index] == start[index]) {
                return true;
            }
        }
        return false;
    });
}

const Move* Model::find(const State& from, const std::string& choice) const {
    const auto found = std::ranges::find_if(
        moves, [&](const Move& move) { return move.from == from && move.choice == choice; });
    return found == moves.end() ? nullptr : &*found;
}

std::string Rules::describe(const State& state) const {
    Strings parts;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        parts.push_back(fmt::format("{} = {}", variables[index], state[index]));
    }
    return "`" + join(parts, ", ") + "`";
}

Rules read_rules(const yaml::Value& value, const Context& context) {
    yaml::Fields fields(value);
    Rules rules;
    read_variables(fields.required("variables"), rules);
    read_choices(fields.required("choices"), rules);
    const yaml::Value terms = fields.optional("terms");
    if (terms.entries().size() > most_terms) {
        terms.fault(fmt::format("a game can have {} terms at most", most_terms));
    }
    for (const yaml::Value& term : terms.entries()) {
        rules.names[term.name()] = Condition(term, rules.names).value();
    }
    for (const yaml::Value& entry : fields.optional("jobs").entries()) {
        rules.jobs.push_back(read_job(entry, rules, context));
    }
    rules.rulings = read_rulings(fields.optional("rulings"));
    return rules;
}

const Rules& rules_for(const yaml::Value& where, const Context& context) {
    static const Rules none;
    const auto* rules = context.part<Rules>();
    if (rules == nullptr) {
        where.fault(
            fmt::format("`{}` needs a `game` at the top of the rubric; add one", where.name()));
    }
    return rules != nullptr ? *rules : none;
}

const Job* read_job_name(const yaml::Value& value, const Rules& rules) {
    Strings names;
    for (const Job& job : rules.jobs) {
        if (job.name == value.text()) {
            return &job;
        }
        names.push_back(job.name);
    }
    value.fault_unknown("job", value.text(), names);
    return nullptr;
}

}  // namespace grader::check::game
