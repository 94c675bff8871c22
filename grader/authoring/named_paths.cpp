#include "grader/authoring/named_paths.hpp"

#include "grader/base/lists.hpp"

namespace grader::authoring {
namespace {

void add_named_paths(const yaml::Node& node, const std::string& key, KeyPath& keys,
                     std::vector<NamedPath>& found) {
    static const Strings name_a_path{"reference", "reference_answers", "path", "file", "files",
                                     "program",   "checker",           "use",  "rules"};
    if (node.kind == yaml::Node::Kind::text && is_among(key, name_a_path)) {
        found.push_back({&node, keys});
    }
    // These hold what is typed and shown, under names that the teacher chose.
    if (is_among(key, {"given", "shows", "never_shows", "inputs", "values", "decided"})) {
        return;
    }
    const bool is_list = node.kind == yaml::Node::Kind::list;
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        keys.push_back(is_list ? std::to_string(index) : node.keys[index].text);
        const std::string inner = is_list ? key : key == "checkers" ? "program" : keys.back();
        add_named_paths(node.items[index], inner, keys, found);
        keys.pop_back();
    }
}

}  // namespace

std::vector<NamedPath> paths_named_in(const yaml::Node& rubric) {
    KeyPath keys;
    std::vector<NamedPath> found;
    add_named_paths(rubric, "", keys, found);
    return found;
}

}  // namespace grader::authoring
