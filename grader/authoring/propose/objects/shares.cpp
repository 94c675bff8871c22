#include "grader/authoring/propose/objects/shares.hpp"

#include <cmath>

#include "grader/kinds/call/values.hpp"

namespace grader::authoring::proposing {
namespace {

using Behaviours = std::vector<const Behaviour*>;

constexpr std::size_t most_paths = 4;

/// Keeps those that pass, unless none does.
template <typename Item, typename Test>
void prefer(std::vector<Item>& items, const Test& test) {
    if (std::ranges::any_of(items, test)) {
        std::erase_if(items, std::not_fn(test));
    }
}

/// What a line asks of a routine.
struct Claim {
    const Title* title = nullptr;
    bool works = false;
    bool stops = false;
    bool refuses = false;
    bool only_result = false;
};

bool names_a_number(const Title& title, const Behaviour& behaviour) {
    return std::ranges::any_of(behaviour.edges, [&](const auto& edge) {
        return title.has(edge.first->number) || title.has(edge.second->number);
    });
}

bool names_the_reason(const Title& title, const Behaviour& behaviour) {
    static const std::map<Behaviour::Reason, std::string> topics{
        {Behaviour::Reason::low, "too_little"},
        {Behaviour::Reason::high, "excess"},
        {Behaviour::Reason::unknown, "not_found"},
        {Behaviour::Reason::repeated, "repeated"},
        {Behaviour::Reason::empty, "blank"}};
    return topics.contains(behaviour.reason) && title.is_about(topics.at(behaviour.reason));
}

/// On each side, those whose limit a line gives, or else those whose reason it gives.
Behaviours named_by(const Title& title, Behaviours all) {
    prefer(all, [&](auto* one) { return title.share_of(one->of) > 0.5; });
    Behaviours named;
    std::ranges::copy_if(all, std::back_inserter(named), [&](const Behaviour* one) {
        const bool has_better = std::ranges::any_of(all, [&](const Behaviour* other) {
            return other->reason == one->reason && names_a_number(title, *other);
        });
        return names_a_number(title, *one) || (names_the_reason(title, *one) && !has_better);
    });
    return named;
}

class Sharer {
public:
    Sharer(const Code& code, const Conduct& conduct, const std::vector<const Title*>& lines,
           std::size_t place, const Title& scheme)
        : conduct_(conduct), title_(*lines[place]), writer_(code, conduct, title_, scheme) {
        for (const Title* line : lines) {
            claims_.push_back(claim_of(*line));
        }
        // Something must see that it works at all.
        if (std::ranges::none_of(claims_, &Claim::works) && !conduct.routine->is_constructor) {
            claims_.front().works = true;
        }
        own_ = claims_[place];
        follows_ = std::any_of(claims_.begin(), claims_.begin() + static_cast<long>(place),
                               [](const Claim& other) { return other.works; });
        claims_.erase(claims_.begin() + static_cast<long>(place));
    }

    Idea idea() {
        if (own_.only_result) {
            add_results();
        }
        if (own_.works) {
            add_paths();
        }
        for (const Behaviour* limit : own_.stops ? chosen(Behaviour::Kind::stops) : Behaviours{}) {
            add_limit(*limit);
        }
        if (own_.refuses) {
            add_refusals(chosen(Behaviour::Kind::refuses));
        }
        if (title_.is_about("originals") && conduct_.is_query) {
            writer_.add_untouched(*conduct_.trials.front());
        }
        const bool is_followed =
            own_.works && !follows_ && std::ranges::any_of(claims_, [](const Claim& other) {
                return other.stops || other.refuses;
            });
        return {.parts = writer_.parts(), .once = is_followed ? writer_.once() : ""};
    }

    Idea idea_of(const Behaviour& behaviour) {
        if (behaviour.kind == Behaviour::Kind::works) {
            add_path(behaviour);
        } else if (behaviour.kind == Behaviour::Kind::stops) {
            add_limit(behaviour);
        } else {
            add_refusals({&behaviour});
        }
        return {writer_.parts(), false};
    }

private:
    /// "Removing a name that is not there" names only the method.
    bool names_an_effect(const Title& title) const {
        Strings words = split(title.text(), ' ');
        if (title.place_of(telling_words(conduct_.routine->name + " it").front()) < 2 &&
            !words.empty()) {
            words.erase(words.begin());
        }
        return Title(join(words, " ")).has_first("effects", "declining");
    }

