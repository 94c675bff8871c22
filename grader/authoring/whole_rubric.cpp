#include "grader/authoring/whole_rubric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/editing/edited_yaml.hpp"
#include "grader/authoring/named_paths.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/encoding.hpp"
#include "grader/yaml/value.hpp"

namespace grader::authoring {
namespace {

class Packer {
public:
    explicit Packer(const fs::path& file) : document_(file), text_(decode_text(read_file(file))) {
        for (const auto& [node, path] : paths_named_in(document_.root())) {
            take(*node, path);
        }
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
