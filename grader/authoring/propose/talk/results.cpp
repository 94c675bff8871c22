#include "grader/authoring/propose/talk/results.hpp"

#include <cmath>

#include "grader/authoring/propose/talk/games.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/sum_rules.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

constexpr std::size_t most_parts = 6;

bool is_result(const Talk& talk, const Sight& sight) {
    const Value* value = talk.value_called(sight.value);
    return value != nullptr && value->is_result;
}

bool is_echo(const Talk& talk, const Scene& scene, const std::string& word) {
    return std::ranges::any_of(scene.typed, [&](const auto& one) {
        return lower(talk.inputs[one.first].value_of(one.second)) == lower(word);
    });
}

bool differs(const Scene& scene, const Scene* contrast, const std::string& value) {
    const Sight* other = contrast == nullptr ? nullptr : contrast->sight_of(value);
    return scene.sight_of(value) != nullptr &&
           (other == nullptr || other->number != scene.sight_of(value)->number);
}

/// The result that the others lead up to: the total, or else the last.
std::string outcome_of(const Talk& talk, const Scene& scene, const Scene* contrast) {
    std::string last;
    std::string total;
    for (const Sight& sight : scene.sights) {
        if (is_result(talk, sight) && differs(scene, contrast, sight.value)) {
            last = sight.value;
            total = terms_of(last).contains("total") && talk.pools.empty() ? last : total;
        }
    }
    return total.empty() ? last : total;
}

/// Whether a value could hardly be on the screen by chance.
bool stands_out(const Scene& scene, const std::string& value) {
    const Sight* sight = scene.sight_of(value);
    return sight != nullptr && sight->echoes.empty() && !sight->is_draw &&
           std::abs(sight->number) > 2 &&
           std::ranges::count(scene.sights, sight->number, &Sight::number) <= 2;
}

Idea one_of(const std::vector<Idea>& ways) {
    Idea idea;
    Part part;
    for (const Idea& way : ways) {
        idea.add(way);
    }
    part.any = std::exchange(idea.parts, {});
    if (!part.any.empty()) {
        idea.parts = {part.any.size() == 1 ? part.any.front() : part};
    }
    return idea;
}

/// What a scene has that its contrast has not.
Idea difference(const Talk& talk, const Scene& scene, const Scene* contrast, const Title& title) {
    Strings remarks;
    for (std::size_t at = 0; at < scene.lines.size(); ++at) {
        const bool has_result = std::ranges::any_of(scene.sights, [&](const Sight& sight) {
            return sight.line == at && is_result(talk, sight);
        });
        const std::string wording = text::wording_of(scene.lines[at]);
        if (contrast != nullptr && !wording.empty() && !contrast->says(wording)) {
            if (const std::string word = result_in(scene.lines[at], contrast, title);
                !word.empty() && !is_echo(talk, scene, word)) {
                Idea idea = idea_of(talk, {conversation(talk, scene, {"shows: " + word})});
                for (const Value& value : talk.values) {
                    if (title.share_of(value.name) > 0.5 || values_named(talk, title).empty()) {
                        idea.rests_on.insert("value " + value.name);
                    }
                }
                return idea;
            }
            if (!has_result) {
                remarks.push_back(scene.lines[at]);
            }
        }
    }
    Strings named = values_named(talk, title);
    std::erase_if(named,
                  [&](const std::string& value) { return !differs(scene, contrast, value); });
    const std::string outcome = outcome_of(talk, scene, contrast);
    const auto remark = std::ranges::max_element(
        remarks, {}, [&](const std::string& line) { return title.fit(terms_of(line)); });
    if (remark != remarks.end() &&
        (outcome.empty() || title.is_about("remarks") ||
         (named.empty() && !title.is_about("sums") && title.share_of(*remark) > 0.4))) {
        Idea idea = idea_of(talk, {says(talk, scene, meaning_for(*remark, title), contrast)});
        idea.is_sure = title.is_about("remarks") || title.share_of(*remark) > 0.6;
        return idea;
    }
    if (!named.empty() && title.is_about("showing")) {
        Idea idea = shows_values(talk, scene, named, wants_only_showing(title));
        (wants_only_showing(title) ? idea.unchecked : idea.rests_on)
            .insert("value " + named.front());
        return idea;
    }
    if (scene.before && title.is_about("change") && !outcome.empty()) {
        return moves_value(talk, scene, named.empty() ? outcome : named.front());
    }
    // A student may show only the final figure, or have another fault in it.
    std::erase_if(named, [&](const std::string& value) {
        return contrast != nullptr && contrast->sight_of(value) != nullptr &&
               contrast->sight_of(value)->number != 0;
    });
    Idea idea = one_of({shows_values(talk, scene, {outcome}), shows_values(talk, scene, named)});
    named.push_back(outcome);
    for (const std::string& value : named) {
        idea.rests_on.insert("value " + value);
    }
    return idea;
}

