#include "grader/authoring/propose/objects/scenarios.hpp"

#include <cmath>

#include "grader/authoring/propose/matching.hpp"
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
Strings reading(const std::string& object, const std::string& name, const Value& value) {
    if (value.has_items()) {
        return {step("len(" + object + "." + name + ")", std::to_string(value.items.size()))};
    }
    if (value.kind == Value::Kind::object || value.kind == Value::Kind::none) {
        return {};
    }
    return {step(object + "." + name, value.kind != Value::Kind::boolean ? written(value)
                                      : value.text == "1"                ? "truthy"
                                                                         : "falsy")};
}

bool is_named(const Title& title, const std::string& field) {
    return title.share_of(field) > 0.5;
}

/// The data in a text: what the object was given, its numbers, and words that the title names.
Strings pieces_in(const Code& code, const Trial& trial, const std::string& text,
                  const Title& title) {
    Strings pieces;
    for (const text::Token& token : text::reduce(text)) {
        const auto given = std::ranges::find(trial.texts, token.text, lower);
        const bool is_alone = lower(trim(text)) == token.text;
        // What another method gives, such as a mood, if the title names that method.
        const bool is_a_result = std::ranges::any_of(code.routines, [&](const Routine& other) {
            return &other != trial.routine && is_named(title, other.name) &&
                   is_among(token.text, code.texts) && other.terms.contains(stem(token.text)) &&
                   !trial.routine->terms.contains(stem(token.text));
        });
        if (given != trial.texts.end() || is_a_result || token.kind == text::Token::Kind::number ||
            (is_alone && (title.quotes(token.text)))) {
            add_once(pieces, flow_value(given != trial.texts.end() ? *given
                                        : token.kind == text::Token::Kind::number
                                            ? format_number(parse_number(token.text).value_or(0))
                                            : token.text));
        }
    }
    return pieces;
}

/// What the call itself should give or print; empty if that is not worth a check.
std::string wanted_of(const Code& code, const Trial& trial, const Title& title, bool is_query) {
    const Value& result = trial.result;
    if (result.kind == Value::Kind::none) {
        const Strings printed = pieces_in(code, trial, trial.printed, title);
        return is_query && !printed.empty() ? "{shows: " + flow_list(printed) + "}"
               : title.quotes("none") || title.quotes("null") ? "None"
                                                              : "";
    }
    if ((!is_query && !title.is_about("results")) || result.kind == Value::Kind::object) {
        return "";
    }
    if (result.kind == Value::Kind::string && trial.type.empty() && !contains(result.text, " ")) {
        return written(result);
    }
    if (result.kind == Value::Kind::string || (result.has_items() && !trial.type.empty())) {
        const Strings pieces = pieces_in(code, trial, check::words_in(result), title);
        return pieces.empty()
                   ? ""
                   : std::string(title.is_about("results") || trial.is_text_form ? "{holds: "
                                                                                 : "{shows: ") +
                         flow_list(pieces) + "}";
    }
    return written(result);
}

std::string call_of(const Trial& trial) {
    const std::size_t open = trial.call.find('(');
    const std::string argument = trial.call.substr(open + 1, trial.call.size() - open - 2);
    return trial.sign.empty() || trial.sign == "[]" ? trial.call
           : trial.arguments.empty()                ? trial.sign + "(" + trial.object + ")"
                                     : trial.object + " " + trial.sign + " " + argument;
}

Part starting(const Trial& trial) {
    Part part;
    if (!trial.type.empty() && trial.setup.size() > 1) {
        part.keys = {"about: " + flow_value(trial.sign.empty() ? trial.routine->name : trial.sign)};
    }
    for (const std::string& code : trial.setup) {
        part.steps.push_back(step(code));
    }
    return part;
}

class Writer {
public:
    Writer(const Code& code, const Trials& trials, const Title& title)
        : code_(code),
          trials_(trials),
          title_(title),
          is_query_(std::ranges::none_of(trials, [](auto* one) { return one->changes(); })) {}

