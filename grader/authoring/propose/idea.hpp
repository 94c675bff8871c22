#pragma once

#include "grader/authoring/propose/code.hpp"
#include "grader/authoring/propose/propose.hpp"

namespace grader::authoring::proposing {

/// One check, on its way to being YAML.
struct Part {
    Strings keys;           ///< Each is `key: value`, on one line.
    Strings steps;          ///< Of a scenario.
    Strings calls;          ///< The lines of a function table.
    std::vector<Part> any;  ///< In place of those: checks of which one will do.

    bool operator==(const Part&) const = default;
};

/// A check that may suit a line of a scheme. It has not yet been tried.
struct Idea {
    /// All must hold. Any but the first is dropped if the model answer does not pass it.
    std::vector<Part> parts;
    bool is_sure = true;  ///< Otherwise it is only offered for a teacher to choose.
    std::vector<Proposal::Entry> entries;
    std::string once;
    bool is_whole = false;  ///< A teacher asked for each part, so none may be dropped.

    /// For a check of results, which a fault elsewhere can spoil: the things that it is about, and
    /// all those that it passes through. It `needs` each earlier line that is about only those.
    std::set<std::string> about;
    std::set<std::string> rests_on;

    /// The values that it wants shown, right or wrong.
    std::set<std::string> unchecked;

    /// Makes this the check of both.
    void add(const Idea& other);
};

using Ideas = std::vector<Idea>;

/// A number as it stands, and any other text so that it reads back the same.
std::string flow_value(const std::string& text);
/// `[a, b]`, of items that are YAML already.
std::string flow_list(const Strings& items);
std::string flow_map(const Strings& entries);
/// One value by itself, and several as a list.
std::string flow_values(const Strings& texts);

std::string in_capitals(std::string text);

/// The keys of a criterion that wants them all.
std::string keys_of(std::vector<Part> parts);

inline void add_ideas(Ideas& ideas, const Ideas& more) {
    ideas.insert(ideas.end(), more.begin(), more.end());
}

template <typename Item>
void add_once(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
    if (std::ranges::find(items, item) == items.end()) {
        items.push_back(item);
    }
}

}  // namespace grader::authoring::proposing
