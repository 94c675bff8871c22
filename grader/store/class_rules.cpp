#include "grader/store/class_rules.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::store {
namespace {

struct TimeUnit {
    std::string_view name;
    Time seconds;
};

constexpr std::array<TimeUnit, 5> time_units{
    {{"week", 604'800}, {"day", 86'400}, {"hour", 3600}, {"minute", 60}, {"second", 1}}};

std::optional<Amount> parse_amount(std::string_view text) {
    text = trim(text);
    const bool percent = text.ends_with('%');
    const auto value = parse_number(trim(text.substr(0, text.size() - (percent ? 1 : 0))));
    if (!value || *value < 0 || (percent && *value > 100)) {
        return std::nullopt;
    }
    return Amount{*value, percent};
}

std::string describe_amount(const Amount& amount) {
    return amount.percent ? format_number(amount.value) + "%" : counted(amount.value, "mark");
}

Band parse_band(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    const std::string name(trim(std::string_view(text).substr(0, equals)));
    const auto from =
        equals == std::string::npos ? std::nullopt : parse_amount(text.substr(equals + 1));
    if (name.empty() || !from) {
        throw InputError(fmt::format(
            "--bands: cannot read `{}`; give each band's lowest mark, as in A=70%,B=55%,U=0",
            text));
    }
    return {valid_utf8(name), *from};
}

}  // namespace

std::string format_time(Time time) {
    return fmt::format("{:%Y-%m-%d %H:%M}", fmt::gmtime(static_cast<std::time_t>(time)));
}

std::string format_duration(Time seconds) {
    Strings parts;
    for (const TimeUnit& unit : time_units) {
        const Time count = seconds / unit.seconds;
        if (count > 0 && unit.name != "week" && parts.size() < 2) {
            parts.push_back(counted(static_cast<double>(count), unit.name));
            seconds %= unit.seconds;
        }
    }
    return parts.empty() ? "0 seconds" : join(parts, " ");
}

std::optional<Time> parse_duration(const std::string& text) {
    const std::string lowered = lower(trim(text));
    const std::size_t digits = std::min(lowered.find_first_not_of("+0123456789.,"), lowered.size());
    const std::string number =
        replace_all(replace_all(lowered.substr(0, digits), ",", "."), "+", "");
    const auto count = digits == 0 ? 1 : parse_number(number);
    std::string_view word = trim(std::string_view(lowered).substr(digits));
    if (word.size() > 1 && word.ends_with('s')) {
        word.remove_suffix(1);
    }
    for (const TimeUnit& unit : time_units) {
        if (count && *count < 1e7 && !word.empty() && unit.name.starts_with(word)) {
            return std::llround(*count * static_cast<double>(unit.seconds));
        }
    }
    return std::nullopt;
}

LatePenalty parse_late_penalty(const std::string& text) {
    const auto unreadable = [&] {
        return InputError(fmt::format(
            "--late-penalty: cannot read `{}`; write it like 10%/day, 1/hour,max=5 or 2.5", text));
    };
    const Strings parts = split(replace_all(lower(text), " ", ""), ',');
    const Strings rate = split(parts.front(), '/');
    const auto amount = parse_amount(rate.front());
    if (!amount || parts.size() > 2 || rate.size() > 2) {
        throw unreadable();
    }
    LatePenalty penalty{.amount = *amount};
    if (rate.size() == 2) {
        penalty.period = parse_duration(rate.back()).value_or(0);
        if (penalty.period == 0) {
            throw unreadable();
        }
    }
    if (parts.size() == 2) {
        penalty.most =
            parts[1].starts_with("max=") ? parse_amount(parts[1].substr(4)) : std::nullopt;
        if (!penalty.most) {
            throw unreadable();
        }
    }
    return penalty;
}

std::vector<Band> parse_bands(const std::string& text, double total) {
    std::vector<Band> bands;
    for (const std::string& part : split(text, ',')) {
        const Band band = parse_band(part);
        if (!band.from.percent && band.from.value > total) {
            throw InputError(
                fmt::format("--bands: nobody can reach `{}`, as the total is {}; for a percentage, "
                            "add %",
                            trim(part), format_number(total)));
        }
        for (const Band& other : bands) {
            if (other.name == band.name || other.from.marks(total) == band.from.marks(total)) {
                throw InputError(fmt::format(
                    "--bands: `{}` repeats the name or the lowest mark of `{}`; change one of them",
                    trim(part), other.name));
            }
        }
        bands.push_back(band);
    }
    std::ranges::sort(bands, std::greater(),
                      [&](const Band& band) { return band.from.marks(total); });
    return bands;
}

std::string describe(const LatePenalty& penalty) {
    std::string text = describe_amount(penalty.amount);
    const auto unit = std::ranges::find(time_units, penalty.period, &TimeUnit::seconds);
    if (unit != time_units.end()) {
        text += fmt::format(" {} {}", unit->name == "hour" ? "an" : "a", unit->name);
    } else if (penalty.period > 0) {
        text += " for every " + format_duration(penalty.period);
    }
    return penalty.most ? text + ", at most " + describe_amount(*penalty.most) : text;
}

}  // namespace grader::store
