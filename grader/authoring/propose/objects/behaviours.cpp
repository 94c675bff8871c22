#include "grader/authoring/propose/objects/behaviours.hpp"

#include <cmath>

#include "grader/authoring/propose/objects/samples.hpp"
#include "grader/kinds/call/values.hpp"

namespace grader::authoring::proposing {
namespace {

using Reason = Behaviour::Reason;

/// A trial's numbers afterwards: its fields, and its result under no name.
std::map<std::string, double> outcomes_of(const Trial& trial) {
    std::map<std::string, double> numbers;
    Fields all = trial.after;
    all[""] = trial.result;
    for (const auto& [name, value] : all) {
        if (value.is_number()) {
            numbers[name] = parse_number(value.text).value_or(0);
        }
    }
    return numbers;
}

class Sorter {
public:
    Sorter(const Code& code, Conduct& conduct) : code_(code), conduct_(conduct) {
        for (const Trial* trial : conduct.trials) {
            if (trial->sweep > 0) {
                sweeps_[trial->sweep].push_back(trial);
            }
            if (trial->changes()) {
                changing_.insert(trial->path());
            }
        }
        gives_set_figures_ = std::ranges::all_of(conduct.trials, [](const Trial* trial) {
            return trial->result.is_number() &&
                   trial->routine->numbers.contains(parse_number(trial->result.text).value_or(0));
        });
        for (auto& sweep : sweeps_) {
            std::ranges::sort(sweep.second, {}, &Trial::number);
        }
    }

    void sort() {
        for (const Trial* trial : conduct_.trials) {
            if (const auto limit = is_refusal(*trial) ? std::nullopt : limit_of(*trial)) {
                limits_.emplace(std::pair(limit->of, outcomes_of(*trial).at(limit->of)), *limit);
            }
        }
        for (const Trial* trial : conduct_.trials) {
            place(*trial);
        }
        // What only an odd object brings about is no part of the task.
        const bool has_plain = std::ranges::any_of(conduct_.behaviours, [](const Behaviour& one) {
            return one.kind == Behaviour::Kind::refuses && one.reason != Reason::none;
        });
        std::erase_if(conduct_.behaviours, [&](const Behaviour& one) {
            return has_plain && one.kind == Behaviour::Kind::refuses && one.reason == Reason::none;
        });
        // The same thing, put in again and again, may only be one too many.
        std::set<std::string> too_much;
        for (const Behaviour& one : conduct_.behaviours) {
            too_much.insert(one.reason == Reason::high ? one.trials.front()->path() : "");
        }
        std::erase_if(conduct_.behaviours, [&](const Behaviour& one) {
            return one.reason == Reason::repeated && too_much.contains(one.trials.front()->path());
        });
        for (Behaviour& behaviour : conduct_.behaviours) {
            find_edges(behaviour);
        }
    }

private:
    const Trials& sweep_of(const Trial& trial) const {
        static const Trials none;
        return trial.sweep == 0 ? none : sweeps_.at(trial.sweep);
    }

    bool is_refusal(const Trial& trial) const {
        if (trial.raised || !conduct_.is_query) {
            return trial.raised ||
                   (!trial.routine->is_constructor && !changing_.contains(trial.path()));
        }
        const auto gives_something = [](const Trial* other) {
            return other->result.kind != languages::Value::Kind::none;
        };
        return gives_something(&trial)
                   ? trial.naming == Trial::Naming::unknown && !check::is_truthy(trial.result)
                   : std::ranges::any_of(conduct_.trials, gives_something);
    }

    bool takes_a_number() const {
        return std::ranges::any_of(conduct_.trials, &Trial::varies_an_argument);
    }

