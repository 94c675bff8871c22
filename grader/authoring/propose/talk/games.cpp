#include "grader/authoring/propose/talk/games.hpp"

#include <cmath>

#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/results.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

/// What a value was before the last round.
const Sight* earlier_sight(const Talk& talk, const Scene& scene, const std::string& value) {
    const auto opening = std::ranges::find(talk.openings, scene.chance, &Scene::chance);
    return scene.before                     ? talk.scenes[*scene.before].sight_of(value)
           : opening != talk.openings.end() ? opening->sight_of(value)
                                            : nullptr;
}

/// The values that are carried from round to round, and that this case moves or that a title names.
Strings scores_in(const Talk& talk, const Scene& scene, const Title& title) {
    Strings scores;
    for (const Value& value : talk.values) {
        if (value.is_result && value.is_carried && scene.sight_of(value.name) != nullptr) {
            scores.push_back(value.name);
        }
    }
    // A count of rounds goes up whatever happens.
    std::erase_if(scores, [](const std::string& name) { return Title(name).is_about("rounds"); });
    Strings named = values_named(talk, title);
    std::erase_if(named, [&](const std::string& name) { return !is_among(name, scores); });
    return named.empty() ? scores : named;
}

/// The draws of a second round, which are unlike those of the first.
Idea check_of_fresh_draws(const Cases& cases) {
    const Talk& talk = cases.talk();
    const Scenes twice = cases.plainest([&](const Scene& one) {
        return one.chance == talk.chance && !one.is_over && !one.typed.empty() &&
               std::ranges::count(one.typed, one.typed.front().first,
                                  &std::pair<std::size_t, std::string>::first) == 2;
    });
    const auto other = std::ranges::find_if(talk.scenes, [&](const Scene& one) {
        const auto is_news = [&](const std::string& draw) {
            return !is_among(draw, talk.chance) && parse_number(draw).value_or(9) > 1 &&
                   std::ranges::none_of(twice.front()->typed,
                                        [&](auto& typed) { return typed.second == draw; });
        };
        return !twice.empty() && one.chance.size() == talk.chance.size() &&
               std::ranges::all_of(one.chance, is_news) &&
               std::set(one.chance.begin(), one.chance.end()).size() == one.chance.size();
    });
    if (other == talk.scenes.end()) {
        return {};
    }
    Scene scene = *twice.front();
    append(scene.chance, other->chance);
    Part part{.any = {conversation(talk, scene, {"shows: " + flow_values(other->chance)})}};
    // That a program has no second round, or does not show its draws, is another line's business.
    Scene same = scene;
    same.chance = talk.chance;
    part.any.push_back(says(talk, scene, "something", &same));
    scene.typed.pop_back();
    part.any.push_back(conversation(talk, scene, {"stops: true"}));
    return idea_of(talk, {part});
}

}  // namespace

bool is_given_up(const Talk& talk, const Scene& scene) {
    if (scene.typed.empty()) {
        return false;
    }
    const auto& [index, value] = scene.typed.back();
    const Input& input = talk.inputs[index];
    return input.is_aside || (value == input.ender && !is_among(value, scene.chance));
}

Idea check_of_opening(const Talk& talk, const Title& title) {
    constexpr std::size_t most_openings = 2;
    Idea idea = idea_of(talk, {});
    std::vector<Strings> seen;
    for (const Scene& opening : talk.openings) {
        Strings numbers;
        Strings rows;
        for (const Sight& sight : opening.sights) {
            const bool is_named =
                title.has(sight.number) || title.fit(terms_of(join(sight.words, " "))) > 0;
            const bool varies = std::ranges::any_of(talk.openings, [&](const Scene& other) {
                return std::ranges::count(other.sights, sight.number, &Sight::number) == 0;
            });
            if (title.is_about("opening_screen")
                    ? title.has(sight.number) || (is_named && varies)
                    : sight.is_draw && varies && title.is_about("the_question")) {
                add_once(numbers, sight.text);
            }
            for (const Input::Choice& choice :
                 talk.inputs.empty() ? std::vector<Input::Choice>{} : talk.inputs.front().choices) {
                if (title.is_about("money") && sight.text != choice.typed &&
                    contains(lower(opening.lines[sight.line]), choice.name)) {
                    rows.push_back(flow_values({split(choice.name, ' ').back(), sight.text}));
                }
            }
        }
        if (rows.size() > 1 && title.is_about("showing")) {
            return idea_of(talk, {{{"given: {}", "rows: " + flow_list(rows)}}});
        }
        if (!numbers.empty() && seen.size() < most_openings &&
            std::ranges::count(seen, numbers) == 0) {
            seen.push_back(numbers);
            idea.parts.push_back(opens_with(talk, opening, numbers));
        }
    }
    // "The current number is shown before each stake."
    const Scene* later = talk.scenes.empty() ? nullptr : &talk.scenes.front();
    for (const std::string& value : values_named(talk, title)) {
        if (!idea.parts.empty() && !later->is_over && talk.value_called(value)->is_carried &&
            title.is_about("showing") && !talk.pools.empty()) {
            Idea again = shows_values(talk, *later, {value}, true);
            for (Part& part : again.parts) {
                part = {.any = {part, conversation(talk, *later, {"stops: true"})}};
            }
            idea.add(again);
            idea.about.insert("shown " + value);
        }
    }
    return idea;
}

