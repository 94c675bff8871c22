#include "grader/intake/moment.hpp"

#include <fmt/chrono.h>
#include <unicode/smpdtfmt.h>

#include <ctime>
#include <memory>
#include <set>
#include <vector>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/date_words.hpp"

namespace grader::intake {
namespace {

namespace chrono = std::chrono;

/// Nothing unless the whole text fits ICU's pattern.
std::optional<chrono::seconds> read_by_pattern(const std::string& text, const char* pattern) {
    UErrorCode status = U_ZERO_ERROR;
    thread_local icu::SimpleDateFormat format("", icu::Locale::getEnglish(), status);
    format.setTimeZone(*icu::TimeZone::getGMT());
    format.setLenient(false);
    format.applyPattern(pattern);
    const auto whole = icu::UnicodeString::fromUTF8(text);
    icu::ParsePosition end;
    const UDate milliseconds = format.parse(whole, end);
    return end.getIndex() == whole.length() && !text.empty()
               ? std::optional(chrono::seconds(static_cast<std::int64_t>(milliseconds / 1000)))
               : std::nullopt;
}

/// Nothing if the patterns read it in two ways.
std::optional<chrono::seconds> only_reading(const std::string& text,
                                            const std::vector<const char*>& patterns) {
    std::set<chrono::seconds> readings;
    for (const char* pattern : patterns) {
        if (const auto reading = read_by_pattern(text, pattern)) {
            readings.insert(*reading);
        }
    }
    return readings.size() == 1 ? std::optional(*readings.begin()) : std::nullopt;
}

/// What this machine's clock showed at a time that is `offset`, such as "-07:00", from UTC.
Moment on_our_clock(Moment moment, const std::string& offset) {
    using Zone = std::unique_ptr<icu::TimeZone>;
    moment -= chrono::seconds(
        Zone(icu::TimeZone::createTimeZone(("GMT" + offset).c_str()))->getRawOffset() / 1000);
    const std::time_t instant = moment.time_since_epoch().count();
    std::tm local{};
    ::localtime_r(&instant, &local);
    return moment + chrono::seconds(local.tm_gmtoff);
}

}  // namespace

std::optional<Moment> parse_moment(std::string_view text, DayOrder order) {
    static const RE2 zoned(
        R"((.*?:\d\d(?: ?[ap]m)?)(?:[.,]\d+)? ?(z|utc|gmt)?([-+]\d\d:?(?:\d\d)?)?)");
    static const RE2 slashed(R"(\d[-/]\d\d?[-/]\d)");
    static const RE2 date_and_time(R"((\d{4} \w+ \w+|\w+ \w+ \d{4})(?: (.+))?)");
    static const RE2 run_together(R"(^(\d\d?)(\d\d)\b)");
    std::string plain = fold_case(trim(text));
    std::string zone;
    std::string offset;
    full_match(std::string(plain), zoned, &plain, &zone, &offset);
    std::string date;
    std::string time;
    if (!full_match(date_in_english(plain), date_and_time, &date, &time)) {
        return std::nullopt;
    }
    static const RE2 plainly_24_hour(R"(^((?:1[3-9]|2\d) [\d ]+) \?$)");
    RE2::Replace(&time, plainly_24_hour, "\\1");
    RE2::Replace(&time, run_together, "\\1 \\2");
    std::vector dates{"y M d", "d MMM y", "MMM d y", "y MMM d"};
    const bool either_way = partial_match(plain, slashed);
    if (!either_way || order != DayOrder::month_first) {
        dates.push_back("d M y");
    }
    if (either_way && order != DayOrder::day_first) {
        dates.push_back("M d y");
    }
    std::erase_if(dates, [&](const char* pattern) {
        return (pattern[0] == 'y') != (date.find(' ') == 4) ||
               contains(pattern, "MMM") == (lower(date) == date);
    });
    const auto day = only_reading(date, dates);
    const auto clock =
        only_reading(time.empty() ? "23 59 59" : time,
                     {"H m", "H m s", "h a", "h m a", "h m s a", "a h m", "a h m s"});
    if (!day || !clock) {
        return std::nullopt;
    }
    const Moment moment(*day + *clock);
    return zone.empty() && offset.empty() ? moment : on_our_clock(moment, offset);
}

std::string format_moment(Moment moment) {
    const std::time_t seconds = moment.time_since_epoch().count();
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(seconds));
}

}  // namespace grader::intake
