#include "grader/authoring/whole_rubric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/editing/edited_yaml.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/lists.hpp"
#include "grader/yaml/value.hpp"

namespace grader::authoring {
namespace {

class Packer {
public:
    explicit Packer(const fs::path& file) : document_(file), text_(decode_text(read_file(file))) {
        KeyPath path;
        walk(document_.root(), "", path);
    }

    Files files() const {
        Files all{{rubric_name, text_.text()}};
        for (const auto& [name, content] : files_) {
            all.push_back({name, content});
        }
        return all;
    }

private:
    void add(const fs::path& place, const fs::path& name) {
        if (!fs::is_directory(place)) {
            files_.try_emplace(name, read_file(place, yaml::Document::largest_named_file));
            return;
        }
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(place)) {
            const fs::path inner = entry.path().lexically_relative(place);
            if (entry.is_regular_file() && !inner.string().starts_with('.') &&
                !contains(inner.string(), "__pycache__")) {
                add(entry.path(), name / inner);
            }
        }
    }

    void walk(const yaml::Node& node, const std::string& key, KeyPath& path) {
        static const Strings name_a_path{"reference", "reference_answers", "path", "file", "files",
                                         "program",   "checker",           "use",  "rules"};
        if (node.kind == yaml::Node::Kind::text && is_among(key, name_a_path)) {
            take(node, path);
        }
        // These hold what is typed and shown, under names that the teacher chose.
        if (is_among(key, {"given", "shows", "never_shows", "inputs", "values", "decided"})) {
            return;
        }
        const bool is_list = node.kind == yaml::Node::Kind::list;
        for (std::size_t index = 0; index < node.items.size(); ++index) {
            path.push_back(is_list ? std::to_string(index) : node.keys[index].text);
            const std::string inner = is_list ? key : key == "checkers" ? "program" : path.back();
            walk(node.items[index], inner, path);
            path.pop_back();
        }
    }

    void take(const yaml::Node& node, const KeyPath& path) {
        const fs::path place = yaml::Value(document_, &node, "").path();
        if (place.empty()) {
            return;  // A name, not a path.
        }
        fs::path name =
            (fs::path(replace_all(node.text, "\\", "/")) / "").lexically_normal().parent_path();
        if (name.is_absolute() || name.empty() || *name.begin() == ".." || name == rubric_name) {
            name = name_inside(fs::canonical(place));
            text_.set(path, scalar(name));
        }
        add(place, name);
    }

    /// A data file is given to programs under its last name, so that stays.
    fs::path name_inside(const fs::path& place) {
        const fs::path own_folder = document_.file().parent_path();
        for (int number = 1; !moved_.contains(place); ++number) {
            const fs::path name =
                (number == 1 ? "outside" : fmt::format("outside-{}", number)) / place.filename();
            if (!fs::exists(own_folder / name) &&
                std::ranges::none_of(moved_, [&](auto& one) { return one.second == name; })) {
                moved_[place] = name;
            }
        }
        return moved_[place];
    }

    yaml::Document document_;
    EditedYaml text_;
    std::map<fs::path, std::string> files_;
    std::map<fs::path, fs::path> moved_;
};

}  // namespace

Files whole_rubric(const fs::path& file) {
    return Packer(file).files();
}

}  // namespace grader::authoring
