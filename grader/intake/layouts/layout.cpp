#include "grader/intake/layouts/layout.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "grader/base/encoding.hpp"
#include "grader/intake/documents/documents.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

/// The least mistakable schemes come first.
constexpr std::array platforms{sort_moodle,     sort_blackboard, sort_brightspace,
                               sort_gradescope, sort_teams,      sort_canvas};

std::optional<Sorting> sort_by_platform(const TopEntries& entries) {
    for (const auto sort : platforms) {
        if (std::optional<Sorting> sorting = sort(entries)) {
            return sorting;
        }
    }
    return std::nullopt;
}

bool is_clutter(const TopEntry& entry) {
    return !entry.folder && entry.items.front().kind == Item::Kind::clutter;
}

TopEntries without_clutter(TopEntries entries, Strings& clutter) {
    for (const TopEntry& entry : entries) {
        if (is_clutter(entry)) {
            clutter.push_back(entry.name);
        }
    }
    std::erase_if(entries, is_clutter);
    return entries;
}

}  // namespace

Items TopEntry::items_as(const std::string& file_name) const {
    Items renamed = items;
    if (!folder && !file_name.empty() && file_name != "." && file_name != "..") {
        for (Item& item : renamed) {
            item.path = file_name;
            screen(item);
        }
    }
    return renamed;
}

TopEntries top_entries(const Items& items) {
    std::map<std::pair<std::string, bool>, Items> groups;
    for (Item item : items) {
        const bool inside = contains(item.path, "/");
        Items& group = groups[{first_part(item.path), inside || item.kind == Item::Kind::folder}];
        if (inside) {
            item.path = after_first_part(item.path);
        }
        if (inside || item.kind != Item::Kind::folder) {
            group.push_back(std::move(item));
        }
    }
    TopEntries entries;
    for (auto& [key, group] : groups) {
        entries.push_back({key.first, key.second, std::move(group)});
    }
    return entries;
}

void Sorting::add_plain(const TopEntry& entry) {
    const std::string id = entry.folder ? entry.name : without_extension(entry.name);
    hand_ins.push_back(
        {.person = {id, id}, .items = entry.items, .sources = {entry.name}, .plain = true});
}

Sorting sort_entries(const TopEntries& entries, bool from_archive) {
    Strings clutter;
    TopEntries students = without_clutter(entries, clutter);
    std::optional<Sorting> sorting = sort_by_platform(students);
    if (!sorting && students.size() == 1 && students.front().folder) {
        // In a folder, a lone folder is one student, unless it holds a platform's download.
        Strings inner_clutter;
        TopEntries inner = without_clutter(top_entries(students.front().items), inner_clutter);
        sorting = sort_by_platform(inner);
        if (sorting || from_archive) {
            students = std::move(inner);
            clutter.insert(clutter.end(), inner_clutter.begin(), inner_clutter.end());
        }
    }
    if (!sorting) {
        sorting = Sorting{.layout = "plain"};
        for (const TopEntry& entry : students) {
            sorting->add_plain(entry);
        }
    }
    if (!clutter.empty()) {
        sorting->warnings.push_back({Warning::Kind::left_out, "Left out as clutter", clutter});
    }
    return std::move(*sorting);
}

void add_online_text(HandIn& hand_in, const std::string& text) {
    if (!trim(text).empty()) {
        hand_in.items.push_back(item_in_memory("onlinetext.txt", text));
        hand_in.notes.emplace_back("The online text was read as onlinetext.txt.");
    }
}

void add_online_html(HandIn& hand_in, const Item& page) {
    if (page.kind != Item::Kind::file) {
        hand_in.items.push_back(page);
        return;
    }
    const std::string html = decode_text(page.read());
    const std::string text = text_of_html(html);
    const bool only_a_picture = trim(text).empty() && contains(lower(html), "<img");
    add_online_text(hand_in, text);
    if (only_a_picture) {
        hand_in.items.push_back({.path = "the online text",
                                 .kind = Item::Kind::refused,
                                 .refusal = "holds only a picture"});
    }
}

void set_time(HandIn& hand_in, std::string_view time) {
    hand_in.person.handed_in = parse_moment(time);
    hand_in.attempt = hand_in.person.handed_in.value_or(Moment{}).time_since_epoch().count();
}

}  // namespace grader::intake
