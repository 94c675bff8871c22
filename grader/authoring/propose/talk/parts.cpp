#include "grader/authoring/propose/talk/parts.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/authoring/propose/talk/inputs.hpp"
#include "grader/authoring/propose/talk/sums.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using Typed = std::vector<std::pair<std::size_t, std::string>>;

/// A usual value goes without saying, unless `other` has another in its place.
std::string step_of(const Talk& talk, const Typed& typed, const Typed& other, bool is_one_of_many) {
    Strings entries;
    for (std::size_t index = 0; index < talk.inputs.size(); ++index) {
        const Input& input = talk.inputs[index];
        Strings values;
        for (const auto& [asked, value] : typed) {
            if (asked == index) {
                values.push_back(flow_value(input.value_of(value)));
            }
        }
        const bool is_usual =
            !is_one_of_many && !input.repeats && !input.usually.empty() &&
            std::ranges::none_of(std::array{&typed, &other}, [&](const Typed* all) {
                return std::ranges::any_of(*all, [&](const auto& one) {
                    return one.first == index && one.second != input.usually.front();
                });
            });
        if (!values.empty() && !is_usual) {
            const bool is_list = values.size() > 1 || (input.repeats && !is_one_of_many);
            entries.push_back(input.name + ": " + (is_list ? flow_list(values) : values.front()));
        }
    }
    return flow_map(entries);
}

std::string given_of(const Talk& talk, const Typed& typed, const Typed& other = {}) {
    std::vector<Typed> steps(1);
    bool has_menu = false;
    for (const auto& one : typed) {
        const Input& input = talk.inputs[one.first];
        const bool goes_again = input.is_aside && input.value_of(one.second) == "yes" &&
                                input.usually.front() != one.second;
        if (goes_again || (input.is_menu && has_menu)) {
            steps.emplace_back();
        }
        has_menu = has_menu || input.is_menu;
        if (!input.is_aside) {
            steps.back().push_back(one);
        }
    }
    if (!has_menu && steps.size() == 1) {
        return step_of(talk, steps.front(), other, false);
    }
    Strings texts;
    for (const Typed& step : steps) {
        texts.push_back(step_of(talk, step, {}, true));
    }
    return flow_list(texts);
}

Part part_with(const Strings& chance, const std::string& given, const Strings& keys) {
    Part part;
    if (!chance.empty()) {
        part.keys.push_back("chance: " + flow_values(chance));
    }
    if (given != "{}") {
        part.keys.push_back("given: " + given);
    }
    append(part.keys, keys);
    return part;
}

/// The words of its name that no other value has, and their kin.
Strings labels_of(const Talk& talk, const std::string& value, bool is_money) {
    const auto is_anothers = [&](const std::string& word) {
        const auto is_a_steps = [&](const Talk::Sum& sum) {
            return sum.value.empty() && sum.name != value &&
                   !terms_of(value).contains(stem(word)) && terms_of(sum.name).contains(stem(word));
        };
        return std::ranges::any_of(talk.sums, is_a_steps) ||
               std::ranges::any_of(talk.values, [&](const Value& other) {
                   return other.name != value && other.is_result &&
                          (terms_of(other.name).contains(stem(word)) ||
                           (terms_of(other.variable).contains(stem(word)) &&
                            !terms_of(value).contains(stem(word))));
               });
    };
    const Value* own = talk.value_called(value);
    Strings labels = own == nullptr ? split(value, '_') : own->labels;
    for (const std::string& word : own == nullptr ? Strings{} : telling_words(own->variable)) {
        if (word.size() > 2 && std::ranges::count(labels, stem(word), stem) == 0 &&
            !text::is_listed(word, "idle_variables")) {
            labels.push_back(word);
        }
    }
    std::erase_if(labels, is_anothers);
    if (std::ranges::all_of(split(value, '_'), is_anothers)) {
        labels.insert(labels.begin(), replace_all(value, "_", " "));
    }
    if (labels.size() > 1) {
        std::erase_if(labels, [&](const std::string& word) {
            return word != value && std::ranges::count(talk.inputs, word, &Input::name) > 0;
        });
    }
    for (const std::string& word : Strings(labels)) {
        for (const std::string& other : contains(word, " ") ? Strings{} : kin_of(word)) {
            if (!is_anothers(other) && (is_money || !text::is_listed(other, "money_labels"))) {
                add_once(labels, other);
            }
        }
    }
    return labels;
}