Idea moves_value(const Talk& talk, const Scene& scene, const std::string& value, bool is_shown) {
    const Sight* earlier = earlier_sight(talk, scene, value);
    Idea idea = shows_values(talk, scene, {value});
    if (earlier != nullptr && !idea.parts.empty()) {
        const std::string change = format_number(scene.sight_of(value)->number - earlier->number);
        Part moved = conversation(talk, scene,
                                  {"changes: " + flow_map({talk.key_of(value) + ": " + change})});
        if (is_shown) {
            moved.keys.push_back("otherwise: " + flow_map(idea.parts.front().keys));
            idea.rests_on.insert("shown " + value);
        }
        idea.parts = {{.any = {idea.parts.front(), moved}}};
    }
    return idea;
}

Idea check_of_outcome(const Cases& cases, const Case& outcome, const Title& title,
                      const std::set<std::string>& claimed) {
    constexpr std::size_t most_rounds = 3;
    const Talk& talk = cases.talk();
    const auto sum_of = [](const Scene& scene) {
        double sum = 0;
        for (const double number : text::numbers_in(join(scene.chance, " "))) {
            sum += number;
        }
        return sum;
    };
    Scenes scenes = cases.plainest([&](const Scene& scene) {
        return outcome.scenes.contains(&scene) && !scores_in(talk, scene, title).empty();
    });
    if (scenes.empty()) {
        return {};
    }
    const std::size_t length = scenes.front()->typed.size();
    const std::size_t draws = scenes.front()->chance.size();
    std::erase_if(scenes, [&](const Scene* scene) {
        return scene->typed.size() != length || scene->chance.size() != draws;
    });
    // Each total that the line names, and then those beside the ones of other cases.
    const auto edges =
        cases.edges([&](const Scene& scene) { return outcome.scenes.contains(&scene); });
    std::ranges::stable_sort(scenes, std::greater{}, [&](const Scene* scene) {
        return std::pair(
            title.has(sum_of(*scene)),
            std::ranges::count(edges, scene, &std::pair<const Scene*, const Scene*>::first) > 0);
    });
    Idea idea;
    std::set<std::pair<double, std::string>> seen;
    for (const Scene* scene : scenes) {
        const bool is_words = !scene->chance.empty() && !parse_number(scene->chance.front());
        // A line that names the totals means no others.
        if (!seen.empty() && title.has(sum_of(*scenes.front())) && sum_of(*scenes.front()) > 1 &&
            !title.has(sum_of(*scene))) {
            break;
        }
        // Of three, a pair may stand in any two places.
        Strings shape;
        for (const std::string& draw : scene->chance) {
            shape.push_back(
                std::to_string(std::ranges::find(scene->chance, draw) - scene->chance.begin()));
        }
        if (seen.size() < (title.numbers().size() > 1 || draws > 2 ? most_rounds : 2) &&
            seen.emplace(draws > 2 ? 0 : sum_of(*scene), draws > 2  ? join(shape, "")
                                                         : is_words ? scene->chance.front()
                                                                    : "")
                .second) {
            for (const std::string& value : scores_in(talk, *scene, title)) {
                idea.add(moves_value(talk, *scene, value, claimed.contains("shown " + value)));
                idea.rests_on.insert("score " + value);
            }
            if (scene->before) {
                cases.note_path(idea, talk.scenes[*scene->before]);
            }
        }
    }
    idea.about = {outcome.name};
    idea.rests_on.insert("every round");
    return idea;
}

