#pragma once

#include <optional>

#include "grader/intake/hand_in.hpp"

namespace grader::intake {

/// A file or a folder at the top of a download.
struct TopEntry {
    std::string name;
    bool folder = false;
    Items items;  ///< A folder's, with paths inside it; or the file itself.

    /// The items, with a lone file called `file_name`.
    Items items_as(const std::string& file_name) const;
};

using TopEntries = std::vector<TopEntry>;

/// Groups items by the first part of their paths.
TopEntries top_entries(const Items& items);

/// A download, sorted into students.
struct Sorting {
    std::string layout;
    std::vector<HandIn> hand_ins;  ///< One student may have several.
    Warnings warnings;

    /// Adds an entry by its own name: a file's without the extension, a folder's whole.
    void add_plain(const TopEntry& entry);
};

/// Each gives nothing unless the names follow its platform's scheme.
std::optional<Sorting> sort_moodle(const TopEntries& entries);
std::optional<Sorting> sort_blackboard(const TopEntries& entries);
std::optional<Sorting> sort_brightspace(const TopEntries& entries);
std::optional<Sorting> sort_gradescope(const TopEntries& entries);
std::optional<Sorting> sort_teams(const TopEntries& entries);
std::optional<Sorting> sort_canvas(const TopEntries& entries);

/// By the first platform that knows the names, else plainly.
Sorting sort_entries(const TopEntries& entries, bool from_archive);

/// Adds what was typed into the platform's text box, unless it is blank.
void add_online_text(HandIn& hand_in, const std::string& text);
void add_online_html(HandIn& hand_in, const Item& page);

/// Sets the hand-in's time, and ranks it among the student's attempts by it.
void set_time(HandIn& hand_in, std::string_view time);

}  // namespace grader::intake