/// How to come to an input that only some choices lead to.
std::string way_to(const Talk& talk, std::size_t input) {
    const Scene* best = nullptr;
    const auto place = [&](const Scene& scene) {
        return std::ranges::find(scene.typed, input, &Typed::value_type::first) -
               scene.typed.begin();
    };
    for (const Scene& scene : talk.scenes) {
        if (best == nullptr && place(scene) < std::ssize(scene.typed)) {
            best = &scene;
        }
    }
    return best == nullptr
               ? "{}"
               : given_of(talk, {best->typed.begin(), best->typed.begin() + place(*best)});
}

/// In a game, a refusal is known by being unlike every ordinary reply.
Strings ordinary_values(const Input& input) {
    Strings values;
    for (const Strings& sort : input.sorts) {
        if (input.repeats && !input.is_menu && input.choices.empty() &&
            sort.front() != input.ender) {
            values.push_back(sort.front());
        }
    }
    return values;
}

Strings rule_keys(const Input& input, const Strings& accepts, const Strings& refuses,
                  bool complains) {
    const auto listed = [](Strings values) {
        std::ranges::transform(values, values.begin(), flow_value);
        return flow_list(values);
    };
    Strings keys;
    if (!accepts.empty()) {
        keys.push_back("accepts: " + listed(accepts));
    }
    if (!refuses.empty()) {
        keys.push_back("refuses: " + listed(refuses));
        if (complains && input.complains) {
            keys.emplace_back("complains: true");
        }
        if (!input.asks_again) {
            keys.emplace_back("asks_again: false");
        }
    }
    return keys;
}

Strings rule_of(const Input& input, const Tries& tries) {
    const auto within = [&](Strings values) {
        const bool is_range = input.kind == Input::Kind::number && input.edges.size() <= 2;
        std::erase_if(values, [&](const std::string& value) {
            const bool is_low = parse_number(value) <= parse_number(input.good.front());
            return is_range && parse_number(value) && !(is_low ? tries.low : tries.high);
        });
        return values;
    };
    Strings refuses = tries.range ? within(input.bad) : Strings{};
    if (tries.text && !input.bad_text.empty()) {
        refuses.push_back(input.bad_text);
    }
    if (input.refuses_blank &&
        (tries.blank || (refuses.empty() && input.kind == Input::Kind::text))) {
        refuses.emplace_back();
    }
    Strings accepts = tries.edges && !input.is_menu ? within(input.edges) : Strings{};
    // That it takes fractions, or a value that ends it, is another line's business.
    for (std::string& value : accepts) {
        if (const auto number = parse_number(value)) {
            value =
                format_number(value == input.ender && *number <= 0         ? *number + 1
                              : *number < parse_number(input.good.front()) ? std::ceil(*number)
                                                                           : std::floor(*number));
        }
    }
    if (tries.fraction && input.takes_fractions && !input.usually.empty()) {
        accepts.push_back(input.usually.front() + ".5");
    }
    accepts = accepts.empty() && !refuses.empty() ? ordinary_values(input) : accepts;
    if (input.is_menu) {
        accepts = {input.choices.front().name};
    }
    return refuses.empty() && (tries.range || tries.text)
               ? Strings{}
               : rule_keys(input, accepts, refuses, tries.complaint);
}

}  // namespace