Idea check_of_outcome(const Cases& cases, const Title& title,
                      const std::set<std::string>& claimed) {
    const Talk& talk = cases.talk();
    if (!title.is_about("scoring") || (wants_only_showing(title) && !title.is_about("effects"))) {
        return {};
    }
    std::vector<Case> outcomes;
    std::vector<Weights> things;
    const auto add = [&](const Case& one, bool moves) {
        if (claimed.contains(one.name)) {
            return;
        }
        outcomes.push_back(one);
        things.emplace_back(one.weights).insert(one.hints.begin(), one.hints.end());
        if (!moves) {
            weigh(things.back(), terms_of(join(text::word_list("said_of_no_change"), " ")), 0.5);
        }
    };
    // Of two that a line may mean, the commoner comes first.
    std::vector<Case> all = cases.all();
    std::ranges::stable_sort(all, std::greater{},
                             [](const Case& one) { return one.scenes.size(); });
    for (const Case& one : all) {
        const bool moves = std::ranges::any_of(talk.values, [&](const Value& value) {
            return value.is_carried && one.sets.contains(value.variable);
        });
        if (!moves && (one.hints.empty() || !title.is_about("no_change"))) {
            continue;
        }
        // A right call of "higher" and one of "lower" may be one branch, and two lines.
        Case named = one;
        for (const Input& input : talk.inputs) {
            for (const Input::Choice& choice :
                 input.choices.size() == 2 ? input.choices : std::vector<Input::Choice>{}) {
                if (choice.name.size() > 3 && title.quotes(choice.name) && named.name == one.name) {
                    named.name += " " + choice.name;
                    std::erase_if(named.scenes, [&](auto* scene) {
                        return scene->typed.empty() || scene->typed.back().second != choice.typed;
                    });
                }
            }
        }
        add(named.scenes.empty() ? one : named, moves);
    }
    // "Each go costs 20", whatever comes of it.
    const Scenes charged = cases.plainest([&](const Scene& scene) {
        return std::ranges::any_of(scores_in(talk, scene, title), [&](const std::string& value) {
            const Sight* earlier = earlier_sight(talk, scene, value);
            return earlier != nullptr && title.has(earlier->number - scene.sight_of(value)->number);
        });
    });
    if (title.is_about("every_round") && !charged.empty()) {
        // The plainest is left for the line on that outcome.
        const auto last = std::find_if(charged.rbegin(), charged.rend(), [&](const Scene* one) {
            return one->typed == charged.front()->typed &&
                   one->chance.size() == charged.front()->chance.size();
        });
        Idea idea =
            check_of_outcome(cases, {.name = "every round", .scenes = {*last}}, title, claimed);
        idea.rests_on.erase("every round");
        return idea;
    }
    Idea idea;
    for (const std::size_t at : spoken_of(title, things, 0.4)) {
        if (idea.parts.empty() || title.is_about("several_cases")) {
            idea.add(check_of_outcome(cases, outcomes[at], title, claimed));
        }
    }
    // "A round's winner gets a point" is about either side.
    for (const Case& one : title.is_about("either_side") ? outcomes : std::vector<Case>{}) {
        idea.add(one.sets.empty() ? Idea{} : check_of_outcome(cases, one, title, claimed));
    }
    return idea;
}

Idea check_of_report(const Cases& cases, const Title& title, const std::set<std::string>& claimed) {
    const Talk& talk = cases.talk();
    std::vector<const Case*> outcomes;
    std::vector<Weights> things;
    for (const Case& one : cases.all()) {
        if (!one.branches.empty() && !claimed.contains("told " + one.name)) {
            outcomes.push_back(&one);
            things.emplace_back(one.weights).insert(one.hints.begin(), one.hints.end());
        }
    }
    const std::vector<std::size_t> named = spoken_of(title, things, 0.4);
    if (named.empty() || talk.pools.empty() || !title.is_about("remarks")) {
        return {};
    }
    const Case& outcome = *outcomes[named.front()];
    const SceneTest holds = [&](const Scene& scene) { return outcome.scenes.contains(&scene); };
    Idea idea = idea_of(talk, {});
    std::set<Strings> seen;
    for (const Scene* scene : cases.plainest(holds)) {
        const Scene* contrast = cases.nearest(*scene, std::not_fn(holds));
        if (contrast != nullptr && seen.size() < 2 && seen.insert(scene->chance).second) {
            idea.parts.push_back(says(talk, *scene, "something", contrast));
            if (scene->before) {
                cases.note_path(idea, talk.scenes[*scene->before]);
            }
        }
    }
    idea.about = {"told " + outcome.name};
    return idea;
}