    Idea idea() {
        const bool declines = title_.is_about("raising") || title_.is_about("declining");
        if (title_.is_about("originals")) {
            add_untouched(*trials_.front());
        } else if (title_.is_about("limits") && add_limits()) {
            return idea_;
        } else {
            const bool works = !declines || title_.is_about("succeeding") || names_an_effect();
            if (works) {
                add_uses();
            }
            if (declines) {
                add_refusals();
                add_accepted();
            }
        }
        return idea_;
    }

    Idea idea_of(const Trials& chosen) {
        for (const Trial* trial : chosen) {
            if (is_refusal(*trial)) {
                add_refusal(*trial, trial->call);
            } else {
                add_use(*trial);
            }
        }
        return idea_;
    }

private:
    /// "Removing a name that is not there" names only the method.
    bool names_an_effect() const {
        Strings words = telling_words(title_.text());
        std::erase_if(words, [&](const std::string& word) {
            return terms_of(trials_.front()->routine->name).contains(stem(word));
        });
        return Title(join(words, " ")).is_about("effects") &&
               !trials_.front()->routine->is_constructor;
    }

    bool is_refusal(const Trial& trial) const {
        const bool finds_nothing = trial.is_unknown && !check::is_truthy(trial.result);
        return trial.raised || (is_query_ ? finds_nothing : !trial.changes());
    }

    /// Whether a field stops at a value, however much more is asked.
    bool is_clamped(const Trial& trial) const {
        return std::ranges::any_of(trial.after, [&](const auto& field) {
            const std::string& name = field.first;
            const auto ends_alike = [&](const Trial* other) {
                return other->after.contains(name) && other->before.contains(name) &&
                       other->after.at(name) == field.second &&
                       other->before.at(name) != field.second &&
                       (other->before.at(name) == trial.before.at(name)) !=
                           (other->arguments == trial.arguments);
            };
            return field.second.is_number() && trial.before.contains(name) &&
                   trial.before.at(name) != field.second &&
                   std::ranges::any_of(trials_, ends_alike);
        });
    }

    void add(const Part& part) {
        constexpr std::size_t most_parts = 10;
        if (!part.calls.empty() && !idea_.parts.empty() && !idea_.parts.front().calls.empty()) {
            Strings& calls = idea_.parts.front().calls;
            if (calls.empty() || !calls.back().starts_with("does:")) {
                add_once(calls, part.calls.front());
            }
        } else if (idea_.parts.size() < most_parts) {
            add_once(idea_.parts, part);
        }
    }

    bool add_use(const Trial& trial) {
        const std::string wanted = wanted_of(code_, trial, title_, is_query_);
        if (trial.type.empty() && !wanted.empty() && !wanted.starts_with('{')) {
            add({.calls = {step(trial.call, wanted)}});
            return true;
        }
        Part part = starting(trial);
        const bool gives_object = !trial.result_fields.empty() && !trial.routine->is_constructor;
        part.steps.push_back(gives_object ? step("result = " + call_of(trial))
                                          : step(call_of(trial), wanted));
        Strings checks;
        for (const auto& [name, value] : gives_object ? trial.result_fields : Fields{}) {
            if (value.is_number() || value.kind == Value::Kind::string) {
                append(checks, reading("result", name, value));
            }
        }
        const auto is_changed = [&](const auto& field) {
            return !trial.before.contains(field.first) ||
                   trial.before.at(field.first) != field.second;
        };
        const bool has_plain = std::ranges::any_of(trial.after, [&](auto& field) {
            return is_changed(field) && !field.second.has_items();
        });
        const bool names_any = std::ranges::any_of(trial.after, [&](auto& field) {
            return is_changed(field) && is_named(title_, field.first);
        });
        for (const auto& field : trial.after) {
            const bool grows =
                !field.second.has_items() || !trial.before.contains(field.first) ||
                trial.before.at(field.first).items.size() != field.second.items.size();
            // A line with figures of its own describes the whole change; a log is the author's own.
            const bool is_meant =
                is_named(title_, field.first) ||
                ((!names_any || (title_.numbers().size() > 1 && !title_.is_about("limits"))) &&
                 !(has_plain && field.second.has_items()));
            if (is_changed(field) && grows && is_meant) {
                append(checks, reading(trial.object, field.first, field.second));
            }
        }
        for (const auto& [name, value] : trial.other_after) {
            if (trial.other_before.at(name) != value) {
                append(checks, reading("other", name, value));
            }
        }
        for (const auto& [name, value] :
             title_.is_about("own_fields") && trial.setup.size() == 1 ? trial.before : Fields{}) {
            if (value.has_items() && value != trial.after.at(name)) {
                checks.push_back(step("other" + trial.setup.front().substr(trial.object.size())));
                append(checks, reading("other", name, value));
            }
        }
        append(part.steps, checks);
        if (!wanted.empty() || !checks.empty()) {
            add(part);
        }
        return !wanted.empty() || !checks.empty();
    }