void add_case(Idea& idea, const Cases& cases, const SceneTest& holds, bool is_extra,
              const Title& title) {
    const Talk& talk = cases.talk();
    const auto add = [&](const Scene& scene, const Scene* contrast) {
        const Idea part = difference(talk, scene, contrast, title);
        if (!part.parts.empty() && idea.parts.size() < most_parts) {
            idea.add(part);
            idea.is_sure = idea.is_sure && part.is_sure;
            cases.note_path(idea, scene);
        }
        return !part.parts.empty();
    };
    const auto edges = wants_only_showing(title) && !title.is_about("exclusion")
                           ? decltype(cases.edges(holds)){}
                           : cases.edges(holds);
    const Scenes inside = cases.plainest(holds);
    for (std::size_t at = 0; at < std::min(inside.size(), most_parts); ++at) {
        const Scene* contrast =
            cases.nearest(*inside[at], [&](const Scene& other) { return !holds(other); });
        // An edge can be a single unit into a band, which says little of its rate.
        const bool is_edge = std::ranges::count(edges, inside[at],
                                                &std::pair<const Scene*, const Scene*>::first) > 0;
        if (is_edge ? is_extra : add(*inside[at], contrast)) {
            if (edges.empty() && contrast != nullptr && title.is_about("exclusion") && is_extra) {
                idea.add(shows_values(talk, *contrast, {outcome_of(talk, *contrast, inside[at])}));
            }
            break;
        }
    }
    for (const auto& [scene, beyond] : edges) {
        // "8000 or more is Active, and anything less is Idle."
        for (const std::string& line : is_extra ? Strings{} : beyond->lines) {
            const std::string word = result_in(line, scene, title);
            if (!word.empty() && title.quotes(word) && !scene->says(text::wording_of(line))) {
                add(*beyond, scene);
            }
        }
        if (add(*scene, beyond) && is_extra &&
            idea.rests_on.contains("value " + outcome_of(talk, *beyond, scene))) {
            idea.add(shows_values(talk, *beyond, {outcome_of(talk, *beyond, scene)}));
        }
    }
}

/// The first scene of each kind, where scenes of one kind have equal keys.
template <typename Key>
Scenes one_for_each(const Scenes& scenes, std::size_t most, Key key) {
    Scenes chosen;
    std::set<decltype(key(*scenes.front()))> seen;
    for (const Scene* scene : scenes) {
        if (chosen.size() < most && seen.insert(key(*scene)).second) {
            chosen.push_back(scene);
        }
    }
    return chosen;
}

Strings choices_in(const Talk& talk, const Scene& scene, const Title& title) {
    Strings choices;
    for (const auto& [index, value] : scene.typed) {
        const Input& input = talk.inputs[index];
        if (input.choices.size() > 2 ||
            (!input.choices.empty() && title.share_of(input.name) > 0)) {
            choices.push_back(value);
        }
    }
    return choices;
}

}  // namespace

bool wants_only_showing(const Title& title) {
    return title.is_about("showing") && !title.is_about("rightness") &&
           (title.numbers().empty() || title.quotes("out of")) && !title.is_about("change");
}

Strings values_named(const Talk& talk, const Title& title) {
    const auto share = [&](const Value& value) {
        // "A wrong guess" is not the number of guesses.
        const bool is_an_inputs = std::ranges::any_of(talk.inputs, [&](const Input& input) {
            return input.repeats && input.choices.empty() && stem(input.name) == stem(value.name);
        });
        Strings labels = value.labels;
        std::erase_if(labels, [&](const std::string& label) {
            return std::ranges::any_of(
                talk.inputs, [&](const Input& input) { return stem(input.name) == stem(label); });
        });
        return value.is_result && (!is_an_inputs || title.is_about("counts"))
                   ? std::max({title.share_of(value.name), title.share_of(join(labels, " ")),
                               0.9 * std::min(title.fit(terms_of(value.variable)), 1.0),
                               title.fit(value.terms) / 3})
                   : 0;
    };
    const auto best = std::ranges::max_element(talk.values, {}, share);
    Strings named;
    for (const Value& value : talk.values) {
        if (share(value) >= std::clamp(share(*best), 0.45, 1.0)) {
            named.push_back(value.name);
        }
    }
    // "Each type of ticket" is the values that are named after inputs.
    Strings of_inputs;
    for (const Value& value : talk.values) {
        if (value.is_result && std::ranges::any_of(talk.inputs, [&](const Input& input) {
                return Title(input.name).share_of(value.name) >= 0.5;
            })) {
            of_inputs.push_back(value.name);
        }
    }
    return title.is_about("each") && of_inputs.size() > 1 && named.empty() ? of_inputs : named;
}

