#pragma once

#include "grader/base/text.hpp"
#include "grader/yaml/node.hpp"

namespace grader::authoring {

/// The keys that lead to a value. In a list, a step is the item's number, from 0.
using KeyPath = Strings;

/// YAML that is changed in place: other values keep their meaning and their layout, and comments
/// stay. Values are given as YAML, on one line or several; `scalar` quotes a text. Throws
/// InputError if the text or a value is not YAML, or a path leads through something else.
class EditedYaml {
public:
    explicit EditedYaml(const std::string& text);

    const std::string& text() const { return text_; }
    /// Null if there is none. It lasts until the next change.
    const yaml::Node* find(const KeyPath& path) const;

    /// Empty if there is none, or it is a list or a map.
    std::string text_at(const KeyPath& path) const;

    /// Makes the maps on the way, if they are missing.
    void set(const KeyPath& path, const std::string& value);
    void remove(const KeyPath& path);
    /// Adds an item to a list, unless it is there. A lone value first becomes a list of one.
    void extend(const KeyPath& path, const std::string& item);
    /// Adds what is missing from the value at `path`: keys to its maps and items to its lists.
    /// Any other value that is there already stays.
    void merge(const KeyPath& path, const std::string& value);

private:
    void adopt(std::string text);
    void write_out_aliases(const KeyPath& path);
    void unfold(const KeyPath& path);
    void merge_node(const KeyPath& path, const yaml::Node& value);

    std::string text_;
    yaml::Node root_;
};

/// Throws InputError if it is not YAML.
yaml::Node parsed_yaml(const std::string& text);

/// The value of a map's key, or null.
const yaml::Node* value_of(const yaml::Node& map, std::string_view key);

/// On one line.
std::string flow_text(const yaml::Node& node);

/// A map with a key to a line, and each value on that line if it fits.
std::string compact_text(const yaml::Node& map);

}  // namespace grader::authoring
