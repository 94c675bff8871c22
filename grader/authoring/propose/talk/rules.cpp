#include "grader/authoring/propose/talk/rules.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/talk/games.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/results.hpp"
#include "grader/authoring/propose/talk/scenes.hpp"
#include "grader/authoring/propose/talk/sum_rules.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

using Indexes = std::vector<std::size_t>;

/// By their names, or else by their other words, their choices and their limits.
Indexes inputs_named(const Talk& talk, const Title& title) {
    std::vector<double> scores;
    for (const Input& input : talk.inputs) {
        double score =
            std::max(title.share_of(input.name), title.fit(terms_of(join(input.asked, " "))) / 2);
        const auto is_named = [&](const std::string& edge) {
            return parse_number(edge) ? title.has(*parse_number(edge)) : title.quotes(edge);
        };
        if (input.edges.size() > 1 && std::ranges::count_if(input.edges, is_named) > 1) {
            score += 0.75;
        }
        scores.push_back(input.is_aside ? 0 : std::min(score, 1.0));
    }
    Indexes named;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        if (scores[index] >= 0.5 && scores[index] >= 0.7 * std::ranges::max(scores)) {
            named.push_back(index);
        }
    }
    return named;
}

Indexes inputs_where(const Talk& talk, const std::function<bool(const Input&)>& test) {
    Indexes found;
    for (std::size_t index = 0; index < talk.inputs.size(); ++index) {
        if (test(talk.inputs[index])) {
            found.push_back(index);
        }
    }
    return found;
}

/// "Any other choice" is about bad input only beside "asked again" or "message".
bool is_of_refusing(const Title& title) {
    const bool is_met =
        title.is_about("repeating") || title.is_about("complaint") || title.is_about("crashing");
    return title.is_about("refusing") ||
           (is_met && (title.is_about("bad_input") || title.is_about("text"))) ||
           (title.is_about("range") && title.is_about("repeating") && title.is_about("asking"));
}

Idea check_of_complaints(const Talk& talk, const Indexes& inputs) {
    Idea idea = idea_of(talk, {});
    for (const std::size_t index : inputs) {
        const Input& input = talk.inputs[index];
        Part part;
        for (const std::string& bad : input.usually.empty() ? Strings{} : input.bad) {
            const Scene good{.typed = {{index, input.usually.front()}}};
            part.any.push_back(says(talk, {.typed = {{index, bad}}}, "invalid", &good));
        }
        if (!part.any.empty()) {
            idea.parts.push_back(part);
        }
    }
    return idea;
}