std::string result_in(const std::string& line, const Scene* contrast, const Title& title) {
    static const RE2 word(R"((\pL+[*+]?))");
    const Strings others =
        split(text::wording_of(contrast == nullptr ? "" : join(contrast->lines, " ")), ' ');
    const std::size_t colon = line.rfind(':');
    const std::string tail = line.substr(colon == std::string::npos ? 0 : colon + 1);
    Strings own;
    Strings quoted;
    re2::StringPiece rest(tail);
    for (std::string one; RE2::FindAndConsume(&rest, word, &one);) {
        if (!is_among(lower(one), others) || (one.size() == 1 && one != lower(one) && one != "I")) {
            own.push_back(one);
            // The scheme writes it as a name: "Gold is given for 5 points".
            if (one != lower(one) &&
                partial_match(title.text(), "\\b" + RE2::QuoteMeta(one) + "(?:\\W|$)") &&
                (one.size() == 1 || !text::is_listed(lower(one), "idle_words"))) {
                quoted.push_back(one);
            }
        }
    }
    const bool is_labelled = colon != std::string::npos && contrast != nullptr &&
                             std::ranges::any_of(contrast->lines, [&](const std::string& other) {
                                 return other.starts_with(line.substr(0, colon + 1));
                             });
    const bool is_alone = own.size() == 1 && text::wording_of(line) == lower(own.front());
    const bool is_plain = meaning_of(line) == "something";
    const std::string result = !quoted.empty() && is_plain ? quoted.front()
                               : !own.empty() && own.size() < 3 &&
                                       (is_labelled || (is_alone && is_plain && title.quotes(line)))
                                   ? own.front()
                                   : "";
    if (own.size() > 1 && result == own.front() && title.quotes(join(own, " "))) {
        return flow_value(join(own, " "));
    }
    const Strings label = telling_words(line.substr(0, is_labelled ? colon : 0));
    return result.empty() ? ""
           : result.size() < 3 && !label.empty()
               ? flow_map({label.back() + ": " + flow_value(result)})
               : flow_value(result);
}

std::string meaning_for(const std::string& line, const Title& title) {
    const std::string meaning = meaning_of(line);
    // A keeper's "Saved!" does not say that a job is done.
    return meaning == "done" || (text::is_listed(meaning, "schemes_meanings") &&
                                 !title.text().empty() && !title.is_about(meaning))
               ? "something"
               : meaning;
}

Idea check_of_cases(const Cases& cases, const std::vector<const Case*>& chosen,
                    const Title& title) {
    Idea idea;
    const SceneTest has_all = [&](const Scene& scene) {
        return std::ranges::all_of(chosen, [&](auto* one) { return one->scenes.contains(&scene); });
    };
    const Scenes together =
        chosen.size() > 1 && title.is_about("both") ? cases.plainest(has_all) : Scenes{};
    if (!together.empty()) {
        idea = difference(cases.talk(), *together.front(), nullptr, Title(""));
        cases.note_path(idea, *together.front());
    }
    for (const Case* one : chosen) {
        if (together.empty()) {
            add_case(
                idea, cases, [&](const Scene& scene) { return one->scenes.contains(&scene); },
                one->is_extra, title);
        }
        if (!wants_only_showing(title)) {
            idea.about.insert(one->name);
        }
    }
    return idea;
}