    Behaviour refusal_of(const Trial& trial) const {
        Behaviour refusal{Behaviour::Kind::refuses};
        const Trials& sweep = sweep_of(trial);
        const auto is_taken = [&](const Trial* other) { return !is_refusal(*other); };
        const bool is_below = std::ranges::any_of(
            sweep, [&](auto* other) { return is_taken(other) && other->number > trial.number; });
        const bool is_above = std::ranges::any_of(
            sweep, [&](auto* other) { return is_taken(other) && other->number < trial.number; });
        const bool is_filled = std::ranges::any_of(
            trial.before, [](const auto& field) { return !field.second.items.empty(); });
        const bool has_room = std::ranges::any_of(
            trial.before, [](const auto& field) { return field.second.has_items(); });
        if (has_room && !is_filled && !is_below && !is_above) {
            refusal.reason = trial.arguments.empty() ? Reason::empty : Reason::none;
        } else if (is_below && is_above) {
            refusal.reason = trial.varies_an_argument ? Reason::repeated : Reason::none;
        } else if ((is_below || is_above) && (trial.varies_an_argument || !takes_a_number())) {
            refusal.reason = is_below ? Reason::low : Reason::high;
            refusal.of = trial.varied;
        } else if (trial.naming != Trial::Naming::nothing && trial.sweep == 0 && has_room) {
            refusal.reason =
                trial.naming == Trial::Naming::known ? Reason::repeated : Reason::unknown;
        }
        return refusal;
    }

    /// Whether the calls at one end of its sweep all leave the same number, and the rest do not.
    std::optional<Behaviour> limit_of(const Trial& trial) const {
        Trials sweep = sweep_of(trial);
        std::erase_if(sweep, [&](const Trial* other) {
            return is_refusal(*other) || (other->is_negative && !trial.routine->is_constructor);
        });
        for (const auto& [name, number] : outcomes_of(trial)) {
            std::vector<double> all;
            for (const Trial* other : sweep) {
                all.push_back(outcomes_of(*other)[name]);
            }
            const std::set different(all.begin(), all.end());
            const bool is_top = !all.empty() && number == *different.rbegin();
            if (different.size() > 2 && std::ranges::count(all, number) > 1 &&
                (is_top || number == *different.begin()) &&
                (number == all.front() || number == all.back()) &&
                (std::ranges::is_sorted(all) || std::ranges::is_sorted(all, std::greater{})) &&
                (!name.empty() || (conduct_.is_query && trial.taken.empty() &&
                                   (trial.routine->names.contains("min") ||
                                    trial.routine->names.contains("max"))))) {
                return Behaviour{Behaviour::Kind::stops, is_top ? Reason::high : Reason::low, name};
            }
        }
        return std::nullopt;
    }

    /// A result that is one of a few, and so tells one path from another.
    std::string verdict_of(const Trial& trial) const {
        const bool is_word = trial.gives_text() && is_among(trial.result.text, code_.texts);
        return is_word || gives_set_figures_ || trial.result.kind == languages::Value::Kind::boolean
                   ? written(trial.result)
                   : "";
    }

    void place(const Trial& trial) {
        Behaviour wanted = is_refusal(trial) ? refusal_of(trial) : Behaviour{};
        for (const auto& outcome : outcomes_of(trial)) {
            const auto limit = limits_.find(outcome);
            if (wanted.kind == Behaviour::Kind::works && limit != limits_.end()) {
                wanted = limit->second;
            }
        }
        const auto own = std::ranges::find_if(conduct_.behaviours, [&](const Behaviour& one) {
            const Trial& first = *one.trials.front();
            return one.kind == wanted.kind && one.reason == wanted.reason && one.of == wanted.of &&
                   (one.kind != Behaviour::Kind::works ||
                    (own_branches(first) == own_branches(trial) &&
                     verdict_of(first) == verdict_of(trial)));
        });
        if (own != conduct_.behaviours.end()) {
            own->trials.push_back(&trial);
            return;
        }
        wanted.trials = {&trial};
        weigh(wanted.weights, terms_of(verdict_of(trial)), 1.2);
        for (const std::size_t branch : own_branches(trial)) {
            weigh(wanted.weights, code_.branches[branch].terms, 0.4);
        }
        conduct_.behaviours.push_back(std::move(wanted));
    }

    /// Those of a method that it calls have lines of their own, and a search takes any.
    Taken own_branches(const Trial& trial) const {
        const bool searches = std::ranges::any_of(
            trial.before, [](const auto& field) { return field.second.has_items(); });
        Taken taken = trial.taken;
        std::erase_if(taken, [&](std::size_t index) {
            const Branch& branch = code_.branches[index];
            return branch.subprogram != trial.routine->name ||
                   branch.owner != trial.routine->owner || (searches && branch.is_in_a_loop);
        });
        return taken;
    }