Idea check_of_validation(const Talk& talk, const Title& title, const Idea& earlier) {
    Indexes inputs = inputs_named(talk, title);
    const bool is_a_loop =
        std::ranges::any_of(inputs, [&](auto at) { return talk.inputs[at].repeats; });
    const bool refuses =
        is_of_refusing(title) || (title.is_about("repeating") && !is_a_loop &&
                                  !title.is_about("stopping") && !title.is_about("replay"));
    if (!refuses &&
        (!title.is_about("accepting") || title.is_about("showing") || title.is_about("case"))) {
        return {};
    }
    const bool of_text = title.is_about("text");
    const bool of_range = title.is_about("range") || !of_text;
    Tries tries{.edges = of_range,
                .range = refuses && of_range,
                .text = refuses && of_text,
                .blank = title.is_about("blank"),
                .complaint = title.is_about("complaint"),
                .low = title.is_about("low_end") || !title.is_about("high_end") || title.has(0),
                .high = title.is_about("high_end") || !title.is_about("low_end"),
                .fraction = title.is_about("fractions") && !refuses};
    std::erase_if(inputs, [&](std::size_t at) { return refuses && !talk.inputs[at].validates(); });
    // "A negative reading" is not one that is below some other.
    const auto takes_only_more = [&](std::size_t at) {
        return talk.inputs[at].bad.empty() || parse_number(talk.inputs[at].bad.front()) > 0;
    };
    if (title.quotes("negative") && title.numbers().empty() &&
        !std::ranges::all_of(inputs, takes_only_more)) {
        std::erase_if(inputs, takes_only_more);
    }
    bool is_sure = true;
    if (inputs.empty()) {
        inputs = inputs_where(talk, [&](const Input& input) {
            return of_range ? !input.bad.empty() && !input.is_optional : !input.bad_text.empty();
        });
        is_sure = refuses && (inputs.size() == 1 || !of_range || title.is_about("each"));
    }
    // A choice has no range: any other word is what it refuses.
    if (std::ranges::all_of(inputs,
                            [&](auto at) { return talk.inputs[at].kind != Input::Kind::number; })) {
        tries.range = refuses;
    }
    // That it complains is all that such a line asks.
    if (title.is_about("complaint") && title.is_about("showing") && !title.is_about("repeating") &&
        !title.is_about("range") && !of_text && talk.pools.empty()) {
        return check_of_complaints(talk, inputs);
    }
    // An earlier line has its limits, and leaves only the asking again.
    if (inputs.size() == 1 && of_range && !title.is_about("range") &&
        !talk.inputs[inputs.front()].bad.empty() &&
        earlier.about.contains("limits of " + talk.inputs[inputs.front()].name)) {
        Idea again = idea_of(talk, {Part{}});
        for (const std::string& bad : talk.inputs[inputs.front()].bad) {
            again.parts.front().any.push_back(
                validation_of(talk, inputs.front(), {}, {bad}, tries.complaint).parts.front());
        }
        again.once = "asking";
        return again;
    }
    Idea idea = validation(talk, inputs, tries);
    for (const std::size_t index :
         refuses&& of_range&& tries.low&& tries.high ? inputs : Indexes{}) {
        idea.about.insert("limits of " + talk.inputs[index].name);
    }
    idea.is_sure = is_sure;
    idea.once = refuses && of_range ? "asking" : "";
    return idea;
}

/// A refused value costs no turn.
Idea check_of_ignoring(const Cases& cases, const Title& title) {
    const Talk& talk = cases.talk();
    const Indexes inputs = inputs_where(talk, [](const Input& input) {
        return input.repeats && !input.is_menu && input.validates();
    });
    const Scenes ends =
        cases.plainest([](const Scene& scene) { return scene.is_over && scene.before; });
    if (!title.is_about("ignoring") || !is_of_refusing(title) || inputs.empty() || ends.empty()) {
        return {};
    }
    const Input& input = talk.inputs[inputs.front()];
    const Scene* longest = *std::ranges::max_element(ends, {}, [&](const Scene* scene) {
        return scene->typed.size() > 8 || scene->chance != ends.front()->chance
                   ? 0
                   : scene->typed.size();
    });
    Part part;
    const bool of_text = !input.bad_text.empty() && (input.bad.empty() || title.is_about("text"));
    for (const std::string& bad : of_text             ? Strings{input.bad_text}
                                  : input.bad.empty() ? Strings{""}
                                                      : input.bad) {
        part.any.push_back(conversation(
            talk, *longest, {"ignores: " + flow_map({input.name + ": " + flow_value(bad)})}));
    }
    return idea_of(talk, {part});
}

/// A choice that changes the result does so in the other case too, if it does in its own.
Idea check_of_like_treatment(const Talk& talk, std::size_t index) {
    const Scene& usual = talk.scenes.front();
    for (Scene scene : talk.sums.empty() ? std::vector<Scene>{} : talk.scenes) {
        const Sight* result = scene.sight_of(talk.sums.back().value);
        const Sight* plain = usual.sight_of(talk.sums.back().value);
        const auto typed =
            std::ranges::find(scene.typed, index, &std::pair<std::size_t, std::string>::first);
        if (result != nullptr && plain != nullptr && result->number != plain->number &&
            typed != scene.typed.end() && typed->second != talk.inputs[index].usually.front() &&
            distance(usual, scene) <= 1) {
            const Part unproved = conversation(talk, scene, {"never_shows: " + result->text});
            const std::string value = talk.inputs[index].value_of(typed->second);
            typed->second = value == in_capitals(value) ? lower(value) : in_capitals(value);
            return idea_of(
                talk, {{.any = {conversation(talk, scene,
                                             {"shows: " + flow_map({talk.sums.back().name + ": " +
                                                                    result->text})}),
                                unproved}}});
        }
    }
    return {};
}

