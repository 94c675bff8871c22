#include "grader/authoring/propose/ready_made.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/class_rules.hpp"
#include "grader/authoring/propose/talk/games.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/results.hpp"
#include "grader/authoring/propose/talk/rules.hpp"
#include "grader/base/error.hpp"

namespace grader::authoring::proposing {
namespace {

using Field = ReadyMade::Field;

/// Its `keys` have each field's name in angle brackets.
struct Recipe {
    ReadyMade form;
    std::string keys;
};

Field choice(const std::string& name, const std::string& label, const Strings& choices) {
    return {name, label, choices.empty() ? "" : choices.front(), choices};
}

Strings items_in(const std::string& text) {
    Strings items;
    for (const std::string& item : split(text, ',')) {
        if (!trim(item).empty()) {
            items.emplace_back(trim(item));
        }
    }
    return items;
}

std::string range_of(const Pool& pool) {
    return pool.items.empty() ? fmt::format("{} to {}", pool.low, pool.high) : "its words";
}

void add_talk_recipes(std::vector<Recipe>& all, const Talk& talk) {
    Strings inputs;
    for (const Input& input : talk.inputs) {
        if (input.is_aside) {
            continue;
        }
        inputs.push_back(input.name);
        if (input.validates()) {
            Strings bad = input.bad.empty() ? Strings{input.bad_text} : input.bad;
            all.push_back({{"validates-" + input.name,
                            fmt::format("A bad value for {} is asked for again",
                                        replace_all(input.name, "_", " ")),
                            {{"accepts", "Good values, with commas between",
                              join(input.edges.empty() ? input.usually : input.edges, ", ")},
                             {"refuses", "Bad values", join(bad, ", "), {}, true}}}});
        }
    }
    if (!inputs.empty()) {
        all.insert(all.begin(), {{"asks",
                                  "It asks for these",
                                  {{"inputs", "Inputs, with commas between", join(inputs, ", ")}}},
                                 "asks: <inputs>"});
    }
    if (std::ranges::any_of(talk.inputs,
                            [](const Input& input) { return !input.bad_text.empty(); })) {
        all.push_back({{"text", "Text in place of a number is asked for again, with no crash"}});
    }
    Strings results;
    for (const Value& value : talk.values) {
        if (value.is_result) {
            results.push_back(value.name);
        }
    }
    if (!results.empty()) {
        all.push_back(
            {{"right", "A value is worked out correctly", {choice("value", "Value", results)}}});
        all.push_back({{"shown",
                        "A value is shown with a label, right or wrong",
                        {choice("value", "Value", results)}}});
        all.push_back({{"decimals",
                        "Every amount has a number of decimal places",
                        {{"places", "Places", "2"}}}});
    }
    if (!talk.pools.empty()) {
        Strings ranges;
        for (const Pool& pool : talk.pools) {
            add_once(ranges, range_of(pool));
        }
        all.push_back({{"draws", "It draws at random", {choice("range", "From", ranges)}}});
    }
    if (std::ranges::any_of(talk.inputs, &Input::repeats)) {
        all.push_back({{"stops", "It keeps asking, and stops when the model answer does"}});
    }
    all.push_back({{"words", "It shows these words", {{"words", "Words, with commas between"}}},
                   "shows: <words>"});
    all.push_back({{"runs", "It runs without a crash"}, "crashes: false"});
}

/// By what the form says, how `check_of_calls` names it.
const std::vector<std::pair<std::string, std::string>>& ways_to_look() {
    static const std::vector<std::pair<std::string, std::string>> all{
        {"all that the line speaks of", "both"},
        {"only what it changes", "changes"},
        {"only what it gives or prints", "gives"}};
    return all;
}

/// The two that suit most lines about classes, filled in for this one.
void add_class_recipes(std::vector<Recipe>& all, const SchemeReading& reading) {
    const Trial* call = reading.classes().likeliest_call(reading.place());
    if (call == nullptr) {
        return;
    }
    Strings steps = call->setup;
    steps.push_back(call->call);
    for (std::string& step : steps) {
        step = replace_all(replace_all(step, call->object + ".", ""), call->object + " = ", "");
    }
    std::erase_if(steps, [](const std::string& step) { return step.starts_with("other"); });
    Strings looks;
    for (const auto& way : ways_to_look()) {
        looks.push_back(way.first);
    }
    all.push_back({{"calls",
                    "Steps of your choice. Each call of the last method must do what it does in "
                    "your answer, a refusal included",
                    {{"making", "Start with", steps.front()},
                     {"calls", "Then", join({steps.begin() + 1, steps.end()}, ", "), {}, true},
                     choice("looks", "Look at", looks)}}});
    const Demonstration wanted = reading.classes().demonstration(reading.place());
    const auto box = [](const char* name, const char* label, const Strings& names) {
        return Field{name, label, join(names, ", "), {}, true};
    };
    Strings prints = wanted.prints;
    append(prints, wanted.prints_something ? Strings{"anything"} : Strings{});
    all.insert(
        reading.classes().is_of_main_program(reading.place()) ? all.begin() : all.end(),
        Recipe{{"main",
                "The main program does these, with any values. Name a class or a method twice to "
                "want it twice",
                {{"creates", "Makes", join(wanted.creates, ", ")},
                 box("uses", "Calls", wanted.calls),
                 box("prints", "Prints the result of (or “anything”)", prints),
                 box("refused", "Shows a refusal by", wanted.refused),
                 box("totals", "Adds up", wanted.totals)}}});
}

Idea idea_of_main_program(const SchemeReading& reading, const Answers& given) {
    Demonstration wanted = reading.classes().demonstration(reading.place());
    const auto names = [&](const char* box) {
        return items_in(replace_all(given.at(box), "()", ""));
    };
    wanted.creates = names("creates");
    wanted.calls = names("uses");
    wanted.prints = names("prints");
    wanted.refused = names("refused");
    wanted.totals = names("totals");
    wanted.prints_something = std::erase(wanted.prints, "anything") > 0;
    return idea_of(wanted);
}

std::vector<Recipe> recipes_for(const SchemeReading& reading) {
    const Code& code = reading.code();
    std::vector<Recipe> all;
    add_class_recipes(all, reading);
    const bool has_classes = !all.empty();
    if (!has_classes || !reading.cases().talk().inputs.empty()) {
        add_talk_recipes(all, reading.cases().talk());
    }
    Strings classes;
    std::ranges::transform(code.types, std::back_inserter(classes), &Type::name);
    const auto heir =
        std::ranges::find_if(code.types, [](const Type& type) { return !type.parents.empty(); });
    if (has_classes) {
        all.push_back({{"private",
                        "A class keeps its fields private",
                        {choice("class", "Class", classes), {"fields", "Fields, or all", "all"}}},
                       "source: {class: <class>, private: <fields>}"});
    }
    if (heir != code.types.end()) {
        all.push_back({{"extends",
                        "A class inherits from another",
                        {{"class", "Class", heir->name, classes},
                         {"parent", "Inherits from", heir->parents.front()}}},
                       "source: {class: <class>, extends: <parent>}"});
    }
    all.push_back({{"subprograms", "It has subprograms of its own", {{"count", "At least", "1"}}},
                   "source: {own_subprograms: <count>}"});
    all.push_back({{"comments", "Comments explain the code", {{"count", "At least", "2"}}},
                   "source: {comments: <count>, summary_counts: true}"});
    all.push_back({{"constants", "It uses named constants", {{"count", "At least", "1"}}},
                   "source: {constants: <count>}"});
    all.push_back({{"collection", "It keeps its data in a list", {{"count", "Of at least", "3"}}},
                   "source: {collection: <count>}"});
    all.push_back({{"loop", "It uses a loop"}, "source: {loop: true}"});
    all.push_back({{"catches", "It catches an exception"}, "source: {catches: true}"});
    all.push_back({{"opens", "It opens a file"}, "source: {opens_file: true}"});
    return all;
}

}  // namespace

std::vector<ReadyMade> ready_made_for(const SchemeReading& reading) {
    std::vector<ReadyMade> forms;
    std::ranges::transform(recipes_for(reading), std::back_inserter(forms), &Recipe::form);
    return forms;
}

Idea ready_made_idea(Session& session, const SchemeReading& reading, const std::string& id,
                     const Answers& answers) {
    const Cases& cases = reading.cases();
    const Talk& talk = cases.talk();
    const std::vector<Recipe> recipes = recipes_for(reading);
    const auto recipe =
        std::ranges::find(recipes, id, [](const Recipe& one) { return one.form.id; });
    if (recipe == recipes.end()) {
        throw InputError("There is no such ready-made check; choose one from the list.");
    }
    Answers given;
    std::string keys = recipe->keys;
    for (const Field& field : recipe->form.fields) {
        given[field.name] =
            answers.contains(field.name) ? std::string(trim(answers.at(field.name))) : field.value;
        if (given[field.name].empty() && !field.may_be_empty) {
            throw InputError("Fill in \"" + field.label + "\".");
        }
        keys = replace_all(keys, "<" + field.name + ">", flow_values(items_in(given[field.name])));
    }
    if (id == "calls") {
        const auto way = std::ranges::find(ways_to_look(), given["looks"],
                                           &std::pair<std::string, std::string>::first);
        return reading.classes().check_of_calls(
            try_calls(session, reading.code(), given["making"], given["calls"]),
            way == ways_to_look().end() ? "both" : way->second, reading.place());
    }
    if (id == "main") {
        return idea_of_main_program(reading, given);
    }
    if (keys.starts_with("source")) {
        return {{Part{{keys}}}};
    }
    if (!keys.empty()) {
        const Scene usual = talk.scenes.empty() ? Scene{} : talk.scenes.front();
        Part part = conversation(talk, usual, {keys});
        if (id == "runs" && !talk.inputs.empty()) {
            part.keys.push_back("asks: " + talk.inputs.front().name);
        }
        return idea_of(talk, {part});
    }
    if (id == "right" || id == "shown") {
        return check_of_values(cases, {given["value"]},
                               Title(id == "right" ? "shows the right value" : "shows"));
    }
    if (id == "decimals") {
        return check_of_decimals(
            cases,
            static_cast<int>(std::clamp(parse_number(given["places"]).value_or(-1), -1.0, 99.0)),
            {});
    }
    if (id == "draws" || id == "stops") {
        return id == "draws" ? drawing(talk, Title(given["range"]))
                             : check_of_stopping(cases, reading.title());
    }
    std::vector<std::size_t> inputs;
    for (const Input& input : talk.inputs) {
        if (id == "validates-" + input.name) {
            return validation_of(talk, inputs.size(), items_in(given["accepts"]),
                                 items_in(given["refuses"]), reading.title().is_about("complaint"));
        }
        inputs.push_back(inputs.size());
    }
    return validation(talk, inputs, {.edges = false, .range = false});
}

Idea source_idea(const Code& code, const Title& title) {
    Strings keys;
    const auto at_least = [&](const std::string& topic, double usual) {
        return format_number(title.number_before(topic).value_or(usual));
    };
    if (title.is_about("comments")) {
        keys = {"comments: " + at_least("comments", 2), "summary_counts: true"};
    }
    if (title.is_about("constants")) {
        keys.push_back("constants: " + at_least("constants", 1));
    }
    if (title.is_about("subprograms") && code.types.size() < 2 && keys.empty()) {
        keys.push_back("own_subprograms: " + at_least("subprograms", 1));
    }
    if (title.is_about("collections") && title.is_about("keeping") && code.types.size() < 2) {
        keys.push_back(
            "collection: " +
            format_number(title.numbers().empty() ? 3 : std::max(title.numbers().front(), 2.0)));
        append(keys, title.is_about("loops") ? Strings{"loop: true"} : Strings{});
    }
    for (const auto& [topic, key] :
         {std::pair("recursion", "recursion: true"), {"opening", "opens_file: true"}}) {
        if (title.is_about(topic)) {
            keys.emplace_back(key);
        }
    }
    return keys.empty() ? Idea{} : Idea{{source_part(keys)}, !title.quotes("or a subprogram")};
}

}  // namespace grader::authoring::proposing