    Claim claim_of(const Title& line) const {
        // `set_time` does not say that anything is set.
        const std::string& name = conduct_.routine->name;
        const Title title(contains(name, "_") ? replace_all(line.text(), name, "it")
                          : line.text().starts_with(name + " ")
                              ? "it" + line.text().substr(name.size())
                              : line.text());
        const bool has_paid = std::ranges::any_of(claims_, &Claim::works);
        const bool can_refuse = !conduct_.that(Behaviour::Kind::refuses).empty();
        const bool can_stop = !conduct_.that(Behaviour::Kind::stops).empty();
        const bool has_paths = conduct_.that(Behaviour::Kind::works).size() > 1;
        const bool declines = is_of_declining(title);
        const bool is_extreme = title.is_about("excess") || title.is_about("too_little");
        Claim claim{&line};
        claim.only_result =
            has_paid && !conduct_.is_query && title.has_first("results", "effects") &&
            !title.is_about("unchanged") &&
            (!declines || !can_refuse || title.has_first("succeeding", "declining"));
        if (claim.only_result) {
            return claim;
        }
        claim.stops = can_stop && (title.is_about("limits") || (is_extreme && !can_refuse) ||
                                   (declines && !can_refuse));
        claim.refuses =
            can_refuse &&
            (declines || (!can_stop && title.is_about("limits") && !names_an_effect(title)));
        // A second line on a method that has one path can only be about the rest of it.
        if (has_paid && !has_paths && !claim.stops && !claim.refuses && !names_an_effect(title) &&
            !conduct_.is_query) {
            (can_refuse ? claim.refuses : claim.stops) = can_refuse || can_stop;
        }
        claim.works = !conduct_.routine->is_constructor &&
                      ((!claim.stops && !claim.refuses) || (!has_paid && names_an_effect(title)));
        return claim;
    }

    /// The limits or the refusals that are this line's.
    Behaviours chosen(Behaviour::Kind kind) const {
        const auto is_rival = [&](const Claim& other) {
            return kind == Behaviour::Kind::stops ? other.stops : other.refuses;
        };
        Behaviours some = conduct_.that(kind);
        const Behaviours named = named_by(title_, some);
        if (!named.empty()) {
            some = named;
        } else if (std::ranges::any_of(claims_, is_rival)) {
            prefer(some, [&](auto* one) { return title_.share_of(one->of) > 0.5; });
        }
        for (const Claim& other : claims_) {
            const Behaviours taken =
                is_rival(other) ? named_by(*other.title, conduct_.that(kind)) : Behaviours{};
            prefer(some, [&](auto* one) {
                return std::ranges::count(taken, one) == 0 || names_a_number(title_, *one);
            });
        }
        // An override has its parent's floor too.
        prefer(some, [&](auto* one) {
            return !conduct_.routine->hands_up || one->kind != Behaviour::Kind::stops ||
                   one->reason != Behaviour::Reason::low;
        });
        // A line that names no reason does not mean a silly amount.
        prefer(some, [&](auto* one) {
            return !named.empty() || title_.is_about("bad_input") ||
                   one->reason != Behaviour::Reason::low || one->edges.empty() ||
                   one->edges.front().first->number > 0;
        });
        return some;
    }

    Behaviours paths_named_by(const Title& title) const {
        const Behaviours all = conduct_.that(Behaviour::Kind::works);
        std::vector<Weights> things;
        std::ranges::transform(all, std::back_inserter(things), &Behaviour::weights);
        Behaviours named;
        for (const std::size_t at :
             all.size() > 1 ? spoken_of(title, things, 0.6) : std::vector<std::size_t>{}) {
            named.push_back(all[at]);
        }
        return named;
    }