Idea check_of_case(const Talk& talk, const Title& title) {
    Indexes inputs = inputs_named(talk, title);
    inputs = inputs.empty() ? inputs_where(talk, [](const Input&) { return true; }) : inputs;
    Idea idea = idea_of(talk, {});
    for (const std::size_t index : title.is_about("case") ? inputs : Indexes{}) {
        Talk other{.chance = talk.chance, .inputs = talk.inputs};
        Input& input = other.inputs[index];
        input.edges.resize(std::min<std::size_t>(input.edges.size(), 2));
        for (std::string& edge : input.edges) {
            const std::size_t count = &edge == &input.edges.front() ? edge.size() : 1;
            edge = edge == in_capitals(edge)
                       ? lower(edge)
                       : in_capitals(edge.substr(0, count)) + edge.substr(count);
        }
        if (input.ignores_case && !input.bad.empty() && !input.choices.empty()) {
            idea.add(validation(other, {index}, {.range = false, .text = false}));
            idea.add(check_of_like_treatment(talk, index));
        } else if (input.ignores_case && is_among(input.ender, talk.chance)) {
            const Scene win{.chance = talk.chance, .typed = {{index, in_capitals(input.ender)}}};
            idea.parts.push_back({.any = {conversation(talk, win, {"says: won"}),
                                          conversation(talk, win, {"stops: true"})}});
        }
    }
    return idea;
}

/// It goes round again if it is told to, and then stops.
Idea check_of_replay(const Cases& cases) {
    const Talk& talk = cases.talk();
    const Scenes scenes = cases.plainest([&](const Scene& scene) {
        return scene.is_over && std::ranges::count_if(scene.typed, [&](auto& one) {
                                    return talk.inputs[one.first].is_aside;
                                }) > 1;
    });
    return scenes.empty() ? Idea{}
                          : idea_of(talk, {conversation(talk, *scenes.front(), {"stops: true"})});
}

/// "The player gets exactly 7 tries."
Idea check_of_turns(const Cases& cases, const Title& title) {
    const Talk& talk = cases.talk();
    const auto turns =
        title.quotes("exactly") && title.numbers().size() == 1 && !title.is_about("scoring")
            ? title.numbers().front()
            : title.number_before("turns");
    const auto times = [](const Scene& scene) {
        return static_cast<double>(std::ranges::count(scene.typed, scene.typed.back().first,
                                                      &std::pair<std::size_t, std::string>::first));
    };
    const Scenes ends = cases.plainest([&](const Scene& scene) {
        return scene.is_over && scene.before && !scene.spare.empty() && turns > 1 &&
               times(scene) == turns;
    });
    if (ends.empty()) {
        return {};
    }
    Scene scene = *ends.front();
    scene.spare.resize(1);
    Idea idea = idea_of(
        talk, {long_conversation(
                  talk, scene,
                  {fmt::format("asks: {{{}: {}}}", talk.inputs[scene.typed.back().first].name,
                               format_number(times(scene)))})});
    idea.rests_on = {"rounds"};
    return idea;
}

Idea check_of_meanings(const Cases& cases, const Title& title) {
    Idea idea;
    for (const std::string& meaning : text::word_list("schemes_meanings")) {
        // "The computer wins" is the player's loss.
        const bool is_a_loss = meaning == "won" && title.quotes("computer") &&
                               title.is_about("lost") && !title.quotes("winner") &&
                               !title.quotes("player wins") && !title.quotes("or");
        const bool is_a_repeat = meaning != "repeated" && title.is_about("repeated");
        if (title.is_about(meaning) && !is_a_loss && !is_a_repeat) {
            idea.add(check_of_meaning(cases, meaning, title));
        }
    }
    return idea;
}

