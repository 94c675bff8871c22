#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace grader::intake {

/// A time as a clock showed it. Platforms rarely name a zone; a time that does name one is moved to
/// this machine's.
using Moment = std::chrono::local_seconds;

enum class DayOrder { unknown, day_first, month_first };

/// Reads "2026-03-05 14:30[:00]" (or with `T`), "2026-03-05-14-30-00", "Mar 5, 2026 230 PM" and
/// "Thursday, 5 March 2026, 2:30 PM". A date alone means its last second. Gives nothing for
/// "05/03/2026", which is two different days, unless the order is known.
std::optional<Moment> parse_moment(std::string_view text, DayOrder order = DayOrder::unknown);

/// "2026-03-05 14:30:00", which `parse_moment` reads back.
std::string format_moment(Moment moment);

}  // namespace grader::intake
