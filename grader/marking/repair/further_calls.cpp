#include <fmt/core.h>

#include <algorithm>

#include "grader/check/class_memory.hpp"
#include "grader/marking/repair/further.hpp"
#include "grader/marking/repair/goal.hpp"

namespace grader::marking {
namespace {

using check::Case;
using languages::Value;

constexpr std::size_t most_further_calls = 30;

double number_of(const Value& value) {
    return parse_number(value.text).value_or(0);
}

bool comes_before(const Value& one, const Value& other) {
    if (one.has_items()) {
        return std::ranges::lexicographical_compare(one.items, other.items, comes_before);
    }
    return one.is_number() ? number_of(one) < number_of(other) : one.text < other.text;
}

bool holds_value(const Value& whole, const Value& part) {
    return std::ranges::any_of(
        whole.items, [&](const Value& item) { return item == part || holds_value(item, part); });
}

/// What a task may have promised of its arguments.
std::set<std::string> facts_of(const Case& call) {
    std::set<std::string> facts;
    const check::Values& all = call.arguments;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const Value& one = all[at];
        const auto note = [&](bool holds, std::string_view fact, std::size_t other = 0) {
            if (holds) {
                facts.insert(fmt::format("{} {} {}", at, fact, other));
            }
        };
        note(one.is_number() && number_of(one) != 0, "not zero");
        note(one.has_items(), "of size", one.items.size());
        note(!one.items.empty(), "not empty");
        note(one.items.size() > 1, "several");
        note(std::ranges::is_sorted(one.items, comes_before), "rising");
        note(std::is_sorted(one.items.rbegin(), one.items.rend(), comes_before), "falling");
        for (std::size_t index = 0; index < all.size(); ++index) {
            const Value& other = all[index];
            const auto size = [](const Value& value) {
                return value.is_number()
                           ? number_of(value)
                           : static_cast<double>(value.items.size() + value.text.size());
            };
            note(size(one) < size(other), "below", index);
            note(size(one) <= size(other), "at most", index);
            note(one != other, "unlike", index);
            note(holds_value(other, one), "within", index);
        }
    }
    return facts;
}

check::Values values_like(const Case& call, std::size_t at, const std::vector<Case>& known) {
    const Value& value = call.arguments[at];
    check::Values values;
    for (const Case& other : spread(known, 3)) {
        values.push_back(other.arguments[at]);
    }
    if (value.is_sequence() && !value.items.empty()) {
        for (const std::size_t index :
             {std::size_t{0}, value.items.size() / 2, value.items.size() - 1}) {
            auto& items = values.emplace_back(value).items;
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
        }
        std::ranges::reverse(values.emplace_back(value).items);
        auto& turned = values.emplace_back(value).items;
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
    }
    if (value.kind == Value::Kind::integer && value.text.size() < 10) {
        check::Values near{{value.kind, format_number(number_of(value) + 1)},
                           {value.kind, format_number(number_of(value) - 1)}};
        for (const Value& other : call.arguments) {
            std::ranges::copy(spread(other.items, 3), std::back_inserter(near));
        }
        const auto [least, most] = std::ranges::minmax(
            known, {}, [&](const Case& one) { return number_of(one.arguments[at]); });
        const auto range = std::pair(number_of(least.arguments[at]), number_of(most.arguments[at]));
        // A few calls say little about the range.
        const double beyond = known.size() < 5 ? 1 : 0;
        std::ranges::copy_if(near, std::back_inserter(values), [&](const Value& one) {
            return one.kind == value.kind && number_of(one) >= range.first &&
                   number_of(one) <= range.second + beyond;
        });
    }
    return values;
}

}  // namespace

std::vector<Case> calls_like(const std::vector<Case>& known) {
    std::set<std::string> promised = facts_of(known.front());
    std::set<std::string> seen;
    for (const Case& call : known) {
        seen.insert(check::key_of(call));
    }
    for (const Case& call : spread(known, 200)) {
        const std::set<std::string> facts = facts_of(call);
        std::erase_if(promised, [&](const std::string& fact) { return !facts.contains(fact); });
    }
    std::vector<Case> calls;
    for (const Case& call : spread(known, 12)) {
        for (std::size_t at = 0; at < call.arguments.size(); ++at) {
            for (Value& value : values_like(call, at, known)) {
                Case changed = call;
                changed.arguments[at] = std::move(value);
                if (std::ranges::includes(facts_of(changed), promised) &&
                    seen.insert(check::key_of(changed)).second) {
                    calls.push_back(std::move(changed));
                }
            }
        }
    }
    return spread(calls, most_further_calls);
}

std::vector<KnownCall> further_calls(const check::Context& context, const check::CallJudge& table,
                                     const check::Signature& function,
                                     const std::vector<Case>& known) {
    if (context.references.empty()) {
        return {};
    }
    const std::string key = fmt::format("{}/{}", function.name, function.arguments);
    return context.part<check::ClassMemory>()->once<std::vector<KnownCall>>(key, [&] {
        sandbox::Sandbox apart(context.view());
        check::Answer reference = check::rubric_program(context, apart, context.references.front());
        check::Caller& caller = table.caller(reference, function, {});
        const std::vector<Case> calls = caller.obstacle() ? std::vector<Case>() : calls_like(known);
        std::vector<KnownCall> answered;
        for (std::span<const Case> rest = calls; !rest.empty() && caller.costly_calls() < 2;
             rest = rest.subspan(1)) {
            if (const check::CallOutcome& outcome = caller.outcome(rest); !outcome.failure) {
                answered.push_back({rest.front(), outcome.value});
            }
        }
        return answered;
    });
}

}  // namespace grader::marking
