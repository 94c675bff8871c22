#include "grader/intake/moment.hpp"

#include <fmt/chrono.h>
#include <re2/re2.h>

#include <array>
#include <ctime>

#include "grader/base/unicode.hpp"
#include "grader/intake/name_words.hpp"

namespace grader::intake {
namespace {

namespace chrono = std::chrono;

/// In English, German, French, Spanish, Italian, Portuguese and Dutch; 0 if it is none.
int month_named(const std::string& word) {
    constexpr std::array starts{
        "jan ene gen",     "feb fev",         "mar maa mrt",  "apr avr abr",
        "may mai mag mei", "jun juin giu",    "jul juil lug", "aug aou ago",
        "sep set",         "oct okt ott out", "nov",          "dec dez dic"};
    const std::string plain = join(name_words(word), "");
    for (std::size_t month = 0; month < starts.size(); ++month) {
        for (const std::string& start : split(starts.at(month), ' ')) {
            if (plain.starts_with(start)) {
                return static_cast<int>(month) + 1;
            }
        }
    }
    return 0;
}

/// Takes the date off the front of the text.
std::optional<chrono::year_month_day> take_date(re2::StringPiece& text, DayOrder order) {
    static const RE2 year_first(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))");
    static const RE2 day_first(
        R"((?:[\pL-]+\.?,? )?(\d\d?)(?:st|nd|rd|th|\.)?[ -](?:de )?(\pL+)\.?,?[ -](?:de )?(\d{4}))");
    static const RE2 month_first(R"((?:\pL+,? )?(\pL+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4}))");
    static const RE2 year_last(R"((\d\d?)([-/.])(\d\d?)[-/.](\d{4}))");
    int year = 0;
    int month = 0;
    int day = 0;
    std::string word;
    if (RE2::Consume(&text, day_first, &day, &word, &year) ||
        RE2::Consume(&text, month_first, &word, &day, &year)) {
        month = month_named(word);
    } else if (RE2::Consume(&text, year_last, &day, &word, &month, &year)) {
        if (word == ".") {
            order = DayOrder::day_first;
        }
        if (order == DayOrder::unknown && day <= 12 && month <= 12 && day != month) {
            return std::nullopt;
        }
        if (order == DayOrder::month_first || (order == DayOrder::unknown && month > 12)) {
            std::swap(day, month);
        }
    } else if (!RE2::Consume(&text, year_first, &year, &month, &day)) {
        return std::nullopt;
    }
    const auto date = chrono::year(year) / month / day;
    return date.ok() ? std::optional(date) : std::nullopt;
}

std::optional<chrono::seconds> take_time(re2::StringPiece& text) {
    static const RE2 clock(R"((?:t|-|,? (?:at |um |à )?)(\d\d?))"
                           R"((?:[-:._h]?(\d\d)(?:[-:._](\d\d)(?:[.,]\d+)?)?| ?([ap])m))"
                           R"((?: ?([ap])\.?m\.?)?)");
    int hour = 0;
    std::string minute;
    std::string second;
    std::string bare_half;
    std::string half;
    if (!RE2::Consume(&text, clock, &hour, &minute, &second, &bare_half, &half)) {
        return std::nullopt;
    }
    half += bare_half;
    const int minutes = std::stoi("0" + minute);
    const int seconds = std::stoi("0" + second);
    if (hour > (half.empty() ? 23 : 12) || minutes > 59 || seconds > 59) {
        return std::nullopt;
    }
    if (!half.empty()) {
        hour = hour % 12 + (half == "p" ? 12 : 0);
    }
    return chrono::hours(hour) + chrono::minutes(minutes) + chrono::seconds(seconds);
}

/// What this machine's clock showed at a time in the zone that the text names.
std::optional<Moment> on_our_clock(Moment moment, re2::StringPiece zone) {
    static const RE2 universal(" ?(?:z|utc|gmt)");
    static const RE2 offset(R"( ?(?:utc|gmt)?([-+])(\d\d):?(\d\d)?)");
    std::string sign;
    int hours = 0;
    std::string minutes;
    if (!RE2::FullMatch(zone, universal) &&
        !RE2::FullMatch(zone, offset, &sign, &hours, &minutes)) {
        return std::nullopt;
    }
    moment -= chrono::minutes((hours * 60 + std::stoi("0" + minutes)) * (sign == "-" ? -1 : 1));
    const std::time_t instant = moment.time_since_epoch().count();
    std::tm local{};
    ::localtime_r(&instant, &local);
    return moment + chrono::seconds(local.tm_gmtoff);
}

}  // namespace

std::optional<Moment> parse_moment(std::string_view text, DayOrder order) {
    static const RE2 spaces(R"(\s+)");
    std::string plain = fold_case(trim(text));
    RE2::GlobalReplace(&plain, spaces, " ");
    re2::StringPiece rest(plain);
    const auto date = take_date(rest, order);
    if (!date) {
        return std::nullopt;
    }
    const Moment midnight = chrono::local_days(*date);
    if (rest.empty()) {
        return midnight + chrono::days(1) - chrono::seconds(1);
    }
    const auto time = take_time(rest);
    if (!time) {
        return std::nullopt;
    }
    return rest.empty() ? midnight + *time : on_our_clock(midnight + *time, rest);
}

std::string format_moment(Moment moment) {
    const std::time_t seconds = moment.time_since_epoch().count();
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(seconds));
}

}  // namespace grader::intake
