#include "grader/kinds/scenario/compare.hpp"

#include <algorithm>

#include "grader/kinds/call/values.hpp"
#include "grader/kinds/dialogue/pieces.hpp"

namespace grader::check::scenario {
namespace {

using languages::Value;

Agreement agreement_if(bool holds) {
    return holds ? Agreement::same : Agreement::different;
}

Value truth_value(bool holds) {
    return {Value::Kind::boolean, holds ? "1" : "0"};
}

bool is_same_text(const std::string& given, const std::string& wanted, bool is_exact) {
    const text::Tokens words = text::reduce(wanted);
    return given == wanted || (!is_exact && !words.empty() &&
                               std::ranges::equal(text::reduce(given), words, same_word_or_number));
}

Agreement compare_items(Values given, const Values& wanted, Strictness how, bool any_order) {
    if (given.size() != wanted.size()) {
        return Agreement::different;
    }
    how.any_order = false;
    Agreement worst = Agreement::same;
    for (const Value& item : wanted) {
        const auto best =
            !any_order ? given.begin() : std::ranges::max_element(given, {}, [&](const Value& one) {
                return compare(one, item, how);
            });
        worst = std::min(worst, compare(*best, item, how));
        given.erase(best);
    }
    return worst;
}

std::optional<Value> item_at(const Value& whole, const Value& index) {
    const auto place = index.is_number() ? parse_number(index.text) : std::nullopt;
    for (std::size_t at = 0; at < whole.items.size(); ++at) {
        const Value& item = whole.items[at];
        if (whole.kind == Value::Kind::map
                ? compare(item.items.front(), index) == Agreement::same
                : place == static_cast<double>(at) ||
                      place == -static_cast<double>(whole.items.size() - at)) {
            return whole.kind == Value::Kind::map ? item.items.back() : item;
        }
    }
    // A dictionary may stand where a list was expected.
    if (whole.kind == Value::Kind::map && place && *place >= 0 &&
        *place < static_cast<double>(whole.items.size())) {
        return whole.items[static_cast<std::size_t>(*place)].items.back();
    }
    return whole.is_sequence() ? std::optional(Value()) : std::nullopt;
}

}  // namespace

Agreement compare(const Value& given, const Value& wanted, Strictness how) {
    const auto is_object = [](const Value& one) { return one.kind == Value::Kind::object; };
    if (given.is_number() && wanted.is_number()) {
        return agreement_if(
            same_value(given, wanted, how.within.value_or(usual_tolerance(wanted.text))));
    }
    if (is_object(given) && is_object(wanted) && given.text == wanted.text) {
        return compare_items(given.items, wanted.items, {.is_exact = true}, false);
    }
    if (given.has_items() && wanted.has_items()) {
        if ((given.kind == Value::Kind::map) != (wanted.kind == Value::Kind::map)) {
            return given.items.size() != wanted.items.size() ? Agreement::different
                   : given.items.empty()                     ? Agreement::same
                                                             : Agreement::unclear;
        }
        return compare_items(given.items, wanted.items, how,
                             how.any_order || !given.is_sequence() || !wanted.is_sequence());
    }
    if (is_object(given) && contains(given.text, " ")) {
        return Agreement::unclear;  // The harness could not read it.
    }
    if (is_object(given) != is_object(wanted)) {
        const bool is_related =
            has_within(given, wanted) || has_within(wanted, given) || wanted.has_items();
        return is_related && given.kind != Value::Kind::none && wanted.kind != Value::Kind::none
                   ? Agreement::unclear
                   : Agreement::different;
    }
    return agreement_if(
        given.kind == wanted.kind &&
        is_same_text(given.text, wanted.text, how.is_exact || given.kind != Value::Kind::string));
}

bool has_within(const Value& whole, const Value& part) {
    const bool is_comparable =
        (whole.kind == Value::Kind::object) == (part.kind == Value::Kind::object);
    return (is_comparable && compare(whole, part) == Agreement::same) ||
           std::ranges::any_of(whole.items,
                               [&](const Value& item) { return has_within(item, part); });
}

bool is_telling(const Value& value) {
    return is_truthy(value) && value.kind != Value::Kind::boolean && value.text != "1";
}

std::optional<Value> work_out(const std::string& sign, const Values& operands) {
    const Value& left = operands.front();
    const Value& right = operands.back();
    if (sign == "len" && (left.has_items() || left.kind == Value::Kind::string)) {
        return Value{Value::Kind::integer, std::to_string(left.items.size() + left.text.size())};
    }
    if (sign == "str" && left.kind != Value::Kind::object) {
        return Value{Value::Kind::string, std::string(trim(words_in(left)))};
    }
    if (sign == "[]") {
        return item_at(left, right);
    }
    if (sign == "==" && left.kind != Value::Kind::object) {
        return truth_value(compare(left, right, {.is_exact = true}) == Agreement::same);
    }
    if (!left.is_number() || !right.is_number() || operands.size() != 2) {
        return std::nullopt;
    }
    const double first = parse_number(left.text).value_or(0);
    const double second = parse_number(right.text).value_or(0);
    if (sign.starts_with('<') || sign.starts_with('>')) {
        return truth_value(first == second ? sign.ends_with('=')
                                           : (first < second) == sign.starts_with('<'));
    }
    const std::map<std::string, double> results{{"+", first + second},
                                                {"-", first - second},
                                                {"*", first * second},
                                                {"/", second == 0 ? 0 : first / second}};
    return Value{Value::Kind::real, format_number(results.at(sign))};
}

}  // namespace grader::check::scenario
