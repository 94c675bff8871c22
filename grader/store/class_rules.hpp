#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace grader::store {

/// A time as the clock on the wall showed it, in seconds since 1970. It has no zone.
using Time = std::int64_t;

/// "2030-03-01 16:00".
std::string format_time(Time time);

/// "5 minutes", "2 days 3 hours".
std::string format_duration(Time seconds);

/// A number of marks, or a percentage of the rubric's total.
struct Amount {
    double value = 0;
    bool percent = false;

    double marks(double total) const { return percent ? value * total / 100 : value; }
    bool operator==(const Amount&) const = default;
};

struct LatePenalty {
    Amount amount;
    Time period = 0;  ///< Charged for each period begun; once if 0.
    std::optional<Amount> most;

    bool operator==(const LatePenalty&) const = default;
};

struct Band {
    std::string name;
    Amount from;

    bool operator==(const Band&) const = default;
};

struct Extension {
    std::optional<Time> until;  ///< The student's own deadline,
    Time extra = 0;             ///< or else how long after the class's it falls.

    bool operator==(const Extension&) const = default;
};

/// What a teacher has ruled for the whole class. None of it changes an earned mark.
struct ClassRules {
    std::optional<Time> deadline;
    std::optional<LatePenalty> late_penalty;
    std::map<std::string, Extension> extensions;  ///< By student id.
    /// Hand-in times that the teacher gave, by student id. They outrank the platform's.
    std::map<std::string, Time> times;
    std::vector<Band> bands;
    bool anonymous = false;
    /// Whose extension, and whose time, was typed at the desk. No list replaces those.
    std::set<std::string> typed_extensions;
    std::set<std::string> typed_times;

    bool operator==(const ClassRules&) const = default;
};

/// Reads "day", "3 days" or "48h", as seconds.
std::optional<Time> parse_duration(const std::string& text);

/// Reads "10%/day", "2/hour,max=10" or "5". Throws InputError.
LatePenalty parse_late_penalty(const std::string& text);

/// Reads "A=70%,B=60%,C=12,U=0". Throws InputError.
std::vector<Band> parse_bands(const std::string& text, double total);

/// "10% a day, at most 50%".
std::string describe(const LatePenalty& penalty);

}  // namespace grader::store
