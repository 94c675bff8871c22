#include <re2/re2.h>

#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {

std::optional<Sorting> sort_brightspace(const TopEntries& entries) {
    // The date is in the course's language, and its time has lost the colon.
    static const RE2 scheme(
        R"((?s)(\d+)-\d+ - (.+?) ?- ((?:\pL+\.? \d{1,2}|\d{1,2} \pL+\.?),? \d{4}.*?)(?: - (.+))?)");
    Sorting sorting{.layout = "Brightspace"};
    bool found = false;
    for (const TopEntry& entry : entries) {
        HandIn hand_in;
        std::string time;
        std::string file;
        if (RE2::FullMatch(entry.name, scheme, &hand_in.person.id, &hand_in.person.name, &time,
                           &file)) {
            found = true;
            set_time(hand_in, time);
            if (!hand_in.person.handed_in) {
                sorting.notes.push_back("The time in \"" + entry.name + "\" could not be read.");
            }
            hand_in.items = entry.items_as(file);
            sorting.hand_ins.push_back(std::move(hand_in));
        } else if (entry.name == "index.html") {
            sorting.notes.emplace_back("Left out: index.html, Brightspace's list of comments.");
        } else {
            sorting.add_plain(entry);
        }
    }
    return found ? std::optional(std::move(sorting)) : std::nullopt;
}

}  // namespace grader::intake