Idea check_of_stopping(const Cases& cases, const Title& title) {
    const Talk& talk = cases.talk();
    Scenes ends =
        cases.plainest([](const Scene& scene) { return scene.is_over && !scene.typed.empty(); });
    const auto keep = [&](const SceneTest& test) {
        const bool has_any = std::ranges::any_of(ends, [&](auto* one) { return test(*one); });
        std::erase_if(ends, [&](auto* one) { return has_any && !test(*one); });
        return has_any;
    };
    const auto is_named = [&](const Scene& scene) {
        const auto& [index, value] = scene.typed.back();
        return is_given_up(talk, scene) &&
               (talk.inputs[index].is_aside
                    ? title.is_about("replay")
                    : title.quotes(talk.inputs[index].value_of(value)) || title.quotes(value));
    };
    // "A wrong call ends the game."
    for (const std::string& meaning : text::word_list("schemes_meanings")) {
        if (title.quotes(meaning) && title.place_of(meaning) < 2) {
            keep([&](const Scene& scene) { return has_meaning(scene, meaning); });
        }
    }
    if (title.is_about("running_out") || !keep(is_named)) {
        keep([&](const Scene& scene) { return !is_given_up(talk, scene); });
        keep([&](const Scene& scene) {
            return has_meaning(
                scene, title.is_about("lost") || title.is_about("running_out") ? "lost" : "won");
        });
    }
    if (!keep([](const Scene& scene) { return scene.before.has_value(); }) &&
        std::ranges::none_of(talk.inputs, &Input::is_aside)) {
        return {};
    }
    std::stable_partition(ends.begin(), ends.end(),
                          [](const Scene* scene) { return scene->typed.size() > 2; });
    if (ends.empty()) {
        return {};
    }
    const Scene& end = *ends.front();
    Idea idea = idea_of(talk, {conversation(talk, end, {"stops: true"})});
    // Another way to end, as when the other side wins.
    const Scenes others = cases.plainest([&](const Scene& scene) {
        return scene.is_over && scene.before && scene.taken != end.taken &&
               !is_given_up(talk, scene);
    });
    if (title.quotes("either") && !others.empty()) {
        idea.parts.push_back(conversation(talk, *others.front(), {"stops: true"}));
    }
    // Where the player gives up, it does not matter how the rounds went.
    if (!is_given_up(talk, end)) {
        cases.note_path(idea, end);
    }
    idea.rests_on.erase("rounds");
    idea.about = {is_given_up(talk, end) ? "giving up" : "rounds"};
    return idea;
}

Idea check_of_the_draw(const Cases& cases, const Title& title) {
    const Talk& talk = cases.talk();
    const auto shown_in = [&](const Scene& scene) {
        const text::Tokens all = text::reduce(join(scene.lines, "\n"));
        Strings shown;
        for (const std::string& draw : scene.chance) {
            const bool was_typed = std::ranges::any_of(scene.typed, [&](auto& one) {
                return talk.inputs[one.first].value_of(one.second) == draw;
            });
            if (!was_typed && text::holds(all, text::reduce(draw))) {
                add_once(shown, draw);
            }
        }
        return shown;
    };
    // "The keeper's dive" is what "The keeper dives left" shows.
    const bool names_it =
        title.is_about("the_draw") || title.is_about("chance") ||
        (!talk.scenes.empty() &&
         std::ranges::any_of(talk.scenes.front().lines, [&](const std::string& line) {
             return !talk.chance.empty() && contains(line, talk.chance.front()) &&
                    title.share_of(line) > 0.5;
         }));
    if (talk.chance.empty() || !names_it || !title.is_about("showing") ||
        title.quotes("number of") || title.is_about("lengths") || title.is_about("masks") ||
        title.quotes("computer s win")) {
        return {};
    }
    Idea idea = idea_of(talk, {});
    Strings seen;
    for (const Scene* scene : cases.plainest([&](const Scene& one) {
             const bool echoes = std::ranges::any_of(
                 one.typed, [&](auto& typed) { return is_among(typed.second, one.chance); });
             return shown_in(one).size() == talk.chance.size() && !echoes &&
                    one.chance.size() == talk.chance.size() &&
                    (!title.is_about("lost") || has_meaning(one, "lost"));
         })) {
        const Strings shown = shown_in(*scene);
        if (idea.parts.size() < 2 && !is_among(shown.front(), seen) &&
            parse_number(shown.front()).value_or(9) > 2) {
            append(seen, shown);
            const Strings keys{"shows: " + flow_values(shown)};
            idea.parts.push_back(scene->before ? long_conversation(talk, *scene, keys)
                                               : conversation(talk, *scene, keys));
            if (scene->before) {
                idea.rests_on.insert("rounds");
                break;
            }
        }
    }
    return idea;
}

Idea check_of_chance(const Cases& cases, const Title& title) {
    Idea idea = title.is_about("chance") ? drawing(cases.talk(), title) : Idea{};
    if (!idea.parts.empty()) {
        idea.add(check_of_the_draw(cases, title));
        idea.add(title.is_about("fresh_draws") ? check_of_fresh_draws(cases) : Idea{});
    }
    return idea;
}

}  // namespace grader::authoring::proposing
