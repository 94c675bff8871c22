#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/moment.hpp"
#include "grader/intake/warning.hpp"

namespace grader::intake {

enum class Platform { other, moodle, canvas };

/// Who a student is, and when they handed in.
struct Person {
    std::string id;
    std::string name;
    Strings other_ids;  ///< Such as a username, a student number or an email address.
    std::optional<Moment> handed_in;
    bool late = false;  ///< The platform says so, with or without a time.
    std::string group;  ///< In Moodle's worksheet for a group assignment.
    /// Their own by the platform: an extension, or a changed due date. It never shortens the
    /// class's.
    std::optional<Moment> deadline;
    Platform listed_by = Platform::other;  ///< For a row of a worksheet or a gradebook.

    bool operator==(const Person&) const = default;
};

struct Roster {
    std::string source;          ///< The file's name, for messages.
    std::vector<Person> people;  ///< In the file's order; `id` is the name if there is no other.
    Warnings warnings;
    std::optional<Moment> deadline;  ///< The class's due date, if the file shows one.
    std::optional<Moment> latest;    ///< The file is no older than this.
};

/// Reads a list of names or ids, or any platform's gradebook, as CSV or .xlsx. Throws Refusal.
Roster read_roster(const fs::path& path);
Roster parse_roster(std::string_view bytes, const std::string& source);

}  // namespace grader::intake
