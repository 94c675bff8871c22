#include <re2/re2.h>

#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {

std::optional<Sorting> sort_moodle(const TopEntries& entries) {
    // Only the default group, of those who are in no other, has no number.
    static const RE2 scheme(R"((?s)(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?)");
    Sorting sorting{.layout = "Moodle"};
    bool found = false;
    for (const TopEntry& entry : entries) {
        HandIn hand_in;
        std::string plugin;
        std::string file;
        if (!RE2::FullMatch(entry.name, scheme, &hand_in.person.name, &hand_in.person.id, &plugin,
                            &file)) {
            sorting.add_plain(entry);
            continue;
        }
        found = true;
        if (hand_in.person.id.empty()) {
            hand_in.person.id = hand_in.person.name.empty() ? entry.name : hand_in.person.name;
        } else if (hand_in.person.name == "Participant") {
            hand_in.person.name += " " + hand_in.person.id;
        }
        // A flat download with folders of the student's own joins the first of them to the name.
        const std::string folder =
            entry.folder && !file.empty() && file[0] != '.' ? file + "/" : "";
        for (Item item : entry.items_as(file)) {
            if (plugin == "onlinetext" && item.path.ends_with(".html")) {
                add_online_html(hand_in, item);
            } else {
                item.path = folder + item.path;
                hand_in.items.push_back(std::move(item));
            }
        }
        sorting.hand_ins.push_back(std::move(hand_in));
    }
    return found ? std::optional(std::move(sorting)) : std::nullopt;
}

}  // namespace grader::intake
