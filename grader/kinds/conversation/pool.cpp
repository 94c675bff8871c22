#include "grader/kinds/conversation/pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"

namespace grader::check::conversation {
namespace {

/// Beyond this many values, samples cannot show each one.
constexpr long most_shown = 1000;
/// So few numbers may stand for words.
constexpr long most_coded = 10;

std::string fault_in_count(const std::set<std::string>& drawn, long wanted) {
    return std::ssize(drawn) >= wanted
               ? ""
               : fmt::format("Your program draws from {}, but needs at least {}.",
                             counted(static_cast<double>(drawn.size()), "value"), wanted);
}

std::string fault_in_range(const std::set<double>& drawn, long low, long high) {
    const auto first = static_cast<double>(low);
    const auto last = static_cast<double>(high);
    if (std::ranges::any_of(drawn, [](double value) { return value != std::floor(value); })) {
        return "Your program draws fractions, but should draw whole numbers.";
    }
    const double slack = high - low < most_shown ? 0 : (last - first) / most_shown;
    const double least = *drawn.begin();
    const double most = *drawn.rbegin();
    if (least < first || least > first + slack || most > last || most < last - slack) {
        return fmt::format("Your program draws from {} to {}, but should draw from {} to {}.",
                           format_number(least), format_number(most), low, high);
    }
    for (long value = low; slack == 0 && value <= high; ++value) {
        if (!drawn.contains(static_cast<double>(value))) {
            return fmt::format("Your program can never draw {}.", value);
        }
    }
    return "";
}

std::string fault_in_list(const std::set<std::string>& drawn, const Strings& items) {
    for (const std::string& item : items) {
        if (!drawn.contains(item)) {
            return fmt::format("Your program can never draw `{}`.", item);
        }
    }
    for (const std::string& item : drawn) {
        if (std::ranges::count(items, item) == 0) {
            return item.empty()
                       ? "Your program can draw a blank line."
                       : fmt::format("Your program can draw `{}`, which is not on the list.",
                                     shorten(item, 80));
        }
    }
    return "";
}

}  // namespace

Pool Pool::read(const yaml::Value& value) {
    static const RE2 span(R"(\s*(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})\s*)");
    Pool pool;
    long low = 0;
    long high = 0;
    if (value.is_map()) {
        yaml::Fields fields(value);
        const yaml::Value least = fields.required("at_least");
        pool.at_least = least.whole_number(2);
        if (pool.at_least < 2 || pool.at_least > most_shown) {
            least.fault("`at_least` must be from 2 to 1000");
        }
    } else if (value.is_text() && full_match(value.text(), span, &low, &high) && low < high) {
        pool.range = {low, high};
    } else if (value.is_list() && value.items().size() > 1 &&
               std::ssize(value.items()) <= most_shown) {
        for (const std::string& item : value.texts()) {
            pool.items.push_back(lower(trim(item)));
        }
    } else {
        value.fault(
            "`draws` must be a range such as `1..100`, a list such as `[heads, tails]`, or "
            "`{at_least: 5}`");
    }
    return pool;
}

long Pool::samples_needed() const {
    const long values = range ? range->second - range->first + 1 : std::ssize(items) + at_least;
    return 40 * std::clamp(values, 10L, most_shown);
}

Pool::Fit Pool::fit(const Strings& samples) const {
    std::set<std::string> texts;
    std::set<double> numbers;
    for (const std::string& sample : samples) {
        const auto number = parse_number(sample);
        texts.insert(number ? format_number(*number) : lower(sample));
        if (number) {
            numbers.insert(*number);
        }
    }
    Fit fit{.varies = texts.size() > 1};
    if (range) {
        // A drawn index is seen only by the items that it picks, one for each number.
        const long wanted = range->second - range->first + 1;
        fit.is_of_its_kind = !numbers.empty() || std::ssize(texts) == wanted ||
                             (wanted <= most_coded && std::ssize(texts) < wanted);
        fit.fault = numbers.empty() ? fault_in_count(texts, wanted)
                                    : fault_in_range(numbers, range->first, range->second);
        const auto is_near = [](double drawn, long end) {
            return std::abs(drawn - static_cast<double>(end)) <= 1;
        };
        fit.is_near = numbers.empty() || (is_near(*numbers.begin(), range->first) &&
                                          is_near(*numbers.rbegin(), range->second));
    } else if (!items.empty()) {
        // A program may well draw "h" and "t", or 0 and 1, for heads and tails.
        const bool has_one =
            std::ranges::any_of(items, [&](auto& one) { return texts.contains(one); });
        const bool are_codes = std::ranges::all_of(texts, [&](const std::string& text) {
            return text.size() == 1 || std::ranges::count(items, text.substr(0, 1)) > 0;
        });
        fit.is_of_its_kind = has_one || (are_codes && texts.size() <= items.size());
        fit.fault =
            has_one ? fault_in_list(texts, items) : fault_in_count(texts, std::ssize(items));
    } else {
        texts.erase("");
        fit.fault = fault_in_count(texts, at_least);
    }
    return fit;
}

}  // namespace grader::check::conversation