    static bool are_neighbours(const Trial& one, const Trial& other) {
        double apart = 0;
        for (std::size_t at = 0;
             one.shape == other.shape && at < std::min(one.numbers.size(), other.numbers.size());
             ++at) {
            apart += std::abs(one.numbers[at] - other.numbers[at]);
        }
        return apart == 1;
    }

    /// Those that are one step from another path: at most one on each side.
    Trials edges_of(const Trials& group) const {
        std::map<bool, const Trial*> edges;
        for (const Trial* trial : group) {
            for (const Trial* other : trials_) {
                if (other->taken != trial->taken && are_neighbours(*trial, *other) &&
                    std::ranges::min(other->numbers) > 0) {
                    edges.try_emplace(other->numbers < trial->numbers, trial);
                }
            }
        }
        Trials found;
        for (const auto& edge : edges) {
            found.push_back(edge.second);
        }
        return found;
    }

    /// The trials that pass, by the path that they take; and of those, the paths that the title
    /// speaks of, or else none.
    std::pair<std::vector<Trials>, std::vector<std::size_t>> paths_of(
        const std::function<bool(const Trial&)>& test) const {
        std::vector<Trials> groups;
        std::vector<std::pair<Taken, std::string>> paths;
        std::vector<Weights> things;
        for (const Trial* trial : trials_) {
            if (!test(*trial)) {
                continue;
            }
            const bool is_word =
                trial->result.kind == Value::Kind::boolean ||
                (trial->result.kind == Value::Kind::string && !contains(trial->result.text, " ") &&
                 !trial->type.empty() && is_among(trial->result.text, code_.texts));
            const std::pair path(trial->taken, is_word ? written(trial->result) : "");
            add_once(paths, path);
            const auto at =
                static_cast<std::size_t>(std::ranges::find(paths, path) - paths.begin());
            groups.resize(paths.size());
            things.resize(paths.size());
            groups[at].push_back(trial);
            weigh(things[at], terms_of(path.second), 1.2);
            for (const std::size_t branch : trial->taken) {
                weigh(things[at], code_.branches[branch].terms, 0.3);
            }
        }
        return {groups, groups.size() > 1 ? spoken_of(title_, things) : std::vector<std::size_t>{}};
    }