Part conversation(const Talk& talk, const Scene& scene, const Strings& keys) {
    return part_with(scene.chance, given_of(talk, scene.typed), keys);
}

Part long_conversation(const Talk& talk, Scene scene, const Strings& keys) {
    for (const std::string& value : scene.spare) {
        scene.typed.emplace_back(scene.typed.back().first, value);
    }
    return conversation(talk, scene, keys);
}

Idea idea_of(const Talk& talk, std::vector<Part> parts) {
    Idea idea{.parts = std::move(parts), .entries = input_entries(talk)};
    for (const Talk::Sum& sum : talk.sums) {
        const std::string& value = sum.value.empty() ? sum.name : sum.value;
        const bool is_money = std::ranges::any_of(talk.scenes, [&](const Scene& scene) {
            return scene.sight_of(value) != nullptr && scene.sight_of(value)->decimals == 2;
        });
        Strings labels = labels_of(talk, value, is_money);
        labels = labels.empty() ? Strings{replace_all(value, "_", " ")} : labels;
        for (const std::string& word :
             is_money&&& sum == &talk.sums.back() ? text::word_list("last_amounts") : Strings{}) {
            if (std::ranges::none_of(idea.entries, [&](auto& other) {
                    return other.key == "values" && contains(other.value, word);
                })) {
                add_once(labels, word);
            }
        }
        Strings keys{"labelled: " + flow_values(labels), "is: " + scalar(formula_of(talk, sum))};
        if (is_money) {
            keys.emplace_back("within: 0.01");
        }
        idea.entries.push_back({"values", sum.name, flow_map(keys)});
    }
    return idea;
}

Part opens_with(const Talk& talk, const Scene& opening, Strings numbers) {
    const bool rests_on_chance = std::ranges::any_of(
        talk.openings, [&](const Scene& other) { return other.lines != opening.lines; });
    for (std::string& number : numbers) {
        number.insert(0, "number: ");
    }
    return part_with(rests_on_chance ? opening.chance : Strings{}, "{}",
                     {"dialogue: " + flow_list(numbers)});
}

Idea shows_values(const Talk& talk, const Scene& scene, const Strings& values, bool any) {
    Idea idea = idea_of(talk, {});
    Strings wanted;
    Strings sums;
    for (const std::string& value : values) {
        const Sight* sight = scene.sight_of(value);
        if (sight == nullptr) {
            continue;
        }
        const std::string key = talk.key_of(value);
        const bool is_a_sum = std::ranges::count(talk.sums, value, &Talk::Sum::value) > 0;
        const Strings labels = labels_of(talk, value, sight->decimals == 2);
        if (!is_a_sum && (key != value || (!labels.empty() && labels != Strings{value}))) {
            idea.entries.push_back(
                {"values", key,
                 flow_list(labels.empty() ? Strings{replace_all(value, "_", " ")} : labels)});
        }
        if (is_a_sum && !any && talk.sums.size() > 1) {
            sums.push_back(key);
        } else {
            wanted.push_back(key + ": " + (any ? "any" : sight->text));
        }
    }
    if (!wanted.empty()) {
        idea.parts = {conversation(talk, scene, {"shows: " + flow_map(wanted)})};
    }
    if (!sums.empty()) {
        idea.parts.push_back(conversation(talk, scene, {"works_out: " + flow_values(sums)}));
        for (const std::string& value : values) {
            idea.rests_on.insert("value " + value);
        }
    }
    return idea;
}

Part says(const Talk& talk, const Scene& scene, const std::string& meaning, const Scene* contrast) {
    if (contrast == nullptr) {
        return conversation(talk, scene, {"says: " + meaning});
    }
    std::string unlike = given_of(talk, contrast->typed, scene.typed);
    if (contrast->chance != scene.chance) {
        unlike = flow_map(part_with(contrast->chance, unlike, {}).keys);
    }
    return part_with(scene.chance, given_of(talk, scene.typed, contrast->typed),
                     {"says: " + meaning, "unlike: " + unlike});
}

