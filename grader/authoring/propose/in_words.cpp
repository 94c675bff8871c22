#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/authoring/propose/propose.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/lists.hpp"
#include "grader/yaml/node.hpp"

namespace grader::authoring {
namespace {

using yaml::Node;

/// By key, or by "key value" where a value has its own. `<>` stands for the value.
const std::map<std::string, std::string>& check_phrases() {
    static const auto phrases = [] {
        std::map<std::string, std::string> all;
        for (const std::string& line : lines_of(asset("authoring/assets/checks_in_words.txt"))) {
            if (const std::size_t colon = line.find(':');
                colon != std::string::npos && !line.starts_with('#')) {
                all[line.substr(0, colon)] = trim(line.substr(colon + 1));
            }
        }
        return all;
    }();
    return phrases;
}

const Node* entry_of(const Node& map, const std::string& key) {
    const auto found = std::ranges::find(map.keys, key, &Node::text);
    return found == map.keys.end() ? nullptr
                                   : &map.items[static_cast<std::size_t>(found - map.keys.begin())];
}

/// "3", "3 and 4", "total 12 and tax 2".
std::string listed(const Node& node, std::string_view last = "and") {
    if (node.items.empty()) {
        return node.text.empty() ? "an empty line" : replace_all(node.text, "..", " to ");
    }
    Strings items;
    for (std::size_t at = 0; at < node.items.size(); ++at) {
        const Node& item = node.items[at];
        if (node.kind == Node::Kind::list) {
            items.push_back(item.items.empty() ? listed(item) : "(" + listed(item) + ")");
        } else {
            const std::string name = replace_all(node.keys[at].text, "_", " ");
            items.push_back(item.text == "any" ? "the " + name + ", right or wrong"
                                               : name + " " + listed(item, "then"));
        }
    }
    return in_words(items, last);
}

std::string phrase_for(const std::string& scope, const std::string& key, const Node& value) {
    for (const std::string& name : {scope + key + " " + value.text, scope + key}) {
        if (check_phrases().contains(name)) {
            return replace_all(check_phrases().at(name), "<>", listed(value));
        }
    }
    return "";
}

/// A phrase for each key that has one under this scope, such as "source.".
Strings phrases_in(const std::string& scope, const Node& map) {
    Strings phrases;
    for (std::size_t at = 0; at < map.keys.size(); ++at) {
        const std::string& key = map.keys[at].text;
        const Node& value = map.items[at];
        const bool is_nested =
            is_among(scope + key, {"source", "validates", "source.demonstrates"});
        if (!is_nested) {
            phrases.push_back(phrase_for(scope, key, value));
        }
        for (const Node& inner : !is_nested                       ? std::vector<Node>{}
                                 : value.kind == Node::Kind::list ? value.items
                                                                  : std::vector{value}) {
            std::string subject;
            for (const char* name : {"input", "class", "subprogram"}) {
                if (const Node* named = entry_of(inner, name)) {
                    subject = phrase_for(key + ".subject.", name, *named);
                }
            }
            const Strings own = phrases_in(key + ".", inner);
            phrases.push_back((subject.empty() ? phrase_for(key + ".subject", "", {}) : subject) +
                              " " + (own.empty() ? "is there" : in_words(own)));
        }
    }
    std::erase(phrases, "");
    return phrases;
}

/// `box.size: 4` is "box.size is 4".
std::string step_in_words(const std::string& code, const Node& wanted) {
    const Strings effects = phrases_in("step.", wanted);
    const std::string own = phrase_for("step.", "value", wanted);
    return code + " " +
           (!effects.empty()                                    ? in_words(effects)
            : !code.ends_with(')') && own.starts_with("gives ") ? "is " + own.substr(6)
                                                                : own);
}

std::string clause_for(const Node& check) {
    Strings clauses;
    for (const auto& [key, joint] : {std::pair("all", "; "), {"any", "; or, "}}) {
        Strings parts;
        if (const Node* list = entry_of(check, key)) {
            std::ranges::transform(list->items, std::back_inserter(parts), clause_for);
            clauses.push_back(join(parts, joint));
        }
    }
    if (const Node* scenario = entry_of(check, "scenario")) {
        Strings steps;
        for (const Node& step : scenario->items) {
            steps.push_back(step.keys.empty()
                                ? step.text
                                : step_in_words(step.keys.front().text, step.items.front()));
        }
        clauses.push_back("it runs " + join(steps, ", then "));
    }
    if (const Node* table = entry_of(check, "call")) {
        for (std::size_t at = 0; at < table->keys.size(); ++at) {
            if (contains(table->keys[at].text, "(")) {
                clauses.push_back(step_in_words(table->keys[at].text, table->items[at]));
            }
        }
    }
    append(clauses, phrases_in("", check));
    Strings settings = phrases_in("setting.", check);
    if (clauses.empty()) {
        return "";
    }
    settings.push_back(in_words(clauses));
    return join(settings, ", ") + join(phrases_in("after.", check), "");
}

}  // namespace

std::string check_in_words(const std::string& keys) {
    std::vector<yaml::Problem> faults;
    const Node check = yaml::parse(keys, faults);
    std::string sentence = replace_all(clause_for(check), " ,", ",");
    if (sentence.empty()) {
        return "";
    }
    // The name of a function or a class keeps its own case.
    if (entry_of(check, "call") == nullptr) {
        sentence.front() =
            static_cast<char>(std::toupper(static_cast<unsigned char>(sentence.front())));
    }
    return sentence + (sentence.ends_with('.') || sentence.ends_with('?') ? "" : ".");
}

}  // namespace grader::authoring