    /// One edge for each side of each thing that is varied.
    void find_edges(Behaviour& behaviour) const {
        std::set<std::pair<std::string, bool>> seen;
        for (const Trial* trial : behaviour.trials) {
            for (const Trial* other : sweep_of(*trial)) {
                const bool is_beyond =
                    behaviour.kind == Behaviour::Kind::refuses
                        ? !is_refusal(*other)
                        : (is_refusal(*other) || own_branches(*other) != own_branches(*trial) ||
                           verdict_of(*other) != verdict_of(*trial));
                if (std::abs(other->number - trial->number) == 1 && is_beyond &&
                    seen.emplace(trial->varied, other->number > trial->number).second) {
                    behaviour.edges.emplace_back(trial, other);
                }
            }
        }
    }

    const Code& code_;
    Conduct& conduct_;
    bool gives_set_figures_ = false;  ///< Each of its results is a number in its code.
    std::map<std::size_t, Trials> sweeps_;
    std::map<std::pair<std::string, double>, Behaviour> limits_;  ///< By field and value.
    std::set<std::string> changing_;  ///< The paths on which something changes.
};

void sum_up(Conduct& conduct) {
    const Trial& first = *conduct.trials.front();
    for (const Trial* trial : conduct.trials) {
        for (const auto& [name, value] : trial->after) {
            if (!trial->before.contains(name) || trial->before.at(name) != value) {
                conduct.changed.insert(name);
            }
        }
    }
    conduct.is_query = std::ranges::none_of(conduct.trials, &Trial::changes);
    conduct.is_getter = conduct.is_query && first.arguments.empty() &&
                        std::ranges::any_of(first.after, [&](const auto& field) {
                            return std::ranges::all_of(conduct.trials, [&](const Trial* one) {
                                return one->after.contains(field.first) &&
                                       one->after.at(field.first) == one->result;
                            });
                        });
}

}  // namespace

std::vector<const Behaviour*> Conduct::that(Behaviour::Kind kind) const {
    std::vector<const Behaviour*> found;
    for (const Behaviour& one : behaviours) {
        if (one.kind == kind) {
            found.push_back(&one);
        }
    }
    return found;
}

bool Conduct::refuses(const Trial& trial) const {
    return std::ranges::none_of(behaviours, [&](const Behaviour& one) {
        return one.kind != Behaviour::Kind::refuses && std::ranges::count(one.trials, &trial) > 0;
    });
}

std::vector<Conduct> conducts_in(const Code& code, const std::vector<Trial>& trials,
                                 const Title& scheme) {
    std::vector<Conduct> all;
    std::map<std::string, double> penalties;
    std::map<const Trial*, double> costs;
    for (const Trial& trial : trials) {
        auto own = std::ranges::find_if(all, [&](const Conduct& one) {
            return one.routine == trial.routine && one.type == trial.type;
        });
        own = own == all.end() ? all.insert(own, {trial.routine, trial.type}) : own;
        own->trials.push_back(&trial);
        double& cost = costs[&trial] = trial.cost;
        for (const std::string& field : trial.sets) {
            if (!penalties.contains(field)) {
                penalties[field] = scheme.times(field) > 1      ? 0
                                   : scheme.share_of(field) > 0 ? 1.5
                                                                : 3;
            }
            cost += penalties[field];
        }
    }
    for (Conduct& conduct : all) {
        std::ranges::stable_sort(conduct.trials, {}, [&](const Trial* one) { return costs[one]; });
        // Trials that set such a field are left out, if the rest take every path.
        const auto is_doubtful = [&](const Trial* one) { return costs[one] > one->cost; };
        std::set<std::string> all_paths;
        std::set<std::string> safe_paths;
        for (const Trial* one : conduct.trials) {
            all_paths.insert(one->path());
            if (!is_doubtful(one)) {
                safe_paths.insert(one->path());
            }
        }
        // A refusal that they alone reach is the parent's.
        if (safe_paths.size() == all_paths.size() ||
            (conduct.routine->hands_up && safe_paths.size() > 1)) {
            std::erase_if(conduct.trials, is_doubtful);
        }
        sum_up(conduct);
        Sorter(code, conduct).sort();
    }
    return all;
}

}  // namespace grader::authoring::proposing
