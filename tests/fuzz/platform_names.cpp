#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/intake/layouts/layout.hpp"
#include "grader/intake/moment.hpp"
#include "grader/intake/renaming.hpp"
#include "tests/fuzz/target.hpp"

namespace {

/// As the readers of folders and archives leave it.
bool is_tidy(const std::string& path) {
    return std::ranges::none_of(grader::split(path, '/'), [](const std::string& part) {
        return part.empty() || part == "." || part == "..";
    });
}

}  // namespace

/// The files of a download: each is a path, a line end, and its content.
void grader::fuzz::try_input(std::string_view input) {
    intake::Items items;
    while (!input.empty()) {
        const std::string_view file = take_part(input);
        const std::string path = valid_utf8(file.substr(0, file.find('\n')));
        if (const auto moment = intake::parse_moment(path)) {
            insist(intake::parse_moment(intake::format_moment(*moment)) == moment,
                   "a time is read back as it was written");
        }
        if (!path.empty() && is_tidy(path)) {
            items.push_back(
                intake::item_in_memory(path, std::string(file.substr(file.find('\n') + 1))));
        }
    }
    intake::Sorting sorting = intake::sort_entries(intake::top_entries(items), true);
    Strings notes;
    for (intake::HandIn& hand_in : sorting.hand_ins) {
        intake::restore_names(hand_in.items, notes);
    }
}
