#include "grader/authoring/propose/objects/scenarios.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/samples.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/text/tokens.hpp"

namespace grader::authoring::proposing {
namespace {

using languages::Value;

std::string step(const std::string& code, const std::string& wanted = "") {
    const bool needs_quotes = contains(code, ": ") || contains(code, " #");
    return (needs_quotes ? "'" + replace_all(code, "'", "''") + "'" : code) +
           (wanted.empty() ? "" : ": " + wanted);
}

/// The step that reads a field; none for an object.
Strings reading(const std::string& place, const Value& value) {
    if (value.has_items()) {
        return {step("len(" + place + ")", std::to_string(value.items.size()))};
    }
    if (value.kind == Value::Kind::object) {
        return {};
    }
    const bool is_truth = value.kind == Value::Kind::boolean || value.kind == Value::Kind::none;
    return {step(place, !is_truth ? written(value) : check::is_truthy(value) ? "truthy" : "falsy")};
}

/// The same for a collection that was `before`, with what came, went or changed in it.
Strings reading_items(const std::string& place, const Value& before, const Value& after,
                      const Strings& texts) {
    Strings steps = reading(place, after);
    const auto names_in = [&](const Value& value) {
        Strings names = lines_of(check::words_in(value));
        std::erase_if(names, [&](const std::string& name) { return !is_among(name, texts); });
        return names;
    };
    const Strings kept = names_in(after);
    Strings gone = names_in(before);
    std::erase_if(gone, [&](const std::string& name) { return is_among(name, kept); });
    if (!gone.empty()) {
        steps.push_back(step(place, "{never: " + flow_value(gone.front()) + "}"));
    }
    for (std::size_t at = 0; gone.empty() && at < after.items.size(); ++at) {
        const Value& item = after.items[at];
        const Value old = at < before.items.size() ? before.items[at] : Value{};
        if (after.kind == Value::Kind::map && item != old && item.items.back().is_number()) {
            steps.push_back(step(place, "{holds: " + written(item.items.back()) + "}"));
        }
        for (std::size_t own = 0; item.kind == Value::Kind::map && own < old.items.size(); ++own) {
            if (before.items.size() == after.items.size() && item.items.at(own) != old.items[own]) {
                append(steps,
                       reading(fmt::format("{}[{}].{}", place, at, item.items[own].items[0].text),
                               item.items[own].items[1]));
            }
        }
    }
    return steps;
}

std::string call_of(const Trial& trial) {
    const std::size_t open = trial.call.find('(');
    const std::string argument = trial.call.substr(open + 1, trial.call.size() - open - 2);
    return trial.sign.empty() || trial.sign == "[]" ? trial.call
           : trial.arguments.empty()                ? trial.sign + "(" + trial.object + ")"
                                     : trial.object + " " + trial.sign + " " + argument;
}

/// The steps that take an object from the end of one trial to the start of another, if any do.
std::optional<Strings> steps_between(const Trial& last, const Trial& next) {
    if (!last.changes() && last.setup == next.setup) {
        return Strings{};
    }
    if (last.setup.empty() || next.setup.size() != next.sets.size() + 1 ||
        last.setup.front() != next.setup.front()) {
        return std::nullopt;
    }
    Strings steps;
    for (const auto& [name, value] : next.before) {
        const bool is_set = is_among(name, next.sets);
        const bool is_there = last.after.contains(name) && last.after.at(name) == value;
        if (!is_set && !is_there) {
            return std::nullopt;
        }
        // The student's last call may have left it otherwise.
        if (is_set && (!is_there || last.changes() || !is_among(name, last.sets))) {
            steps.push_back(fmt::format("{}.{} = {}", next.object, name, written(value)));
        }
    }
    return steps;
}

}  // namespace

std::string ScenarioWriter::once() const {
    return conduct_.routine->is_constructor ? conduct_.type : plain_member(conduct_.routine->name);
}

/// The data in a text. A number that another method gives is the student's own, right or wrong.
Strings ScenarioWriter::pieces_in(const Trial& trial, const std::string& text) const {
    Strings pieces;
    for (const text::Token& token : text::reduce(text)) {
        const auto given = std::ranges::find(trial.texts, token.text, lower);
        const double number = parse_number(token.text).value_or(0);
        const auto has_it = [&](const auto& one) {
            return one.second.is_number() &&
                   text::near_enough(parse_number(one.second.text).value_or(0), number, 0.006);
        };
        const auto word = std::ranges::find_if(trial.queries, [&](const auto& one) {
            return one.second.kind == Value::Kind::string && lower(one.second.text) == token.text;
        });
        if (given != trial.texts.end()) {
            add_once(pieces, flow_value(*given));
        } else if (token.kind == text::Token::Kind::number) {
            const auto query = std::ranges::find_if(trial.queries, has_it);
            const bool is_own = query != trial.queries.end() && !contains(query->first, ",") &&
                                std::ranges::none_of(trial.after, has_it);
            const bool is_a_place = number < 5 && trial.setup.size() > 3 && trial.sets.empty();
            const bool is_padding = number == 0 && std::ranges::none_of(trial.after, has_it);
            if (!is_padding && (!is_a_place || title_.is_about("numbering"))) {
                add_once(pieces, is_own ? query->first : format_number(number));
            }
        } else if (word != trial.queries.end()) {
            add_once(pieces, word->first);
        }
    }
    return pieces;
}

/// The line's own words that the routine gives on some paths only, and that this trial does.
Strings ScenarioWriter::words_told_by(const Trial& trial) const {
    const auto tells = [](const Trial& one, const std::string& word) {
        return is_among(word, telling_words(one.result.text + " " + one.printed));
    };
    Strings words;
    for (const std::string& word : telling_words(trial.result.text + " " + trial.printed)) {
        const auto is_silent = [&](const Behaviour* other) {
            return !tells(*other->trials.front(), word);
        };
        // Any other word of the line may be put in a student's own way.
        const bool is_laid_down = contains(title_.text(), in_capitals(word)) ||
                                  contains(lower(title_.text()), "\"" + word);
        if (is_laid_down && std::ranges::count(trial.texts, word, lower) == 0 &&
            std::ranges::any_of(conduct_.that(Behaviour::Kind::works), is_silent)) {
            add_once(words, word);
        }
    }
    return words;
}

std::string ScenarioWriter::wanted_of(const Trial& trial, const Looks& looks) const {
    const Value& result = trial.result;
    if (result.kind == Value::Kind::none || !looks.result) {
        const Strings pieces = pieces_in(trial, trial.printed);
        return !looks.printed || trial.printed.empty() ? ""
               : pieces.empty()                        ? "{prints: true}"
               : title_.is_about("printing")           ? "{prints: " + flow_list(pieces) + "}"
                                                       : "{shows: " + flow_list(pieces) + "}";
    }
    if (result.kind == Value::Kind::object) {
        // An item is known by its name, or else by its first number.
        Strings own;
        for (const auto& [name, value] : trial.result_fields) {
            if (value.kind == Value::Kind::string || value.is_number()) {
                own.insert(value.is_number() ? own.end() : own.begin(), flow_value(value.text));
            }
        }
        return own.empty() ? "" : "{holds: " + own.front() + "}";
    }
    if (trial.gives_text() && (is_among(result.text, code_.texts) || trial.type.empty()) &&
        !contains(result.text, " ")) {
        return trial.type.empty() ? written(result) : "{holds: " + flow_value(result.text) + "}";
    }
    if (!trial.gives_text() && (!result.has_items() || trial.type.empty())) {
        return written(result);
    }
    const std::string text = check::words_in(result);
    Strings pieces = pieces_in(trial, text);
    Strings unwanted;
    const Strings told = words_told_by(trial);
    for (const Behaviour* other : conduct_.that(Behaviour::Kind::works)) {
        for (const std::string& word :
             title_.is_about("exclusion") ? words_told_by(*other->trials.front()) : Strings{}) {
            if (!is_among(word, told)) {
                add_once(unwanted, word);
            }
        }
    }
    if (looks.only_named && !(told.empty() && unwanted.empty())) {
        pieces.clear();
    }
    append(pieces, told);
    for (const std::string& given : result.has_items() ? trial.texts : Strings{}) {
        if (!contains(text, given)) {
            unwanted.push_back(flow_value(given));
        }
    }
    Strings keys;
    if (!pieces.empty()) {
        const bool must_give = title_.is_about("results") || conduct_.is_text_form();
        keys.push_back((must_give ? "holds: " : "shows: ") + flow_list(pieces));
    }
    if (!unwanted.empty()) {
        keys.push_back("never: " + flow_list(unwanted));
    }
    if (pieces.size() > 1 && title_.is_about("order")) {
        keys.emplace_back("in_order: true");
    }
    return keys.empty() ? "" : flow_map(keys);
}

std::string ScenarioWriter::wanted_of_refusal(const Trial& trial, const Looks& looks) const {
    if (trial.raised) {
        return title_.is_about("raising") || conduct_.is_query ? "raises" : "refused";
    }
    if (conduct_.is_query || (looks.result && trial.result.kind != Value::Kind::none)) {
        return written(trial.result);
    }
    return looks.printed && !trial.printed.empty() ? "{prints: true}" : "refused";
}

Strings ScenarioWriter::fields_after(const Trial& trial, const Looks& looks) const {
    Strings fields(conduct_.changed.begin(), conduct_.changed.end());
    const auto keep = [&](const auto& test) {
        if (std::ranges::any_of(fields, test)) {
            std::erase_if(fields, std::not_fn(test));
        }
    };
    keep([&](const std::string& name) { return name == looks.only_field; });
    // A log, or a count that no line speaks of, is the author's own.
    keep([&](const std::string& name) {
        return trial.after.contains(name) && !trial.after.at(name).has_items() &&
               scheme_.share_of(name) > 0;
    });
    keep([&](const std::string& name) { return scheme_.share_of(name) > 0; });
    keep([&](const std::string& name) { return !looks.only_named || title_.share_of(name) > 0.5; });
    Strings steps;
    for (const std::string& name : fields) {
        if (trial.after.contains(name)) {
            const std::string place = trial.object + "." + name;
            const Value& value = trial.after.at(name);
            append(steps, value.has_items() && trial.before.contains(name)
                              ? reading_items(place, trial.before.at(name), value, trial.texts)
                              : reading(place, value));
        }
    }
    for (const auto& [name, value] : trial.other_after) {
        if (trial.other_before.at(name) != value) {
            append(steps, reading("other." + name, value));
        }
    }
    return steps;
}

void ScenarioWriter::add_steps(const Trial& trial, const Strings& steps, bool follows) {
    constexpr std::size_t most_parts = 8;
    Part part;
    if (!trial.type.empty()) {
        part.keys = {"about: " + flow_value(trial.routine->is_constructor ? trial.type
                                            : trial.sign.empty()          ? trial.routine->name
                                                                          : trial.sign)};
    }
    if (follows) {
        part.keys.push_back("once: " + once());
    }
    const auto between = last_ != nullptr && parts_.back().keys == part.keys
                             ? steps_between(*last_, trial)
                             : std::nullopt;
    for (const std::string& code : between.value_or(trial.setup)) {
        part.steps.push_back(step(code));
    }
    append(part.steps, steps);
    if (between) {
        append(parts_.back().steps, part.steps);
    } else if (parts_.size() < most_parts) {
        parts_.push_back(part);
    } else {
        return;
    }
    last_ = &trial;
}

bool ScenarioWriter::add(const Trial& trial, const Looks& looks, bool follows) {
    const bool is_refused = conduct_.refuses(trial);
    const bool makes = trial.routine->is_constructor;
    const std::string wanted = is_refused ? wanted_of_refusal(trial, looks)
                               : makes    ? ""
                                          : wanted_of(trial, looks);
    if (!seen_.emplace(join(trial.setup, "\n") + trial.call).second) {
        return true;
    }
    if (trial.type.empty() && !wanted.empty() && !wanted.starts_with('{') && !trial.raised &&
        std::ranges::count(trial.call, '(') == 1) {
        const auto table =
            std::ranges::find_if(parts_, [](auto& one) { return !one.calls.empty(); });
        (table == parts_.end() ? parts_.emplace_back() : *table)
            .calls.push_back(step(trial.call, wanted));
        last_ = nullptr;
        return true;
    }
    Strings steps;
    if (!makes && !is_refused && trial.result.kind == Value::Kind::object &&
        languages::class_of(trial.result) == trial.type) {
        steps = {step("result = " + call_of(trial))};
        for (const auto& [name, value] : trial.result_fields) {
            append(steps, reading("result." + name, value));
        }
    } else {
        steps = {step(
            makes && is_refused ? trial.call.substr(trial.call.find("= ") + 2) : call_of(trial),
            wanted)};
    }
    if (looks.fields && !(makes && is_refused)) {
        append(steps, fields_after(trial, looks));
    }
    if (wanted.empty() && steps.size() == 1) {
        return false;
    }
    add_steps(trial, steps, follows);
    return true;
}

void ScenarioWriter::add_zero_beside(const Trial& negative, const Looks& looks) {
    add(negative, looks);
    const std::string number = format_number(negative.number);
    for (std::string& one :
         parts_.back().steps.empty() ? parts_.back().calls : parts_.back().steps) {
        // A scenario runs once for each way of choosing among its values.
        if (std::ranges::count(join(parts_.back().steps, ""), '|') < 3) {
            one = replace_all(replace_all(one, "(" + number, "(0|" + number), " " + number + ")",
                              " 0|" + number + ")");
        }
    }
}

void ScenarioWriter::add_making(const Trial& trial, const Strings& fields) {
    Strings steps{step(trial.call)};
    for (const std::string& name : fields) {
        const Value& value = trial.after.at(name);
        const bool is_a_rate =
            contains(trial.call, "either(") && is_among(written(value), {"5", "0.05"});
        append(steps, is_a_rate ? Strings{step(trial.object + "." + name, "5|0.05")}
                                : reading(trial.object + "." + name, value));
    }
    if (steps.size() > 1) {
        last_ = nullptr;
        add_steps(trial, steps, false);
    }
}

void ScenarioWriter::add_separateness(const Trial& change, const Trial& making) {
    for (const auto& [name, value] : change.before) {
        const std::string own = making.object + "." + name;
        Strings steps{step(making.call), step("other" + making.call.substr(making.object.size()))};
        if (value != change.after.at(name) && value.has_items()) {
            append(steps, {step(change.call), step("len(other." + name + ")", "0")});
        } else if (value != change.after.at(name) && value.is_number() &&
                   scheme_.share_of(name) > 0) {
            append(steps, {own + " = 3", "other." + name + " = 2", step(own, "3")});
        }
        if (steps.size() > 2) {
            last_ = nullptr;
            add_steps(making, steps, false);
            last_ = nullptr;
            return;
        }
    }
}

void ScenarioWriter::add_untouched(const Trial& trial) {
    Strings steps{step(call_of(trial))};
    for (const auto& [object, fields] :
         {std::pair(trial.object, trial.after), {"other", trial.other_after}}) {
        for (const auto& [name, value] : fields) {
            append(steps, reading(object + "." + name, value));
        }
    }
    add_steps(trial, steps, false);
}

}  // namespace grader::authoring::proposing
