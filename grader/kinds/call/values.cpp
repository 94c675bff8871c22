#include "grader/kinds/call/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/text.hpp"

namespace grader::check {
namespace {

using languages::Value;

bool same_number(const Value& given, const Value& wanted, std::optional<Tolerance> within) {
    if (!within && given.kind == Value::Kind::integer && wanted.kind == Value::Kind::integer) {
        return given.text == wanted.text;
    }
    const std::optional<double> first = parse_number(given.text);
    const std::optional<double> second = parse_number(wanted.text);
    if (!first || !second) {
        return false;
    }
    // Where a whole number is wanted, only rounding error is forgiven: a million is not a million
    // and one.
    const double share = wanted.kind == Value::Kind::integer ? 1e-12 : 1e-6;
    const double allowed = within ? within->around(*second) : share * std::abs(*second);
    return std::abs(*first - *second) <= allowed + 1e-9;
}

bool holds_number(const Value& value) {
    return value.is_number() || std::ranges::any_of(value.items, holds_number);
}

/// Each real number keeps one digit more than its tolerance needs, so that it is still right.
Value without_idle_digits(Value value, std::optional<Tolerance> within) {
    for (Value& item : value.items) {
        item = without_idle_digits(std::move(item), within);
    }
    const auto number = value.kind == Value::Kind::real ? parse_number(value.text) : std::nullopt;
    if (number) {
        const double allowed = within ? within->around(*number) : 1e-6 * std::abs(*number);
        const double decimals = 1 - std::floor(std::log10(std::max(allowed, 1e-9)));
        const std::string digits =
            fmt::format("{:.{}f}", *number, static_cast<int>(std::max(decimals, 0.0)));
        const double rounded = parse_number(digits).value_or(*number) + 0.0;
        value.text = rounded == *number ? value.text : fmt::format("{}", rounded);
    }
    return value;
}

std::string shown_string(std::string text) {
    text = replace_all(replace_all(std::move(text), "\\", "\\\\"), "\"", "\\\"");
    return "\"" + replace_all(replace_all(std::move(text), "\n", "\\n"), "\t", "\\t") + "\"";
}

std::string shown_items(const Value& value, const languages::CallTraits& traits) {
    Strings parts;
    for (const Value& item : value.items) {
        parts.push_back(value.kind == Value::Kind::map ? shown(item.items.front(), traits) + ": " +
                                                             shown(item.items.back(), traits)
                                                       : shown(item, traits));
    }
    const std::string items = join(parts, ", ");
    if (value.kind == Value::Kind::tuple) {
        return "(" + items + (parts.size() == 1 ? ",)" : ")");
    }
    return value.kind == Value::Kind::list ? "[" + items + "]" : "{" + items + "}";
}

}  // namespace

bool is_truthy(const Value& value) {
    if (value.is_number() || value.kind == Value::Kind::boolean) {
        return parse_number(value.text) != 0.0;
    }
    return !value.text.empty() || !value.items.empty();
}

bool same_value(const Value& given, const Value& wanted, std::optional<Tolerance> within) {
    const auto same = [&](const Value& one, const Value& other) {
        return same_value(one, other, within);
    };
    if (given.is_number() && wanted.is_number()) {
        return same_number(given, wanted, within);
    }
    if (given.is_sequence() && wanted.is_sequence()) {
        return std::ranges::equal(given.items, wanted.items, same);
    }
    return given.kind == wanted.kind && given.kind != Value::Kind::object &&
           given.text == wanted.text && given.items.size() == wanted.items.size() &&
           std::ranges::all_of(wanted.items, [&](const Value& item) {
               return std::ranges::any_of(given.items,
                                          [&](const Value& one) { return same(one, item); });
           });
}

double size_of(const Value& value) {
    if (value.is_number()) {
        const double number = parse_number(value.text).value_or(0);
        return std::abs(number) + (number < 0 ? 0.5 : 0);
    }
    auto size = static_cast<double>(value.text.size() + value.items.size());
    for (const Value& item : value.items) {
        size += size_of(item);
    }
    return size;
}

std::string shown(const Value& value, const languages::CallTraits& traits) {
    switch (value.kind) {
    case Value::Kind::none:
        return traits.none;
    case Value::Kind::boolean:
        return is_truthy(value) ? traits.yes : traits.no;
    case Value::Kind::string:
        return shown_string(value.text);
    default:
        return value.has_items() ? shown_items(value, traits) : value.text;
    }
}

std::string shown_wanted(const Value& value, const languages::CallTraits& traits,
                         std::optional<Tolerance> within) {
    std::string text = shown(without_idle_digits(value, within), traits);
    if (within && within->amount > 0 && holds_number(value)) {
        text +=
            fmt::format(" (give or take {}{})", within->amount, within->is_percentage ? "%" : "");
    }
    return text;
}

std::string words_in(const Value& value) {
    std::string words =
        value.is_number() || value.kind == Value::Kind::string ? value.text + "\n" : "";
    for (const Value& item : value.items) {
        words += words_in(item);
    }
    return words;
}

Value with_whole_numbers(Value value) {
    constexpr double largest_exact = 9e15;
    for (Value& item : value.items) {
        item = with_whole_numbers(std::move(item));
    }
    const auto number = value.kind == Value::Kind::real ? parse_number(value.text) : std::nullopt;
    if (number && *number == std::floor(*number) && std::abs(*number) < largest_exact) {
        return {Value::Kind::integer, std::to_string(static_cast<long long>(*number))};
    }
    return value;
}

}  // namespace grader::check