    void add_uses() {
        const bool has_free = std::ranges::any_of(
            trials_, [&](auto* one) { return !is_refusal(*one) && !is_clamped(*one); });
        auto [groups, chosen] = paths_of([&](const Trial& trial) {
            return !is_refusal(trial) && !(has_free && is_clamped(trial));
        });
        const bool is_truth = !groups.empty() && is_query_ &&
                              groups.front().front()->result.kind == Value::Kind::boolean;
        for (std::size_t at = 0; at < groups.size(); ++at) {
            const Value& result = groups[at].front()->result;
            if (result.kind == Value::Kind::string && title_.quotes(result.text)) {
                add_once(chosen, at);
            }
        }
        const bool wants_all = is_truth || title_.is_about("alternatives") ||
                               (chosen.empty() && trials_.front()->type.empty());
        for (std::size_t at = 0; at < groups.size() && (wants_all || chosen.empty()); ++at) {
            add_once(chosen, at);
        }
        for (const std::size_t at : chosen) {
            Trials& group = groups[at];
            // An empty object gives 0 or nothing, whatever the method does.
            std::stable_partition(group.begin(), group.end(), [&](const Trial* trial) {
                return !is_query_ || is_truth || check::is_truthy(trial->result) ||
                       !trial->printed.empty();
            });
            // A text must show the object as it is now, and a 0 in it could be anything.
            std::stable_partition(group.begin(), group.end(), [&](const Trial* trial) {
                return trial->result.kind != Value::Kind::string ||
                       ((!title_.quotes("current") || trial->setup.size() > 1) &&
                        std::ranges::count(text::numbers_in(trial->result.text), 0) == 0);
            });
            const auto plain =
                std::ranges::find_if(group, [&](const Trial* trial) { return add_use(*trial); });
            if (plain == group.end()) {
                continue;
            }
            const auto is_doubly_set = [](const Trial* trial) {
                return trial->setup.size() == 3 &&
                       !contains(trial->setup[1] + trial->setup[2], "(");
            };
            const Value& result = (*plain)->result;
            for (const Trial* trial :
                 result.kind == Value::Kind::string && title_.quotes(result.text + " first")
                     ? group
                     : Trials{}) {
                if (is_doubly_set(trial)) {
                    add_use(*trial);
                }
            }
            // The last record as well as the first, and a second sum for a function.
            const auto second = std::find_if(plain + 1, group.end(), [&](const Trial* trial) {
                return is_query_ && trial->setup == (*plain)->setup &&
                       (trial->result != (*plain)->result || trial->type.empty());
            });
            if (second != group.end()) {
                add_use(**second);
            }
            for (const Trial* edge : trials_.front()->is_text_form ? Trials{} : edges_of(group)) {
                add_use(*edge);
            }
        }
    }

    void add_refusal(const Trial& trial, const std::string& call) {
        const bool gives =
            !trial.raised &&
            (is_query_ || (title_.is_about("results") && trial.result.kind != Value::Kind::none));
        const bool raises = trial.raised && (title_.is_about("raising") || trial.type.empty());
        const std::string wanted = raises ? "raises" : gives ? written(trial.result) : "refused";
        if (trial.type.empty()) {
            add({.calls = {raises ? "does: " + flow_map({scalar(call) + ": raises"})
                                  : step(call, wanted)}});
            return;
        }
        Part part = starting(trial);
        part.steps.push_back(
            step(trial.routine->is_constructor ? call.substr(call.find("= ") + 2) : call, wanted));
        const auto use =
            std::ranges::find_if(trials_, [&](auto* one) { return !is_refusal(*one); });
        const bool looks = wanted == "refused" || title_.is_about("unchanged");
        for (const auto& [name, value] :
             use != trials_.end() && looks && !trial.routine->is_constructor ? trial.after
                                                                             : Fields{}) {
            if ((*use)->before.contains(name) &&
                (*use)->before.at(name) != (*use)->after.at(name)) {
                append(part.steps, reading(trial.object, name, value));
            }
        }
        add(part);
    }