/// A word that was typed or chosen is shown with the results.
Idea check_of_echo(const Cases& cases, const Title& title) {
    const Talk& talk = cases.talk();
    Idea idea = idea_of(talk, {});
    for (const std::size_t index : title.is_about("showing") && !title.is_about("asking")
                                       ? inputs_named(talk, title)
                                       : Indexes{}) {
        const Input& input = talk.inputs[index];
        const std::string word = input.kind == Input::Kind::number || input.usually.empty()
                                     ? ""
                                     : input.value_of(input.usually.front());
        const Scenes scenes = cases.plainest([&](const Scene& scene) {
            return word.size() > 2 && scene.is_over &&
                   text::holds(text::reduce(join(scene.lines, "\n")), text::reduce(word));
        });
        if (!scenes.empty()) {
            idea.parts.push_back(
                conversation(talk, *scenes.front(), {"shows: " + flow_value(word)}));
        }
    }
    return idea;
}

Idea check_of_results(const Cases& cases, const Title& title, const Idea& earlier) {
    const Talk& talk = cases.talk();
    Strings values = values_named(talk, title);
    // "The average is the total divided by the days" is not about the total.
    const auto is_done = [&](const std::string& value) {
        return earlier.about.contains("value " + value);
    };
    if (!title.is_about("showing") && !std::ranges::all_of(values, is_done)) {
        std::erase_if(values, is_done);
    }
    const bool of_both = title.is_about("both") && cases.named_in(title, 0.5).size() == 2;
    Idea idea = check_of_cases(cases, cases.named_in(title, of_both ? 0.5 : 0.8), title);
    // A game's branches share their words, so those alone settle nothing.
    if (!talk.pools.empty() && !title.is_about("remarks")) {
        idea = values.empty() || !title.numbers().empty() ? idea : Idea{};
        idea.is_sure = false;
    }
    if (idea.parts.empty() && values.empty() && !title.is_about("sums")) {
        idea = check_of_echo(cases, title);
    }
    if (idea.parts.empty()) {
        idea = check_of_values(cases, values, title);
        idea.is_sure = talk.pools.empty() ? !values.empty() || title.is_about("sums")
                                          : !values.empty() && (title.is_about("showing") ||
                                                                title.is_about("counts"));
    }
    return idea;
}

/// The word with blanks, at first or as letters are found.
Idea check_of_mask(const Cases& cases, const Title& title) {
    const auto mask_of = [](const Scene& scene) {
        const auto line = std::ranges::find_if(
            scene.lines, [&](auto& one) { return !mask_in(one, scene).empty(); });
        return line == scene.lines.end() ? "" : mask_in(*line, scene);
    };
    const Scenes scenes = cases.plainest([&](const Scene& scene) {
        const std::string mask = title.is_about("masks") ? mask_of(scene) : "";
        const auto found = std::ssize(mask) - std::ranges::count(mask, '_');
        return !mask.empty() && found == (title.is_about("filling") ? 2 : 0) &&
               (!title.is_about("twice") || scene.typed.size() == 1);
    });
    return scenes.empty()
               ? Idea{}
               : idea_of(cases.talk(), {conversation(cases.talk(), *scenes.front(),
                                                     {"masked: " + mask_of(*scenes.front())})});
}

/// A score that earlier lines see to need only be shown.
Idea check_of_counts(const Cases& cases, Strings values, const Title& title, const Idea& earlier) {
    Strings scores;
    std::ranges::copy_if(values, std::back_inserter(scores), [&](const std::string& value) {
        return earlier.rests_on.contains("score " + value) && title.is_about("showing");
    });
    std::erase_if(values, [&](const std::string& value) { return is_among(value, scores); });
    Idea idea = values.empty() ? Idea{} : check_of_values(cases, values, title);
    if (!scores.empty()) {
        Idea shown = check_of_values(
            cases, scores, Title(title.is_about("at_the_end") ? "shown at the end" : "shown"));
        shown.unchecked.clear();
        idea.add(shown);
    }
    return idea;
}

