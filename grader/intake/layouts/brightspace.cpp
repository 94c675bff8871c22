
#include "grader/base/pattern.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {
namespace {

/// Some sites put the student's number or username beside the name: "N0100001 - Ann Lee".
void take_ids_from_name(Person& person) {
    Strings names;
    Strings ids;
    for (const std::string& part : split(replace_all(person.name, " - ", "/"), '/')) {
        const bool is_id = !contains(part, " ") &&
                           (part.find_first_of("0123456789@") != part.npos || lower(part) == part);
        (is_id ? ids : names).push_back(part);
    }
    if (!names.empty()) {
        person.name = join(names, " - ");
        person.other_ids = ids;
    }
}

}  // namespace

std::optional<Sorting> sort_brightspace(const TopEntries& entries) {
    // The date is in the course's language, and its time has lost the colon.
    static const RE2 scheme(
        R"((?s)(\d+)-\d+ - (.+?) ?- ((?:\pL+\.? \d{1,2}|\d{1,2} \pL+\.?),? \d{4}.*?)(?: - (.+))?)");
    Sorting sorting{.layout = "Brightspace"};
    bool found = false;
    for (const TopEntry& entry : entries) {
        HandIn hand_in{.sources = {entry.name}};
        std::string time;
        std::string file;
        if (full_match(entry.name, scheme, &hand_in.person.id, &hand_in.person.name, &time,
                       &file)) {
            found = true;
            take_ids_from_name(hand_in.person);
            set_time(hand_in, time);
            if (!hand_in.person.handed_in) {
                sorting.warnings.push_back(
                    {Warning::Kind::unread_times, "The time could not be read", {entry.name}});
            }
            hand_in.items = entry.items_as(file);
            sorting.hand_ins.push_back(std::move(hand_in));
        } else if (entry.name == "index.html") {
            sorting.warnings.push_back(
                {Warning::Kind::left_out, "Left out: index.html, Brightspace's list of comments"});
        } else {
            sorting.add_plain(entry);
        }
    }
    return found ? std::optional(std::move(sorting)) : std::nullopt;
}

}  // namespace grader::intake