    void add_refusals() {
        const auto least = [](const Trial& trial) {
            double number = 1e9;
            for (const Value& value : trial.arguments) {
                number = value.is_number() ? std::min(number, parse_number(value.text).value_or(0))
                                           : number;
            }
            return number;
        };
        const bool of_zero =
            title_.is_about("zero") && !title_.quotes("accepts 0") && !title_.quotes("below 0");
        const bool of_little = title_.is_about("nothing_or_less") || of_zero;
        const bool of_much = title_.is_about("excess");
        const bool has_filled = std::ranges::any_of(trials_, [&](auto* one) {
            return one->is_unknown && one->setup.size() > 2 && is_refusal(*one);
        });
        auto [groups, chosen] = paths_of([&](const Trial& trial) {
            // An empty collection lacks everything, however badly it is searched.
            return is_refusal(trial) &&
                   (!trial.is_unknown || trial.setup.size() > 2 || !has_filled) &&
                   (trial.raised || !title_.is_about("raising")) &&
                   (of_little == of_much || (least(trial) <= 0) == of_little ||
                    least(trial) == 1e9);
        });
        for (std::size_t at = 0; at < groups.size() && (chosen.empty() || of_little || of_much);
             ++at) {
            const bool is_little = least(*groups[at].front()) <= 0;
            // A line that names no reason means the one that is not about a silly amount.
            if (of_little || !is_little || groups.size() == 1) {
                add_once(chosen, at);
            }
        }
        for (const std::size_t at : chosen) {
            Trials& group = groups[at];
            std::stable_partition(group.begin(), group.end(),
                                  [&](auto* one) { return !is_query_ || one->setup.size() > 1; });
            const auto negative =
                std::ranges::find_if(group, [&](auto* one) { return least(*one) < 0; });
            const auto zero =
                std::ranges::find_if(group, [&](auto* one) { return least(*one) == 0; });
            const Trials edges = edges_of(group);
            if (of_zero && negative != group.end() && zero != group.end()) {
                add_refusal(**negative, replace_all((*negative)->call, "-5", "0|-5"));
            } else {
                const Trial* trial = of_little && (of_zero ? zero : negative) != group.end()
                                         ? *(of_zero ? zero : negative)
                                     : edges.empty() ? group.front()
                                                     : edges.front();
                add_refusal(*trial, trial->call);
            }
            if (edges.size() > 1) {
                add_refusal(*edges.back(), edges.back()->call);
            }
        }
    }

    /// "It refuses negative hours, and accepts 0."
    void add_accepted() {
        const auto accepted = std::ranges::find_if(trials_, [&](const Trial* trial) {
            return !trial->raised && std::ranges::any_of(trial->arguments, [&](const Value& one) {
                return one.is_number() && (title_.quotes("accepts " + one.text) ||
                                           title_.quotes(one.text + " is accepted") ||
                                           title_.quotes(one.text + " is allowed"));
            }) && std::ranges::any_of(trials_, [&](auto* other) {
                return other->raised && are_neighbours(*trial, *other);
            });
        });
        if (accepted != trials_.end() && !idea_.parts.empty() && !(*accepted)->type.empty()) {
            Part part = starting(**accepted);
            part.steps.push_back(step((*accepted)->call));
            for (const auto& [name, value] : (*accepted)->after) {
                if (is_named(title_, name)) {
                    append(part.steps, reading((*accepted)->object, name, value));
                }
            }
            add(part);
        }
    }

    bool add_limits() {
        Trials clamped;
        std::ranges::copy_if(trials_, std::back_inserter(clamped),
                             [&](auto* one) { return is_clamped(*one); });
        // The one that asks for most, or starts nearest, is sure to go past the limit.
        const auto furthest = std::ranges::min_element(clamped, {}, [](const Trial* trial) {
            double moved = trial->cost / 100;
            for (const auto& [name, value] : trial->after) {
                moved += value.is_number()
                             ? std::abs(parse_number(value.text).value_or(0) -
                                        parse_number(trial->before.at(name).text).value_or(0))
                             : 0;
            }
            return trial->arguments.empty()
                       ? moved
                       : trial->cost - std::log(1 + std::ranges::max(trial->numbers)) / 2;
        });
        if (furthest != clamped.end() && title_.is_about("effects")) {
            add_uses();
        }
        return furthest != clamped.end() && add_use(**furthest);
    }

    void add_untouched(const Trial& trial) {
        Part part = starting(trial);
        part.steps.push_back(step(call_of(trial)));
        for (const auto& [object, fields] :
             {std::pair(trial.object, trial.after), {"other", trial.other_after}}) {
            for (const auto& [name, value] : fields) {
                append(part.steps, reading(object, name, value));
            }
        }
        add(part);
    }

    const Code& code_;
    const Trials& trials_;
    const Title& title_;
    bool is_query_;
    Idea idea_;
};

}  // namespace

