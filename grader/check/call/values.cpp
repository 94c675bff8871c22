#include "grader/check/call/values.hpp"

#include <algorithm>
#include <cmath>

#include "grader/base/text.hpp"

namespace grader::check {
namespace {

using language::Value;

bool same_number(const Value& given, const Value& wanted, std::optional<double> within) {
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
    return std::abs(*first - *second) <= within.value_or(share * std::abs(*second)) + 1e-9;
}

std::string shown_string(std::string text) {
    text = replace_all(replace_all(std::move(text), "\\", "\\\\"), "\"", "\\\"");
    return "\"" + replace_all(replace_all(std::move(text), "\n", "\\n"), "\t", "\\t") + "\"";
}

std::string shown_items(const Value& value, const std::string& language_name) {
    Strings parts;
    for (const Value& item : value.items) {
        parts.push_back(value.kind == Value::Kind::map
                            ? shown(item.items.front(), language_name) + ": " +
                                  shown(item.items.back(), language_name)
                            : shown(item, language_name));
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

bool same_value(const Value& given, const Value& wanted, std::optional<double> within) {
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

std::string shown(const Value& value, const std::string& language_name) {
    const bool python = language_name == "python";
    switch (value.kind) {
    case Value::Kind::none:
        return python ? "None" : "nothing";
    case Value::Kind::boolean:
        if (is_truthy(value)) {
            return python ? "True" : "true";
        }
        return python ? "False" : "false";
    case Value::Kind::string:
        return shown_string(value.text);
    default:
        return value.has_items() ? shown_items(value, language_name) : value.text;
    }
}

}  // namespace grader::check