Idea check_of_values(const Cases& cases, Strings values, const Title& title) {
    const Talk& talk = cases.talk();
    const Scenes ends = cases.plainest([&](const Scene& scene) {
        return scene.is_over && !outcome_of(talk, scene, nullptr).empty();
    });
    const std::string outcome = ends.empty() ? "" : outcome_of(talk, *ends.front(), nullptr);
    if (values.empty()) {
        values = {outcome};
    }
    if (Idea shown = wants_only_showing(title) ? shows_sums(talk, values) : Idea{};
        !shown.parts.empty()) {
        return shown;
    }
    Scenes scenes = cases.plainest([&](const Scene& scene) {
        return std::ranges::all_of(values,
                                   [&](auto& value) { return scene.sight_of(value) != nullptr; });
    });
    if (scenes.empty() && values.size() > 1) {
        return check_of_values(cases, {values.front()}, title);
    }
    if (scenes.empty()) {
        return {};
    }
    const auto number_in = [&](const Scene* scene) {
        return scene->sight_of(values.front())->number;
    };
    const double lowest = number_in(std::ranges::min(scenes, {}, number_in));
    const double highest = number_in(std::ranges::max(scenes, {}, number_in));
    // Unfinished code shows the lowest or the highest anyway.
    std::ranges::stable_sort(scenes, std::greater{}, [&](const Scene* scene) {
        const Sight* earlier =
            scene->before ? talk.scenes[*scene->before].sight_of(values.front()) : nullptr;
        const bool has_moved =
            earlier == nullptr ? !title.is_about("change") : earlier->number != number_in(scene);
        // A count is plainest where the player ends the game, however the rounds went.
        const bool is_counted = talk.value_called(values.front())->is_carried &&
                                number_in(scene) > 1 && scene->is_over && is_given_up(talk, *scene);
        return std::tuple(scene->is_over || !title.is_about("at_the_end"),
                          is_counted && title.is_about("at_the_end"), has_moved,
                          number_in(scene) > lowest && number_in(scene) < highest,
                          earlier != nullptr || stands_out(*scene, values.front()));
    });
    const bool any = wants_only_showing(title);
    const Scene& plain = *scenes.front();
    Scenes chosen = one_for_each(scenes, 4, [&](const Scene& scene) {
        return scene.taken == plain.taken || title.is_about("each")
                   ? choices_in(talk, scene, title)
                   : choices_in(talk, plain, title);
    });
    chosen =
        one_for_each(chosen, any || plain.before || !talk.pools.empty() ? 1 : 4,
                     [&](const Scene& scene) { return scene.sight_of(values.front())->number; });
    // A count in a student's own words is known by being right twice.
    const auto second = std::ranges::find_if(scenes, [&](const Scene* scene) {
        return number_in(scene) > 1 && number_in(scene) != number_in(&plain) &&
               scene->is_over == plain.is_over &&
               is_given_up(talk, *scene) == is_given_up(talk, plain) &&
               scene->chance == plain.chance;
    });
    if (!any && chosen.size() == 1 && number_in(&plain) <= 12 && second != scenes.end() &&
        !title.is_about("change")) {
        chosen.push_back(*second);
    }
    Idea idea;
    for (const Scene* scene : chosen) {
        if (any || !talk.sums.empty() || is_among(outcome, values) || title.is_about("showing") ||
            scene->before || scene->sight_of(values.front())->decimals != 2) {
            idea.add(title.is_about("change") && values.size() == 1
                         ? moves_value(talk, *scene, values.front())
                         : shows_values(talk, *scene, values, any));
        } else {
            idea.add(one_of(
                {shows_values(talk, *scene, values), shows_values(talk, *scene, {outcome})}));
        }
        // How the rounds went does not change how many there were.
        Idea path;
        cases.note_path(path, *scene);
        std::ranges::copy_if(path.rests_on, std::inserter(idea.rests_on, idea.rests_on.end()),
                             [&](const std::string& thing) {
                                 return is_given_up(talk, *scene) ? thing == "giving up"
                                                                  : thing == "rounds" || !any;
                             });
    }

    for (const std::string& value : values) {
        (any ? idea.unchecked : idea.rests_on).insert("value " + value);
    }
    if (!any) {
        idea.about = {"value " + values.front()};
        for (const std::string& value : values) {
            for (const Value& other : talk.values) {
                if (talk.value_called(value)->sources.contains(other.variable)) {
                    idea.rests_on.insert("value " + other.name);
                }
            }
        }
        if (!idea.parts.front().any.empty()) {
            idea.rests_on.insert("value " + outcome);
        }
    }
    return idea;
}