Idea check_of_routine(const Code& code, const Trials& trials, const Title& title) {
    // What a method makes of a negative amount that it does not test for is no part of the task.
    Trials meant = trials;
    std::erase_if(meant, [&](const Trial* trial) {
        return !trial->type.empty() && !trial->routine->is_constructor && trial->changes() &&
               std::ranges::any_of(trial->arguments, [](const Value& one) {
                   return one.is_number() && one.text.starts_with('-');
               });
    });
    return meant.empty() ? Idea{} : Writer(code, meant, title).idea();
}

Idea check_of_calls(const Code& code, const std::vector<Trial>& known,
                    const std::vector<Trial>& calls, const Title& title) {
    const auto of_the_last = [&](const std::vector<Trial>& all) {
        Trials same;
        for (const Trial& trial : all) {
            if (trial.routine == calls.back().routine && trial.type == calls.back().type) {
                same.push_back(&trial);
            }
        }
        return same;
    };
    if (calls.empty()) {
        return {};
    }
    // The others show whether the method ever changes anything, and which fields.
    Trials all = of_the_last(calls);
    std::ranges::copy(of_the_last(known), std::back_inserter(all));
    return Writer(code, all, title).idea_of(of_the_last(calls));
}

Idea check_of_making(const Trials& trials, const Strings& inherited, const Title& title) {
    const auto is_given = [](const Trial& trial, const std::string& name) {
        return std::ranges::count(trial.routine->parameters, name, &Routine::Parameter::name) > 0;
    };
    const auto keeps_all = [&](const Trial* trial) {
        return std::ranges::all_of(trial->after, [&](const auto& field) {
            return !is_given(*trial, field.first) ||
                   std::ranges::count_if(trial->arguments, [&](auto& one) {
                       return check::same_value(one, field.second, {});
                   }) > 0;
        });
    };
    // A line that says nothing of storing is about what the constructor works out.
    const bool of_work = !title.is_about("storing");
    auto found = std::ranges::find_if(trials, [&](auto* one) {
        const bool is_trivial = std::ranges::any_of(one->after, [](auto& field) {
            return is_among(field.second.text, {"0", "1"});
        });
        return !one->raised && keeps_all(one) != of_work && !(of_work && is_trivial);
    });
    found = found == trials.end() ? std::ranges::find(trials, false, &Trial::raised) : found;
    if (found == trials.end()) {
        return {};
    }
    const Trial& trial = **found;
    Part part{.steps = {step(trial.call)}};
    const bool starts = title.is_about("starting");
    const bool names_a_start = std::ranges::any_of(trial.after, [&](auto& field) {
        return !is_given(trial, field.first) && is_named(title, field.first);
    });
    for (const auto& [name, value] : trial.after) {
        const bool is_inherited = std::ranges::count(inherited, name) > 0;
        if (!is_inherited &&
            (is_given(trial, name) || is_named(title, name) || (starts && !names_a_start))) {
            const bool is_a_rate =
                contains(trial.call, "either(") && is_among(written(value), {"5", "0.05"});
            append(part.steps, is_a_rate ? Strings{step(trial.object + "." + name, "5|0.05")}
                                         : reading(trial.object, name, value));
        }
    }
    // A field that is shared by mistake starts again with the next object.
    const auto own = std::ranges::find_if(trial.after, [&](const auto& field) {
        return field.second.is_number() && !is_given(trial, field.first) &&
               is_named(title, field.first);
    });
    if (title.is_about("own_fields") && own != trial.after.end()) {
        const std::string field = trial.object + "." + own->first;
        const std::string other = own->second.text == "2" ? "3" : "2";
        append(part.steps,
               {field + " = " + other, step("other" + trial.call.substr(trial.object.size())),
                step(field, other)});
        append(part.steps, reading("other", own->first, own->second));
    }
    return part.steps.size() > 1 ? Idea{{part}} : Idea{};
}

bool is_getter(const Trials& trials) {
    const Trial& first = *trials.front();
    return first.arguments.empty() && !first.routine->is_constructor &&
           std::ranges::any_of(first.after, [&](const auto& field) {
               return std::ranges::all_of(trials, [&](const Trial* one) {
                   return !one->changes() && one->after.contains(field.first) &&
                          one->after.at(field.first) == one->result;
               });
           });
}

}  // namespace grader::authoring::proposing