Idea together(const Ideas& ideas) {
    Idea whole;
    for (const Idea& idea : ideas) {
        if (idea.is_sure && !idea.parts.empty()) {
            whole.add(idea);
        }
    }
    return whole;
}

}  // namespace

Idea check_of_asking(const Talk& talk, const Title& title) {
    Strings names;
    for (const std::size_t index :
         title.is_about("asking") ? inputs_named(talk, title) : Indexes{}) {
        names.push_back(talk.inputs[index].name);
    }
    const auto scene = std::ranges::find_if(talk.scenes, [&](const Scene& one) {
        return std::ranges::all_of(names, [&](const std::string& name) {
            return std::ranges::any_of(
                one.typed, [&](auto& typed) { return talk.inputs[typed.first].name == name; });
        });
    });
    if (names.empty() || scene == talk.scenes.end()) {
        return {};
    }
    Scene unsteered = *scene;
    unsteered.chance.clear();
    Idea idea = idea_of(talk, {conversation(talk, unsteered, {"asks: " + flow_values(names)})});
    // "It asks for the steps once for each day."
    const Scene& usual = talk.scenes.front();
    if (title.is_about("for_each") && usual.is_over && talk.pools.empty() && !usual.typed.empty() &&
        talk.inputs[usual.typed.back().first].repeats) {
        const std::size_t index = usual.typed.back().first;
        unsteered = usual;
        unsteered.spare = {usual.typed.back().second};
        idea.parts = {long_conversation(
            talk, unsteered,
            {fmt::format("asks: {{{}: {}}}", talk.inputs[index].name,
                         std::ranges::count(usual.typed, index,
                                            &std::pair<std::size_t, std::string>::first))})};
    }
    if (title.is_about("fractions")) {
        idea.add(validation(talk, inputs_named(talk, title),
                            {.edges = false, .range = false, .text = false, .fraction = true}));
    }
    return idea;
}

bool may_be_of_sums(const Title& title) {
    return !is_of_refusing(title) && !title.is_about("asking") && !title.is_about("accepting") &&
           !title.is_about("judgement") && !title.is_about("subprograms") &&
           !title.is_about("case") &&
           (!title.number_before("decimals") || title.is_about("rightness")) &&
           !title.is_about("messages") && !wants_only_showing(title);
}

Idea check_of_decimals(const Cases& cases, int places, const Strings& values) {
    const auto is_wanted = [&](const Sight& sight) {
        return sight.decimals == places && (values.empty() || is_among(sight.value, values));
    };
    Scenes scenes = cases.plainest(
        [&](const Scene& scene) { return std::ranges::any_of(scene.sights, is_wanted); });
    // A last digit of 0 is the one that gets dropped.
    std::stable_partition(scenes.begin(), scenes.end(), [&](const Scene* scene) {
        return std::ranges::any_of(scene->sights, [&](const Sight& sight) {
            return is_wanted(sight) && sight.text.ends_with('0') == (places > 1);
        });
    });
    if (scenes.empty()) {
        return {};
    }
    Idea idea = shows_values(cases.talk(), *scenes.front(), values, true);
    const std::string wanted =
        idea.parts.empty() ? ": any" : idea.parts.front().keys.back().substr(5);
    idea.parts = {
        conversation(cases.talk(), *scenes.front(),
                     {"decimals" + replace_all(wanted, ": any", ": " + std::to_string(places))})};
    return idea;
}

