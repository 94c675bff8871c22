#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/authoring/propose/propose.hpp"
#include "grader/authoring/propose/title.hpp"
#include "grader/base/assets.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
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
        return node.kind == Node::Kind::map ? "the usual values"
               : node.text.empty()          ? "an empty line"
                                            : replace_all(node.text, "..", " to ");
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

/// `box.size: 4` is "`size` must be 4".
std::string step_in_words(std::string code, const Node* wanted, const std::string& object) {
    static const RE2 making(R"(\w+ = ([A-Z]\w*\(.*))");
    static const RE2 setting(R"(([\w.]+) = ([^(]*))");
    static const RE2 length(R"(len\((.*)\))");
    RE2::GlobalReplace(&code, "\\b" + RE2::QuoteMeta(object) + "\\.", "");
    std::string first;
    std::string second;
    if (wanted == nullptr) {
        return full_match(code, making, &first) && code.starts_with(object + " =")
                   ? "with `" + first + "`"
               : full_match(code, setting, &first, &second) ? "set `" + first + "` to " + second
                                                            : "do `" + code + "`";
    }
    if (full_match(code, length, &first)) {
        return fmt::format("`{}` must hold {}", first, listed(*wanted));
    }
    const Strings effects = phrases_in("step.", *wanted);
    const std::string own = phrase_for("step.", "value", *wanted);
    return fmt::format("`{}` must {}", replace_all(code, "|", " or "),
                       !effects.empty()                                   ? in_words(effects)
                       : !code.ends_with(')') && own.starts_with("give ") ? "be " + own.substr(5)
                                                                          : own);
}

std::string scenario_in_words(const Node& scenario) {
    const std::string start = scenario.items.empty() ? "" : scenario.items.front().text;
    const std::string object = start.substr(0, start.find(" = "));
    std::string text;
    bool has_checked = false;
    for (const Node& step : scenario.items) {
        const bool checks = !step.keys.empty();
        const bool acts = !checks || (step.keys.front().text.ends_with(')') &&
                                      !step.keys.front().text.starts_with("len("));
        text += text.empty()          ? ""
                : has_checked && acts ? "; then "
                : has_checked         ? ", and "
                : checks              ? ": "
                                      : ", ";
        text += checks ? step_in_words(step.keys.front().text, &step.items.front(), object)
                       : step_in_words(step.text, nullptr, object);
        has_checked = checks;
    }
    return text;
}

std::string formula_in_words(std::string formula) {
    constexpr std::size_t longest = 48;
    if (formula.size() > longest) {
        return " " + phrase_for("sums.", "long", {});
    }
    for (const auto& [sign, words] : {std::pair(" * ", " × "),
                                      {" / ", " ÷ "},
                                      {" == ", " is "},
                                      {" != ", " is not "},
                                      {" <= ", " ≤ "},
                                      {" >= ", " ≥ "},
                                      {" else ", ", otherwise "},
                                      {"ceil(", "rounded up ("},
                                      {"floor(", "rounded down ("},
                                      {"\"", ""},
                                      {"_", " "}}) {
        formula = replace_all(formula, sign, words);
    }
    return " as " + formula;
}

class Teller {
public:
    explicit Teller(const Node* values) : values_(values) {}

    /// One for each part of an `all`.
    Strings sentences(const Node& check, const Strings& outer) const {
        const Node* all = entry_of(check, "all");
        if (all == nullptr) {
            return {clause_for(check, outer)};
        }
        Strings settings = outer;
        append(settings, phrases_in("setting.", check));
        Strings lines;
        for (const Node& part : all->items) {
            append(lines, sentences(part, settings));
        }
        return lines;
    }

private:
    /// With its formula: "total (`cost + 5`)".
    std::string sums_in(const Node& names) const {
        Strings sums;
        for (const Node& name : names.items.empty() ? std::vector{names} : names.items) {
            const Node* value = values_ == nullptr ? nullptr : entry_of(*values_, name.text);
            const Node* formula = value == nullptr ? nullptr : entry_of(*value, "is");
            sums.push_back(
                replace_all(name.text, "_", " ") +
                (formula == nullptr || formula->text.empty() || !told_.insert(name.text).second
                     ? ""
                     : formula_in_words(formula->text)));
        }
        return in_words(sums);
    }

    std::string clause_for(const Node& check, Strings settings) const {
        append(settings, phrases_in("setting.", check));
        if (const Node* any = entry_of(check, "any"); any != nullptr && !any->items.empty()) {
            // The others only allow for a student's own way of doing it.
            const std::string first = join(sentences(any->items.front(), settings), "; ");
            return first.empty() || any->items.size() == 1
                       ? first
                       : first + phrase_for("any.", "others", {});
        }
        Strings clauses;
        if (const Node* scenario = entry_of(check, "scenario")) {
            clauses.push_back(scenario_in_words(*scenario));
        }
        if (const Node* table = entry_of(check, "call")) {
            for (std::size_t at = 0; at < table->keys.size(); ++at) {
                if (contains(table->keys[at].text, "(")) {
                    clauses.push_back(step_in_words(table->keys[at].text, &table->items[at], "-"));
                }
            }
        }
        if (const Node* sums = entry_of(check, "works_out")) {
            clauses.push_back(phrase_for("sums.", "works_out", {.text = sums_in(*sums)}));
        }
        append(clauses, phrases_in("", check));
        if (const Node* steps = entry_of(check, "dialogue");
            steps != nullptr && std::ranges::all_of(steps->items, [](const Node& step) {
                return entry_of(step, "number") != nullptr;
            })) {
            Node numbers{Node::Kind::list};
            for (const Node& step : steps->items) {
                numbers.items.push_back(step.items.front());
            }
            clauses = {phrase_for("dialogue.", "number", numbers)};
        }
        if (clauses.empty()) {
            return "";
        }

        settings.push_back(in_words(clauses));
        return join(settings, ", ") + join(phrases_in("after.", check), "");
    }

    const Node* values_;
    mutable std::set<std::string> told_;
};

}  // namespace

std::string check_in_words(const std::string& keys, const std::string& top) {
    std::vector<yaml::Problem> faults;
    const Node check = yaml::parse(keys, faults);
    const Node rubric = yaml::parse(contains(keys, "works_out") ? top : "", faults);
    Strings sentences = Teller(entry_of(rubric, "values")).sentences(check, {});
    if (is_among("", sentences)) {
        return "";
    }
    for (std::string& sentence : sentences) {
        sentence = replace_all(sentence, " ,", ",");
        sentence.front() =
            static_cast<char>(std::toupper(static_cast<unsigned char>(sentence.front())));
        sentence += sentence.ends_with('.') || sentence.ends_with('?') ? "" : ".";
        sentence.insert(0, sentences.size() > 1 ? "• " : "");
    }
    return join(sentences, "\n");
}

Strings left_unproved(const std::string& title, const std::string& keys) {
    const std::string scope = "unproved.";
    const proposing::Title words(title);
    Strings unproved;
    // Nothing is known of what these look at.
    if (partial_match(keys, R"(\b(checker|suite|transcript|stdout|send|play|probe|job|query):)")) {
        return unproved;
    }
    for (const auto& [name, entry] : check_phrases()) {
        const std::size_t arrow = entry.find(" => ");
        if (name.starts_with(scope) && words.is_about(name.substr(scope.size())) &&
            !partial_match(keys, entry.substr(0, arrow))) {
            unproved.push_back(entry.substr(arrow + 4));
        }
    }
    return unproved;
}

}  // namespace grader::authoring
