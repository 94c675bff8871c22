#include "grader/authoring/propose/ready_made.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/class_rules.hpp"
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
        items.emplace_back(trim(item));
    }
    return items;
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
                             {"refuses", "Bad values", join(bad, ", ")}}}});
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
        all.push_back({{"draws", "It draws at random, as the model answer does"}});
    }
    if (std::ranges::any_of(talk.inputs, &Input::repeats)) {
        all.push_back({{"stops", "It keeps asking, and stops when the model answer does"}});
    }
    all.push_back({{"words", "It shows these words", {{"words", "Words, with commas between"}}},
                   "shows: <words>"});
    all.push_back({{"runs", "It runs without a crash"}, "crashes: false"});
}

std::vector<Recipe> recipes_for(const Code& code, const Talk& talk) {
    std::vector<Recipe> all;
    add_talk_recipes(all, talk);
    Strings classes;
    std::ranges::transform(code.types, std::back_inserter(classes), &Type::name);
    const auto heir =
        std::ranges::find_if(code.types, [](const Type& type) { return !type.parents.empty(); });
    if (!classes.empty()) {
        all.push_back({{"private",
                        "A class keeps its fields private",
                        {choice("class", "Class", classes), {"fields", "Fields, or all", "all"}}},
                       "source: {class: <class>, private: <fields>}"});
        all.push_back({{"demonstrates",
                        "The main program makes an object and prints it",
                        {choice("class", "Class", classes)}},
                       "source: {demonstrates: {creates: <class>, prints: true}}"});
    }
    if (!classes.empty() && !code.demonstrated.empty()) {
        Strings called;
        for (const std::string& name : code.demonstrated) {
            if (std::ranges::any_of(code.routines, [&](const Routine& one) {
                    return one.name == name && !one.owner.empty() && !one.is_constructor;
                })) {
                add_once(called, name);
            }
        }
        all.push_back(
            {{"uses",
              "The main program makes an object, calls these methods and prints",
              {choice("class", "Class", classes),
               {"methods", "Methods. Name one twice for two calls", join(called, ", ")}}},
             "source: {demonstrates: {creates: <class>, calls: <methods>, prints: true}}"});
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
    all.push_back({{"loop", "It uses a loop"}, "source: {loop: true}"});
    all.push_back({{"catches", "It catches an exception"}, "source: {catches: true}"});
    all.push_back({{"opens", "It opens a file"}, "source: {opens_file: true}"});
    return all;
}

}  // namespace

std::vector<ReadyMade> ready_made_for(const Code& code, const Talk& talk) {
    std::vector<ReadyMade> forms;
    std::ranges::transform(recipes_for(code, talk), std::back_inserter(forms), &Recipe::form);
    return forms;
}

Idea ready_made_idea(const Code& code, const Cases& cases, const std::string& id,
                     const Answers& answers) {
    const Talk& talk = cases.talk();
    const std::vector<Recipe> recipes = recipes_for(code, talk);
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
        if (given[field.name].empty() && field.name != "refuses") {
            throw InputError("Fill in \"" + field.label + "\".");
        }
        keys = replace_all(keys, "<" + field.name + ">", flow_values(items_in(given[field.name])));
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
        return id == "draws" ? drawing(talk, false) : check_of_stopping(cases, Title(""));
    }
    Talk own = talk;
    std::vector<std::size_t> inputs;
    for (std::size_t index = 0; index < own.inputs.size(); ++index) {
        Input& input = own.inputs[index];
        if (id == "validates-" + input.name) {
            input.edges = items_in(given["accepts"]);
            input.bad = items_in(given["refuses"]);
        }
        if (id == "text" || id == "validates-" + input.name) {
            inputs.push_back(index);
        }
    }
    return validation(own, inputs,
                      {.edges = id != "text", .range = id != "text", .text = id == "text"});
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
    for (const auto& [topic, key] :
         {std::pair("recursion", "recursion: true"), {"opening", "opens_file: true"}}) {
        if (title.is_about(topic)) {
            keys.emplace_back(key);
        }
    }
    return keys.empty() ? Idea{} : Idea{{source_part(keys)}, !title.quotes("or a subprogram")};
}

}  // namespace grader::authoring::proposing