std::string meaning_of(const std::string& line) {
    for (const std::string& meaning : text::word_list("meanings")) {
        if (has_meaning({.lines = {line}}, meaning)) {
            return meaning;
        }
    }
    return "something";
}

bool has_meaning(const Scene& scene, const std::string& meaning) {
    using check::conversation::Strength;
    thread_local std::map<std::pair<std::string, std::string>, Strength> known;
    // "Well done" is a win if it ends the game.
    const Strength enough = scene.is_over && meaning == "won" ? Strength::weak : Strength::sure;
    return std::ranges::any_of(scene.lines, [&](const std::string& line) {
        const auto [entry, is_new] = known.try_emplace({meaning, line}, Strength::none);
        for (const std::string& sentence :
             is_new ? check::conversation::sentences_of(line) : Strings{}) {
            entry->second =
                std::max(entry->second, check::conversation::strength_of(meaning, sentence));
        }
        return entry->second >= enough;
    });
}

Idea validation(const Talk& talk, const std::vector<std::size_t>& inputs, Tries tries) {
    std::vector<std::pair<std::string, Strings>> rules;
    std::vector<Strings> names;
    for (const std::size_t index : inputs) {
        const std::pair rule(way_to(talk, index), rule_of(talk.inputs[index], tries));
        if (!rule.second.empty()) {
            add_once(rules, rule);
            names.resize(rules.size());
            names[static_cast<std::size_t>(std::ranges::find(rules, rule) - rules.begin())]
                .push_back(talk.inputs[index].name);
        }
    }
    Idea idea = idea_of(talk, {});
    for (std::size_t at = 0; at < rules.size(); ++at) {
        Strings keys{"input: " + flow_values(names[at])};
        append(keys, rules[at].second);
        const Strings rule{"validates: " + flow_map(keys)};
        idea.parts.push_back(part_with(talk.chance, rules[at].first, rule));
    }
    return idea;
}

Idea validation_of(const Talk& talk, std::size_t input, const Strings& accepts,
                   const Strings& refuses, bool complains) {
    const Input& own = talk.inputs[input];
    Strings keys{"input: " + flow_value(own.name)};
    append(keys,
           rule_keys(own, accepts.empty() && !refuses.empty() ? ordinary_values(own) : accepts,
                     refuses, complains));
    Idea idea = idea_of(
        talk, {part_with(talk.chance, way_to(talk, input), {"validates: " + flow_map(keys)})});
    idea.once = "asking";
    return idea;
}

Idea drawing(const Talk& talk, const Title& title) {
    constexpr std::size_t most_items = 6;
    if (talk.pools.empty() || talk.scenes.empty()) {
        return {};
    }
    const Pool& pool = *std::ranges::max_element(
        talk.pools, {}, [&](const Pool& one) { return title.has(static_cast<double>(one.high)); });
    const Scene& first = talk.scenes.front();
    const auto draws = [&](const std::string& what) {
        return part_with({}, given_of(talk, first.typed), {"draws: " + what});
    };
    Part part = draws(fmt::format("{}..{}", pool.low, pool.high));
    if (!pool.items.empty()) {
        // In a longer list, students may have words of their own.
        part =
            draws(pool.items.size() < 4 ? flow_values(pool.items)
                                        : fmt::format("{{at_least: {}}}",
                                                      std::min(pool.items.size(), most_items - 1)));
    }
    Idea idea = idea_of(talk, {part});
    const auto longer = std::ranges::find_if(talk.scenes, [](const Scene& scene) {
        return scene.before && !scene.is_over && scene.typed.size() > 1;
    });
    if (title.is_about("one_draw") && longer != talk.scenes.end()) {
        idea.parts.push_back(conversation(talk, *longer, {"draws_once: true"}));
    }
    return idea;
}

}  // namespace grader::authoring::proposing
