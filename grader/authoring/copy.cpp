#include "grader/authoring/copy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "grader/authoring/draft.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/check/reference_answers.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/suite/suite.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/detect.hpp"

namespace grader::authoring {
namespace {

using yaml::Node;

constexpr const char* answers_name = "reference-answers.txt";

Node* value_of(Node& map, const std::string& key) {
    const auto found = std::ranges::find(map.keys, key, &Node::text);
    return found == map.keys.end() ? nullptr : &*(map.items.begin() + (found - map.keys.begin()));
}

template <typename Unwanted>
void remove_keys(Node& map, Unwanted unwanted) {
    for (std::size_t index = map.keys.size(); index-- > 0;) {
        if (unwanted(map.keys[index].text)) {
            map.keys.erase(map.keys.begin() + static_cast<std::ptrdiff_t>(index));
            map.items.erase(map.items.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

auto among(Strings keys) {
    return [keys = std::move(keys)](const std::string& key) {
        return std::ranges::count(keys, key) > 0;
    };
}

void add_key(Node& map, const std::string& key, const std::string& text) {
    map.keys.push_back({.kind = Node::Kind::text, .text = key});
    map.items.push_back({.kind = Node::Kind::text, .text = text});
}

/// As a rubric reads it, anything but a list is a list of one.
std::span<Node> items_of(Node& node) {
    return node.kind == Node::Kind::list ? std::span(node.items) : std::span(&node, 1);
}

std::size_t mentions(const Node& node, const RE2& word) {
    std::size_t count = partial_match(node.text, word) ? 1 : 0;
    for (const auto* group : {&node.keys, &node.items}) {
        for (const Node& inner : *group) {
            count += mentions(inner, word);
        }
    }
    return count;
}

/// Removes the named things that only the withheld criteria used.
void remove_unused(Node* named, const Node& root) {
    if (named == nullptr) {
        return;
    }
    remove_keys(*named, [&](const std::string& name) {
        const RE2 word(R"((?:^|\W))" + RE2::QuoteMeta(name) + R"((?:\W|$))");
        return mentions(root, word) == 1 + mentions(*value_of(*named, name), word);
    });
}

void withhold_hidden(Node& root, const rubric::Rubric& rubric) {
    auto next = rubric.criteria.begin();
    for (Node& section : items_of(*value_of(root, "sections"))) {
        bool all_hidden = true;
        for (Node& criterion : items_of(*value_of(section, "criteria"))) {
            if (const Scheme::Criterion& about = (next++)->about; about.hidden) {
                remove_keys(criterion, std::not_fn(among({"id", "marks"})));
                // A `review` question is shown only to teachers.
                add_key(criterion, "title", about.title + " (checked after you hand in)");
                criterion.items.back().quoted = true;
                add_key(criterion, "review", "This is checked after you hand in.");
            } else {
                all_hidden = false;
                remove_keys(criterion, among({"decided"}));  // It quotes other students.
            }
        }
        if (all_hidden) {
            remove_keys(section, std::not_fn(among({"id", "title", "criteria"})));
        }
    }
    remove_unused(value_of(root, "checkers"), root);
    if (Node* calls = value_of(root, "calls")) {
        remove_unused(value_of(*calls, "where"), root);
    }
}

/// Collects the files that a rubric names, and points it at the copies.
class Gatherer {
public:
    Gatherer(yaml::Document& document, const rubric::Rubric& rubric)
        : document_(document), rubric_(rubric) {}

    Files files;

    void walk(Node& node, const std::string& key) {
        static const auto names_a_path =
            among({"file", "files", "program", "use", "checker", "rules"});
        if (node.kind == Node::Kind::text && names_a_path(key)) {
            take(node, key == "file" || key == "files");
        }
        for (std::size_t index = 0; index < node.items.size(); ++index) {
            const bool is_list = node.kind == Node::Kind::list;
            walk(node.items[index], is_list             ? key
                                    : key == "checkers" ? "program"
                                                        : node.keys[index].text);
        }
    }

private:
    void take(Node& node, bool is_data) {
        const yaml::Value value(document_, &node, "");
        const fs::path place = value.path();
        if (place.empty()) {
            return;  // A name, not a path.
        }
        const bool is_folder = fs::is_directory(place);
        const fs::path name = name_for(replace_all(node.text, "\\", "/"));
        const Files found = is_data && !is_folder ? Files{{"", read_file(place)}}
                                                  : check::read_program(value).files;
        for (const File& file : found) {
            refuse_reference(file, node);
            const std::string path = is_folder ? name / file.path : name;
            if (std::ranges::count(files, path, &File::path) == 0) {
                files.push_back({path, file.content});
            }
        }
        if (name != node.text) {
            node.text = name;
            node.quoted = true;
        }
    }

    /// What lay outside the rubric's folder moves into it, under its own last name.
    fs::path name_for(const fs::path& written) {
        fs::path normal = (written / "").lexically_normal().parent_path();
        if (normal.is_relative() && !normal.empty() && *normal.begin() != ".." &&
            normal != rubric_name) {
            return normal;
        }
        const std::size_t number = outside_.try_emplace(normal, outside_.size() + 1).first->second;
        return fs::path(fmt::format("outside-{}", number)) / normal.filename();
    }

    void refuse_reference(const File& file, const Node& node) const {
        for (const Submission& reference : rubric_.context.references) {
            const auto found = languages::detect(reference, {});
            if (found.language != nullptr && is_among_sources(file, found)) {
                throw InputError(fmt::format(
                    "{}: `{}` holds source of the reference, which a copy must not; keep what the "
                    "check needs in a file that is no part of the reference",
                    document_.place(node.position), node.text));
            }
        }
    }

    static bool is_among_sources(const File& file, const languages::Detection& found) {
        const std::string text = decode_text(file.content);
        return std::ranges::any_of(found.sources.files, [&](const File& own) {
            const bool is_code = own.path == found.sources.main_file ||
                                 languages::is_written_in(own, *found.language);
            return is_code && !trim(text).empty() &&
                   (own.content == text || own.content == file.content);
        });
    }

    yaml::Document& document_;
    const rubric::Rubric& rubric_;
    std::map<fs::path, std::size_t> outside_;
};

/// A suite keeps only the tests that visible criteria name.
void withhold_hidden_tests(Files& files, const check::Suites& suites) {
    for (File& file : files) {
        const File suite{languages::file_name_of(file.path), decode_text(file.content)};
        const auto holds_it = [&](const auto& group) { return group.second.file == suite; };
        if (std::ranges::any_of(suites.groups, holds_it)) {
            file.content = languages::with_only(*check::suite_language(suite.path), suite,
                                                suites.visible_tests(suite));
        }
    }
}

/// Of all the reference's answers, those that the copy asks for.
std::string answers_for(Node root, Files files, const std::string& all) {
    add_key(root, "reference_answers", answers_name);
    files.push_back({answers_name, all});
    files.push_back({rubric_name, yaml_text(root)});
    return check::ReferenceAnswers::file_for(load_draft(files)->context);
}

}  // namespace

Files copy_without_reference(const rubric::Rubric& rubric, Hidden hidden) {
    yaml::Document document(rubric.file);
    Node root = document.root();
    remove_keys(root, among({"reference", "reference_answers", "answers", "transcripts"}));
    if (hidden == Hidden::withhold) {
        withhold_hidden(root, rubric);
    }
    Gatherer gatherer(document, rubric);
    gatherer.walk(root, "");
    Files files = std::move(gatherer.files);
    if (hidden == Hidden::withhold) {
        withhold_hidden_tests(files, *rubric.context.part<check::Suites>());
    }
    const std::string answers =
        answers_for(root, files, check::ReferenceAnswers::file_for(rubric.context));
    if (!answers.empty()) {
        add_key(root, "reference_answers", answers_name);
        files.push_back({answers_name, answers});
    }
    files.push_back(
        {rubric_name,
         "# Check your work with `grader try THIS_FOLDER YOUR_PROGRAM`.\n" + yaml_text(root)});
    return files;
}

}  // namespace grader::authoring