Ideas talk_ideas(const Cases& cases, const Title& title, const Idea& sums, const Idea& earlier) {
    const Talk& talk = cases.talk();
    const Strings values = values_named(talk, title);
    const Idea ignoring = check_of_ignoring(cases, title);
    const bool only_ignores =
        !ignoring.parts.empty() && !title.is_about("repeating") && !title.is_about("complaint");
    const Ideas of_input{only_ignores ? Idea{} : check_of_validation(talk, title, earlier),
                         ignoring, check_of_case(talk, title), check_of_chance(cases, title)};

    const auto places = title.number_before("decimals");
    const Idea decimals =
        places ? check_of_decimals(
                     cases, static_cast<int>(*places),
                     title.is_about("money") && (title.is_about("each") || title.quotes("both"))
                         ? Strings{}
                         : values)
               : Idea{};
    const Idea turns = check_of_turns(cases, title);
    const bool counts =
        !values.empty() &&
        (title.is_about("change") || (title.is_about("counts") && title.is_about("showing")));
    const bool stops = title.is_about("stopping") && turns.parts.empty() &&
                       !title.is_about("other_endings") && !title.is_about("replay");
    const Idea opening = check_of_opening(talk, title);
    const bool may_tell = opening.parts.empty() && turns.parts.empty();
    Idea told = may_tell && (!counts || title.is_about("messages"))
                    ? check_of_meanings(cases, title)
                    : Idea{};
    const bool only_tells =
        title.is_about("remarks") && !title.is_about("change") && !title.is_about("effects");
    const Idea outcome = talk.sums.empty() && !stops && !only_tells && opening.parts.empty()
                             ? check_of_outcome(cases, title, earlier.about)
                             : Idea{};
    if (!outcome.parts.empty() && !title.is_about("remarks")) {
        told = {};
    }
    const Idea drawn = outcome.parts.empty() && may_tell ? check_of_the_draw(cases, title) : Idea{};
    if (told.parts.empty() && drawn.parts.empty() && may_tell && !counts && !stops) {
        told = check_of_report(cases, title, earlier.about);
    }
    const Ideas of_play{turns,  stops ? check_of_stopping(cases, title) : Idea{},
                        told,   opening,
                        drawn,  check_of_mask(cases, title),
                        outcome};

    const Idea asking =
        title.is_about("replay") ? check_of_replay(cases) : check_of_asking(talk, title);
    const bool only_asks = !title.is_about("showing") && !title.is_about("rightness");
    Idea results = !sums.parts.empty()             ? sums
                   : counts && !talk.pools.empty() ? check_of_counts(cases, values, title, earlier)
                                                   : check_of_results(cases, title, earlier);
    if (!decimals.parts.empty()) {
        results = title.is_about("rightness") ? together({results, decimals}) : decimals;
    }
    results.is_sure = results.is_sure && !(only_asks && title.is_about("asking"));
    Ideas ideas{together(of_input), together(of_play), only_asks ? asking : Idea{}, results,
                asking};
    for (const Ideas* group : {&of_input, &of_play}) {
        ideas.insert(ideas.end(), group->begin(), group->end());
    }
    // A line about bad input is not proved by what good input brings.
    const bool is_of_input =
        is_of_refusing(title) || title.is_about("chance") || title.is_about("case");
    for (std::size_t at = 1; at < ideas.size(); ++at) {
        ideas[at].is_sure = ideas[at].is_sure && !is_of_input && at < 4;
    }
    return ideas;
}

Ideas all_talk_ideas(const Cases& cases, const Title& title) {
    const Talk& talk = cases.talk();
    Ideas ideas = all_sum_ideas(talk);
    for (const char* words : {"", "runs out", "play again"}) {
        ideas.push_back(check_of_stopping(cases, Title(title.text() + " " + words)));
    }
    ideas.push_back(drawing(talk, title));
    for (const Case& one : cases.all()) {
        if (!one.branches.empty() && title.is_about("remarks")) {
            ideas.push_back(check_of_cases(cases, {&one}, title));
        } else if (!one.sets.empty() && talk.sums.empty()) {
            ideas.push_back(check_of_outcome(cases, one, title));
        }
    }
    for (const Value& value : talk.values) {
        if (value.is_result) {
            ideas.push_back(check_of_values(cases, {value.name}, title));
        }
    }
    for (const std::string& meaning : text::word_list("schemes_meanings")) {
        ideas.push_back(check_of_meaning(cases, meaning, title));
    }
    for (std::size_t index = 0; index < talk.inputs.size(); ++index) {
        ideas.push_back(validation(talk, {index}, {}));
    }
    return ideas;
}

}  // namespace grader::authoring::proposing