    /// A lone line has them all. Of several, each has those that it speaks of, or else the rest.
    void add_paths() {
        Behaviours paths = conduct_.that(Behaviour::Kind::works);
        const Behaviours named = paths_named_by(title_);
        const bool is_shared = std::ranges::any_of(claims_, &Claim::works);
        const bool is_by_field =
            std::ranges::any_of(conduct_.changed, [&](const std::string& field) {
                return title_.share_of(field) <= 0.5 &&
                       std::ranges::any_of(claims_, [&](const Claim& other) {
                           return other.works && other.title->share_of(field) > 0.5;
                       });
            });
        if (is_shared && !follows_ && !paths.empty() &&
            paths.front()->trials.front()->gives_text()) {
            paths.resize(1);
        } else if (is_by_field) {
            prefer(paths, [&](auto* one) {
                const Trial& trial = *one->trials.front();
                return std::ranges::any_of(trial.before, [&](auto& field) {
                    return title_.share_of(field.first) > 0.5 &&
                           trial.after.at(field.first) != field.second;
                });
            });
        } else if (is_shared && !named.empty() && !title_.is_about("exclusion") &&
                   !title_.is_about("alternatives")) {
            // The first line is also about the plainest path, unless another speaks of that.
            const Behaviour* plainest = paths.front();
            const bool is_anothers =
                follows_ || std::ranges::any_of(claims_, [&](const Claim& other) {
                    return other.works &&
                           std::ranges::count(paths_named_by(*other.title), plainest) > 0;
                });
            paths = named;
            if (!is_anothers) {
                add_once(paths, plainest);
            }
        } else if (is_shared && !follows_) {
            for (const Claim& other : claims_) {
                const Behaviours taken = other.works ? paths_named_by(*other.title) : Behaviours{};
                prefer(paths, [&](auto* one) { return std::ranges::count(taken, one) == 0; });
            }
        } else if (is_shared && named.empty() && paths.size() == 2) {
            paths.erase(paths.begin());
        }
        // What a method makes of a negative amount that it does not test for is no part of the
        // task, unless the line speaks of one.
        prefer(paths, [&](auto* one) { return is_meant(*one->trials.front()); });
        paths.resize(std::min(paths.size(), most_paths));
        for (const Behaviour* path : paths) {
            add_path(*path);
        }
        // "It allows the whole stock to be sold."
        for (const Behaviour* refusal : title_.is_about("all_of_it") && !own_.refuses
                                            ? conduct_.that(Behaviour::Kind::refuses)
                                            : Behaviours{}) {
            for (const auto& edge : refusal->edges) {
                if (edge.second->number > 1) {
                    writer_.add(*edge.second, looks());
                }
            }
        }
    }

    bool is_meant(const Trial& trial) const {
        return !trial.is_negative || title_.is_about("negatives");
    }

    Looks looks() const {
        const bool is_others = std::ranges::any_of(claims_, [&](const Claim& other) {
            return other.only_result && (!own_.refuses || is_of_declining(*other.title));
        });
        // An override that gives another figure on some path is about that figure.
        const Behaviours paths = conduct_.that(Behaviour::Kind::works);
        if (own_.works && !conduct_.is_query && conduct_.routine->hands_up && paths.size() > 1 &&
            paths.front()->trials.front()->result.is_number()) {
            return {.result = true, .fields = false};
        }
        const bool is_shared = std::ranges::any_of(claims_, &Claim::works);
        return {.result = conduct_.is_query || (title_.is_about("results") && !is_others),
                .printed =
                    conduct_.is_query || title_.is_about("showing") || title_.is_about("complaint"),
                .only_named = is_shared && (!conduct_.is_query || follows_)};
    }

    void add_path(const Behaviour& path) {
        Trials trials = path.trials;
        prefer(trials, [&](auto* one) { return is_meant(*one); });
        // An empty object gives 0 or nothing whatever the method does, and a 0 in a text could be
        // anything.
        prefer(trials, [&](auto* one) {
            return conduct_.is_query ? check::is_truthy(one->result) || !one->printed.empty()
                                     : one->changes();
        });
        const Trial& plain = *trials.front();
        if (!writer_.add(plain, looks()) &&
            !writer_.add(plain, {.result = true, .printed = true})) {
            return;
        }
        // A second sum; or another item, at the end of the list.
        const bool is_search =
            plain.naming == Trial::Naming::known || plain.sign == "==" ||
            (!plain.result_fields.empty() && languages::class_of(plain.result) != plain.type);
        std::size_t wanted = plain.sign == "==" ? most_paths
                             : is_search        ? 2
                             : conduct_.is_query && !conduct_.is_getter && plain.result.is_number()
                                 ? 1
                                 : 0;
        for (const Trial* other : trials) {
            const bool is_other =
                other->sweep == 0 && other->cost < plain.cost + 0.9 && other != &plain &&
                (is_search
                     ? other->setup.size() == plain.setup.size() && other->naming == plain.naming
                     : other->result != plain.result);
            if (wanted > 0 && is_other) {
                --wanted;
                writer_.add(*other, looks());
            }
        }
        const auto again = std::ranges::find(trials, Trial::Naming::known, &Trial::naming);
        if (again != trials.end() && title_.is_about("repeated")) {
            writer_.add(**again, looks());
        }
        const auto negative = std::ranges::find_if(trials, &Trial::is_negative);
        if (negative != trials.end()) {
            writer_.add(**negative, looks());
        }
        for (const auto& [own, beyond] : path.edges) {
            if (!conduct_.refuses(*beyond) && is_meant(*own) && is_meant(*beyond) &&
                (conduct_.is_query || (std::min(own->number, beyond->number) > 0 &&
                                       (!title_.numbers().empty() || !own->varies_an_argument ||
                                        plain.arguments.size() == 1))) &&
                !(plain.gives_text() && plain.result.text.size() > 12 && !follows_)) {
                writer_.add(*own, looks());
            }
        }
    }

