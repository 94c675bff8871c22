#include "grader/authoring/editing/rubric_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/yaml_text.hpp"
#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"

namespace grader::authoring {
namespace {

/// What belongs to the line of the scheme, whichever check it has.
bool is_about_the_line(const std::string& key) {
    return is_among(key, Strings{"id", "title", "marks", "hint", "hidden", "partial", "needs",
                                 "once", "decided"});
}

std::string text_under(const yaml::Node& map, std::string_view key) {
    const yaml::Node* value = value_of(map, key);
    return value == nullptr ? "" : value->text;
}

const std::vector<yaml::Node>& items_under(const yaml::Node& map, std::string_view key) {
    static const std::vector<yaml::Node> none;
    const yaml::Node* list = value_of(map, key);
    return list == nullptr || list->kind != yaml::Node::Kind::list ? none : list->items;
}

std::string without_stop(const std::string& title) {
    return title.substr(0, title.find_last_not_of(".:;?") + 1);
}

std::string review_question(const std::string& title) {
    return scalar(fmt::format("Is this earned: {}?", without_stop(title)));
}

}  // namespace

Strings RubricText::section_ids() const {
    Strings ids;
    for (const yaml::Node& section : items_under(*find({}), "sections")) {
        ids.push_back(text_under(section, "id"));
    }
    return ids;
}

Strings RubricText::criterion_ids() const {
    Strings ids;
    for (const yaml::Node& section : items_under(*find({}), "sections")) {
        for (const yaml::Node& criterion : items_under(section, "criteria")) {
            ids.push_back(text_under(criterion, "id"));
        }
    }
    return ids;
}

KeyPath RubricText::path_of(const std::string& id, const KeyPath& inner) const {
    const auto& sections = items_under(*find({}), "sections");
    for (std::size_t section = 0; section < sections.size(); ++section) {
        const auto& criteria = items_under(sections[section], "criteria");
        for (std::size_t index = 0; index < criteria.size(); ++index) {
            if (text_under(criteria[index], "id") == id) {
                KeyPath path{"sections", std::to_string(section), "criteria",
                             std::to_string(index)};
                path.insert(path.end(), inner.begin(), inner.end());
                return path;
            }
        }
    }
    throw InputError(fmt::format("the rubric has no line `{}`", id));
}

Strings RubricText::checks(const std::string& id) const {
    const yaml::Node& criterion = *find(path_of(id));
    yaml::Node check{yaml::Node::Kind::map};
    for (std::size_t index = 0; index < criterion.keys.size(); ++index) {
        if (!is_about_the_line(criterion.keys[index].text)) {
            check.keys.push_back(criterion.keys[index]);
            check.items.push_back(criterion.items[index]);
        }
    }
    if (check.keys.empty() || value_of(check, "review") != nullptr) {
        return {};
    }
    if (check.keys.size() > 1 || items_under(check, "all").empty()) {
        return {compact_text(check)};
    }
    Strings all;
    for (const yaml::Node& item : items_under(check, "all")) {
        all.push_back(compact_text(item));
    }
    return all;
}

void RubricText::set_checks(const std::string& id, const Strings& checks) {
    const yaml::Node before = *find(path_of(id));
    std::string keys = checks.size() == 1 ? checks.front() : "all:\n";
    if (checks.empty()) {
        const std::string title = text_under(before, "title");
        keys = "review: " + review_question(title.empty() ? id : title);
    } else if (checks.size() > 1) {
        for (const std::string& check : checks) {
            keys += "-" + indented(check, 2).substr(1);
        }
    }
    const yaml::Node check = parsed_yaml(keys);
    for (const yaml::Node& key : before.keys) {
        if (!is_about_the_line(key.text)) {
            remove(path_of(id, {key.text}));
        }
    }
    for (std::size_t index = 0; index < check.keys.size(); ++index) {
        const std::string entry = compact_text(
            {.kind = check.kind, .keys = {check.keys[index]}, .items = {check.items[index]}});
        const std::string value = entry.substr(flow_text(check.keys[index]).size() + 1);
        set(path_of(id, {check.keys[index].text}), replace_all(value, "\n  ", "\n"));
    }
}

void RubricText::add_check(const std::string& id, const std::string& check) {
    Strings all = checks(id);
    const std::string added = compact_text(parsed_yaml(check));
    if (!is_among(added, all)) {
        all.push_back(added);
        set_checks(id, all);
    }
}

void RubricText::remove_check(const std::string& id, std::size_t index) {
    Strings all = checks(id);
    if (index < all.size()) {
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
        set_checks(id, all);
    }
}

void RubricText::add_shared(const std::string& keys) {
    merge({}, keys);
}

void RubricText::set_title(const std::string& id, const std::string& title) {
    const std::string old = ": " + without_stop(text_under(*find(path_of(id)), "title")) + "?";
    const std::string question = text_under(*find(path_of(id)), "review");
    set(path_of(id, {"title"}), scalar(title));
    if (contains(question, old)) {
        set(path_of(id, {"review"}),
            scalar(replace_all(question, old, ": " + without_stop(title) + "?")));
    }
}

void RubricText::set_marks(const std::string& id, double marks) {
    set(path_of(id, {"marks"}), format_number(marks));
    set_total();
}

std::string RubricText::add_criterion(const std::string& section, const std::string& title,
                                      double marks) {
    const Strings taken = criterion_ids();
    std::string id;
    for (int number = 1; id.empty() || is_among(id, taken); ++number) {
        id = fmt::format("{}-{}", section, number);
    }
    const std::string criterion =
        fmt::format("id: {}\ntitle: {}\nmarks: {}\nreview: {}", scalar(id), scalar(title),
                    format_number(marks), review_question(title));
    const Strings sections = section_ids();
    const auto found = std::ranges::find(sections, section);
    if (found == sections.end()) {
        extend({"sections"}, "id: " + scalar(section));
    }
    extend({"sections", std::to_string(found - sections.begin()), "criteria"}, criterion);
    set_total();
    return id;
}

void RubricText::remove_criterion(const std::string& id) {
    KeyPath path = path_of(id);
    if (find({path.begin(), path.end() - 1})->items.size() == 1) {
        path.resize(2);
    }
    remove(path);
    for (const std::string& other : criterion_ids()) {
        forget(path_of(other, {"needs"}), id);
    }
    if (const yaml::Node* charges = find({"mend", "charge"})) {
        for (const yaml::Node& slip : std::vector(charges->keys)) {
            forget({"mend", "charge", slip.text}, id);
        }
    }
    set_total();
}

/// Takes an id out of the one or the several that `path` names.
void RubricText::forget(const KeyPath& path, const std::string& id) {
    const yaml::Node* named = find(path);
    if (named == nullptr) {
        return;
    }
    yaml::Node rest = *named;
    if (std::erase_if(rest.items, [&](const yaml::Node& item) { return item.text == id; }) > 0 ||
        rest.text == id) {
        rest.items.empty() ? remove(path) : set(path, flow_text(rest));
    }
}

void RubricText::set_total() {
    double total = 0;
    for (const std::string& id : criterion_ids()) {
        total += parse_number(text_under(*find(path_of(id)), "marks")).value_or(0);
    }
    set({"total"}, format_number(total));
}

}  // namespace grader::authoring