Idea check_of_meaning(const Cases& cases, const std::string& meaning, const Title& title) {
    const Talk& talk = cases.talk();
    const SceneTest means = [&](const Scene& scene) { return has_meaning(scene, meaning); };
    Scenes scenes = cases.plainest(means);
    const auto keep = [&](const SceneTest& test) {
        if (std::ranges::any_of(scenes, [&](const Scene* scene) { return test(*scene); })) {
            std::erase_if(scenes, [&](const Scene* scene) { return !test(*scene); });
        }
    };
    // Of several ways to win, the one that the title describes.
    std::vector<Weights> ways;
    std::vector<const Case*> narrower;
    for (const Case& one : cases.all()) {
        if (one.scenes.size() < scenes.size() &&
            std::ranges::all_of(one.scenes, [&](auto* scene) { return means(*scene); })) {
            narrower.push_back(&one);
            ways.push_back(one.weights);
            std::erase_if(ways.back(),
                          [&](const auto& term) { return Title(term.first).is_about(meaning); });
        }
    }
    if (const auto named = spoken_of(title, ways); !named.empty() && !title.is_about("each")) {
        keep([&](const Scene& scene) { return narrower[named.front()]->scenes.contains(&scene); });
    }
    keep([&](const Scene& scene) { return scene.is_over == title.is_about("ending"); });
    // "3 or more goals" is tried at 3, and "fewer" at 2.
    for (const double apart :
         title.numbers().size() == 1 && (title.is_about("high_end") || title.is_about("low_end"))
             ? std::vector{1.0, 0.0}
             : std::vector<double>{}) {
        keep([&](const Scene& scene) {
            return std::ranges::any_of(scene.sights, [&](const Sight& one) {
                return is_result(talk, one) &&
                       std::abs(one.number - title.numbers().front()) <= apart;
            });
        });
    }
    const std::size_t length = scenes.empty() ? 0 : scenes.front()->typed.size();
    keep([&](const Scene& scene) { return scene.typed.size() <= length; });
    // "A total of 7 or 11"
    const auto number_named = [&](const Scene& scene) {
        const auto sight = std::ranges::find_if(scene.sights, [&](const Sight& one) {
            return is_result(talk, one) && title.has(one.number);
        });
        return sight == scene.sights.end() ? "" : sight->text;
    };
    const bool of_numbers =
        title.numbers().size() > 1 && !scenes.empty() && !number_named(*scenes.front()).empty();
    Idea idea = idea_of(talk, {});
    for (const Scene* scene :
         of_numbers
             ? one_for_each(scenes, 3, number_named)
             : one_for_each(
                   scenes,
                   title.is_about("each") || (meaning == "drawn" && !title.is_about("ending")) ? 3
                                                                                               : 1,
                   [](const Scene& one) { return one.typed; })) {
        // The end of a game is told from the round before it, and a round from its opposite.
        const Scene* contrast =
            cases.nearest(*scene, [&](const Scene& other) { return !means(other); });
        const bool ends_rounds = scene->is_over && scene->before;
        if (ends_rounds && !means(talk.scenes[*scene->before])) {
            contrast = &talk.scenes[*scene->before];
        }
        const bool runs_out = ends_rounds && meaning == "lost" && !scene->spare.empty() &&
                              talk.inputs[scene->typed.back().first].choices.empty();
        idea.parts.push_back(runs_out ? long_conversation(talk, *scene, {"says: lost"})
                                      : says(talk, *scene, meaning, contrast));
        if (meaning == "drawn" && title.is_about("exclusion")) {
            idea.parts.back().keys.emplace_back("never_says: [won, lost]");
        } else if (contrast != nullptr && title.is_about("exclusion")) {
            const Scene* early =
                cases.plainest([&](const Scene& other) { return !means(other); }).front();
            idea.parts.push_back(conversation(talk, *early, {"never_says: " + meaning}));
        }
        if (const std::string outcome = outcome_of(talk, *scene, contrast);
            !outcome.empty() && meaning == "wrong" && title.is_about("correction")) {
            idea.parts.push_back(
                conversation(talk, *scene, {"shows: " + scene->sight_of(outcome)->text}));
        }
        if (ends_rounds) {
            cases.note_path(idea, talk.scenes[*scene->before]);
            idea.rests_on.insert("rounds");
        }
    }
    return idea;
}

std::string mask_in(const std::string& line, const Scene& scene) {
    const std::string mask = lower(replace_all(line.substr(line.find(':') + 1), " ", ""));
    const std::string word = scene.chance.size() == 1 ? lower(scene.chance.front()) : "";
    const auto is_blank = [](char sign) { return contains("_*-", {&sign, 1}); };
    std::string plain = mask;
    std::ranges::replace_if(plain, is_blank, '_');
    return contains(plain, "_") && std::ranges::equal(plain, word,
                                                      [](char shown, char letter) {
                                                          return shown == '_' || shown == letter;
                                                      })
               ? plain
               : "";
}

}  // namespace grader::authoring::proposing