    void add_results() {
        const Looks only{.result = true, .fields = false};
        for (const Behaviour& one : conduct_.behaviours) {
            // Far from its edge, which is another line's business.
            Trials trials = one.trials;
            const bool is_refusal = one.kind == Behaviour::Kind::refuses;
            prefer(trials, [&](auto* trial) {
                return one.kind == Behaviour::Kind::works || (is_refusal && trial->is_negative) ||
                       trial->number > 999;
            });
            if (is_refusal ? is_of_declining(title_) : &one == conduct_.that(one.kind).front()) {
                writer_.add(*trials.front(), only);
            }
        }
    }

    /// Far past it, so that a wrong rate still gets there; and then just past it.
    void add_limit(const Behaviour& limit) {
        Trials trials = limit.trials;
        prefer(trials, [&](auto* one) {
            return !one->varies_an_argument || one->number > 0 || one->routine->is_constructor;
        });
        prefer(trials, [&](auto* one) { return one->varies_an_argument && one->changes(); });
        prefer(trials,
               [&](auto* one) { return one->varied == limit.of || one->varies_an_argument; });
        prefer(trials, [sweep = trials.front()->sweep](auto* one) { return one->sweep == sweep; });
        std::ranges::sort(trials, {}, &Trial::number);
        const Trials& all = conduct_.trials;
        const bool is_upper_end = std::ranges::none_of(all, [&](const Trial* other) {
            return other->sweep == trials.back()->sweep && other->number > trials.back()->number;
        });
        if (!is_upper_end) {
            std::ranges::reverse(trials);
        }
        // A method that is already at its limit need do nothing.
        prefer(trials, [](auto* one) { return one->changes() || one->before.empty(); });
        const Looks own{.result = conduct_.is_query, .only_field = limit.of};
        writer_.add(
            *trials[trials.size() - (trials.size() > 2 && trials.back()->number > 999 ? 2 : 1)],
            own);
        if (trials.size() > 3 && trials[1]->number < 999 && !conduct_.routine->is_constructor) {
            writer_.add(*trials[1], own, follows_);
        }
    }

    void add_refusals(const Behaviours& refusals) {
        Trials accepted;
        for (const Behaviour* refusal : refusals) {
            Trials trials = refusal->trials;
            const auto edge = refusal->edges.begin();
            if (edge == refusal->edges.end() || refusal->reason == Behaviour::Reason::repeated) {
                writer_.add(*trials.front(), looks());
                continue;
            }
            // Zero changes nothing even when it is let through.
            const auto negative = std::ranges::find_if(trials, [&](const Trial* one) {
                return one->is_negative && one->sweep == edge->first->sweep;
            });
            if (edge->first->number == 0 && negative != trials.end()) {
                writer_.add_zero_beside(**negative, looks());
            } else {
                writer_.add(*edge->first, looks());
            }
            const bool is_anothers = std::ranges::any_of(claims_, [&](const Claim& other) {
                return other.works && !other.refuses && other.title->is_about("all_of_it");
            });
            if (!is_anothers && (edge->second->changes() || conduct_.is_query)) {
                accepted.push_back(edge->second);
            }
        }
        for (const Trial* trial : accepted) {
            writer_.add(*trial,
                        {.result = looks().result,
                         .only_field = trial->after.contains(trial->varied) ? trial->varied : ""},
                        follows_);
        }
    }

    const Conduct& conduct_;
    const Title& title_;
    ScenarioWriter writer_;
    std::vector<Claim> claims_;  ///< Of the other lines, once this one's is known.
    Claim own_;
    bool follows_ = false;  ///< An earlier line pays for its working.
};

}  // namespace

bool is_of_declining(const Title& title) {
    return title.is_about("raising") || title.is_about("declining");
}

Idea share_of_conduct(const Code& code, const Conduct& conduct,
                      const std::vector<const Title*>& lines, std::size_t place,
                      const Title& scheme) {
    return Sharer(code, conduct, lines, place, scheme).idea();
}

Ideas each_behaviour(const Code& code, const Conduct& conduct, const Title& title,
                     const Title& scheme) {
    Ideas ideas;
    for (const Behaviour& behaviour : conduct.behaviours) {
        if (behaviour.kind != Behaviour::Kind::works ||
            (!behaviour.trials.front()->is_negative && !conduct.routine->is_constructor)) {
            ideas.push_back(Sharer(code, conduct, {&title}, 0, scheme).idea_of(behaviour));
        }
    }
    return ideas;
}

}  // namespace grader::authoring::proposing
