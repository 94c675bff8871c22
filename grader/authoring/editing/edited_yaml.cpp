#include "grader/authoring/editing/edited_yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <functional>
#include <map>

#include "grader/authoring/editing/spans.hpp"
#include "grader/authoring/yaml_text.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"

namespace grader::authoring {
namespace {

using NodeKind = yaml::Node::Kind;

KeyPath parent_of(const KeyPath& path) {
    return {path.begin(), path.end() - 1};
}

KeyPath child_of(KeyPath path, const std::string& step) {
    path.push_back(step);
    return path;
}

/// Where a step leads among the items of a Node or a Span; their number if nowhere.
template <typename Tree>
std::size_t index_in(const Tree& tree, std::string_view step) {
    std::size_t index = 0;
    while (index < tree.items.size() &&
           step != (tree.keys.empty() ? std::to_string(index) : tree.keys[index].text)) {
        ++index;
    }
    return index;
}

template <typename Tree>
const Tree* follow(const Tree& root, const KeyPath& path) {
    const Tree* tree = &root;
    for (const std::string& step : path) {
        const std::size_t index = index_in(*tree, step);
        if (index == tree->items.size()) {
            return nullptr;
        }
        tree = &tree->items[index];
    }
    return tree;
}

void visit_spans(const Span& span, const std::function<void(const Span&)>& visit) {
    visit(span);
    for (const Span& inner : span.items) {
        visit_spans(inner, visit);
    }
}

bool is_block(const Span& span) {
    return !span.flow && !span.items.empty();
}

/// A value as it follows `key:` or `-`, which stands at `column`.
std::string placed(const std::string& value, std::size_t column, bool under_key) {
    const std::string text(trim(value));
    parsed_yaml(text);
    std::string lines = indented(text, column + 2);
    if (!lines.empty()) {
        lines.pop_back();
    }
    return under_key && is_block(spans_of(text)) ? "\n" + lines : " " + std::string(trim(lines));
}

std::string key_text(const std::string& key) {
    static const RE2 plain(R"([\w.-]*\w|<<)");
    return full_match(key, plain) ? key : scalar(key);
}

/// A text with its spans, and the ways to cut it.
class Source {
public:
    explicit Source(const std::string& text) : text_(text), root_(spans_of(text)) {}

    const Span& root() const { return root_; }

    const Span& at(const KeyPath& path) const {
        const Span* span = follow(root_, path);
        if (span == nullptr) {
            throw InputError(
                fmt::format("`{}` cannot be changed here; edit it as text", join(path, ": ")));
        }
        return *span;
    }

    std::size_t line_start(std::size_t at) const {
        return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
    }
    std::size_t line_end(std::size_t at) const { return text_.find('\n', at); }
    std::size_t column(std::size_t at) const { return at - line_start(at); }

    /// Of the key or the dash of an entry in a block.
    std::size_t entry_start(const Span& block, std::size_t index) const {
        if (!block.keys.empty()) {
            return block.keys[index].start;
        }
        static const RE2 gap(R"((?:\s|#.*)*)");
        const std::size_t from = index == 0 ? block.content : block.items[index - 1].end;
        re2::StringPiece rest(text_.data() + from, text_.size() - from);
        RE2::Consume(&rest, gap);
        return text_.size() - rest.size();
    }

    /// Comments in the part that goes are put above the line on which it starts.
    std::string replaced(std::size_t from, std::size_t to, const std::string& with) const {
        const std::size_t line = line_start(from);
        const std::size_t indent = text_.find_first_not_of(' ', line) - line;
        return text_.substr(0, line) +
               indented(join(comments_in(text_, root_, from, to), "\n"), indent) +
               text_.substr(line, from - line) + with + text_.substr(to);
    }

    std::string with_value(const Span& block, std::size_t index, const std::string& value) const {
        const bool under_key = !block.keys.empty();
        const std::size_t start = entry_start(block, index);
        const std::size_t from = (under_key ? text_.find(':', block.keys[index].end) : start) + 1;
        const std::string text = placed(value, column(start), under_key);
        const std::size_t end = std::max(from, block.items[index].end);
        return replaced(from, contains(text, "\n") ? line_end(end) : end, text);
    }

    std::string with_entry(const Span& block, const std::string& head,
                           const std::string& value) const {
        const std::size_t indent = column(entry_start(block, 0));
        const std::string entry =
            std::string(indent, ' ') + head + placed(value, indent, !block.keys.empty());
        // A rubric reads best with its settings above its sections.
        const bool before_last = &block == &root_ && block.keys.size() > 1 &&
                                 block.items.back().kind == Span::Kind::list &&
                                 is_block(block.items.back());
        const std::size_t end =
            line_end(block.items[block.items.size() - (before_last ? 2 : 1)].end);
        return replaced(end, end, "\n" + entry);
    }

    std::string without_entry(const Span& block, std::size_t index) const {
        const std::size_t start = entry_start(block, index);
        const std::size_t line = line_start(start);
        if (text_.find_first_not_of(' ', line) < start) {
            return replaced(start, entry_start(block, index + 1), "");
        }
        return replaced(line, line_end(std::max(start, block.items[index].end)) + 1, "");
    }

private:
    const std::string& text_;
    Span root_;
};

std::string block_text(const yaml::Node& node, std::size_t width);

std::string fitted(const yaml::Node& node, std::size_t width, bool under_key) {
    const std::string line = flow_text(node);
    if (line.size() <= width || node.items.empty()) {
        return " " + line + "\n";
    }
    const std::string lines = indented(block_text(node, width), 2);
    return under_key ? "\n" + lines : lines.substr(1);
}

std::string block_text(const yaml::Node& node, std::size_t width) {
    std::string text;
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        const bool under_key = node.kind == NodeKind::map;
        text += (under_key ? flow_text(node.keys[index]) + ":" : "-") +
                fitted(node.items[index], width, under_key);
    }
    return text;
}

}  // namespace

yaml::Node parsed_yaml(const std::string& text) {
    std::vector<yaml::Problem> faults;
    yaml::Node node = yaml::parse(text, faults);
    if (!faults.empty()) {
        throw InputError(
            fmt::format("line {}: {}", faults.front().position.line, faults.front().message));
    }
    return node;
}

const yaml::Node* value_of(const yaml::Node& map, std::string_view key) {
    return follow(map, {std::string(key)});
}

std::string flow_text(const yaml::Node& node) {
    if (node.kind == NodeKind::empty || node.kind == NodeKind::text) {
        static const RE2 needs_quotes(R"([\n,\[\]{}?]|:$)");
        if (!node.quoted && !partial_match(node.text, needs_quotes)) {
            return node.text;
        }
        YAML::Emitter emitter;
        emitter << YAML::DoubleQuoted << node.text;
        return emitter.c_str();
    }
    Strings parts;
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        parts.push_back((node.keys.empty() ? "" : flow_text(node.keys[index]) + ": ") +
                        flow_text(node.items[index]));
    }
    return node.kind == NodeKind::map ? "{" + join(parts, ", ") + "}"
                                      : "[" + join(parts, ", ") + "]";
}

std::string compact_text(const yaml::Node& map) {
    constexpr std::size_t width = 76;
    return block_text(map, width);
}

EditedYaml::EditedYaml(const std::string& text) {
    adopt(decode_text(text));
}

void EditedYaml::adopt(std::string text) {
    text += text.ends_with('\n') ? "" : "\n";
    root_ = parsed_yaml(text);
    text_ = std::move(text);
}

const yaml::Node* EditedYaml::find(const KeyPath& path) const {
    return follow(root_, path);
}

std::string EditedYaml::text_at(const KeyPath& path) const {
    const yaml::Node* node = find(path);
    return node == nullptr ? "" : node->text;
}

/// So that a change at `path` changes nothing else: aliases of the values above and below it, and
/// those on the way to it, give way to what they stand for.
void EditedYaml::write_out_aliases(const KeyPath& path) {
    const Source source(text_);
    std::map<std::size_t, const Span*> shared;
    const auto note = [&](const Span& span) { shared[span.anchor] = &span; };
    const Span* span = &source.root();
    for (const std::string& step : path) {
        span = span == nullptr ? nullptr : follow(*span, {step});
        if (span != nullptr) {
            note(*span);
        }
    }
    if (span != nullptr) {
        visit_spans(*span, [&](const Span& inner) {
            if (inner.kind != Span::Kind::alias) {
                note(inner);
            }
        });
    }
    std::vector<const Span*> aliases;
    std::string probe = text_;
    visit_spans(source.root(), [&](const Span& inner) {
        if (inner.kind == Span::Kind::alias && shared.contains(inner.anchor)) {
            probe += fmt::format("alias {}: {}\n", aliases.size(),
                                 text_.substr(inner.start, inner.end - inner.start));
            aliases.push_back(&inner);
        }
    });
    if (aliases.empty()) {
        return;
    }
    const yaml::Node resolved = parsed_yaml(probe);
    std::string text = text_;
    for (std::size_t index = aliases.size(); index-- > 0;) {
        text.replace(aliases[index]->start, aliases[index]->end - aliases[index]->start,
                     flow_text(*value_of(resolved, fmt::format("alias {}", index))));
    }
    adopt(std::move(text));
}

/// Lays out the value at `path`, and all above it, as blocks with no `<<`.
void EditedYaml::unfold(const KeyPath& path) {
    if (!path.empty()) {
        unfold(parent_of(path));
    }
    const Source source(text_);
    const Span& span = source.at(path);
    if (is_block(span) && follow(span, {"<<"}) == nullptr) {
        return;
    }
    write_out_aliases(path);
    const Source plain(text_);
    const std::string block = compact_text(*find(path));
    if (path.empty()) {
        adopt(plain.replaced(plain.root().start, plain.root().end, std::string(trim(block))));
    } else {
        const Span& parent = plain.at(parent_of(path));
        adopt(plain.with_value(parent, index_in(parent, path.back()), block));
    }
}

void EditedYaml::set(const KeyPath& path, const std::string& value) {
    const KeyPath above = parent_of(path);
    const yaml::Node* parent = find(above);
    if (parent != nullptr && find(path) == nullptr &&
        (parent->kind == NodeKind::text || parent->kind == NodeKind::list)) {
        throw InputError(fmt::format("`{}` holds no keys, so `{}` cannot be added; edit it as text",
                                     join(above, ": "), path.back()));
    }
    const std::string head = key_text(path.back()) + ":";
    if (parent == nullptr || parent->items.empty()) {
        const std::string map = head + placed(value, 0, true);
        above.empty() ? adopt(text_ + map) : set(above, map);
        return;
    }
    unfold(above);
    if (find(path) != nullptr) {
        write_out_aliases(path);
    }
    const Source source(text_);
    const Span& block = source.at(above);
    const std::size_t index = index_in(block, path.back());
    adopt(index < block.items.size() ? source.with_value(block, index, value)
                                     : source.with_entry(block, head, value));
}

void EditedYaml::remove(const KeyPath& path) {
    if (find(path) == nullptr) {
        return;
    }
    const KeyPath above = parent_of(path);
    if (const yaml::Node& parent = *find(above); parent.items.size() == 1 && !above.empty()) {
        set(above, parent.kind == NodeKind::map ? "{}" : "[]");
        return;
    }
    unfold(above);
    write_out_aliases(path);
    const Source source(text_);
    const Span& block = source.at(above);
    adopt(source.without_entry(block, index_in(block, path.back())));
}

void EditedYaml::extend(const KeyPath& path, const std::string& item) {
    const yaml::Node added = parsed_yaml(item);
    const std::string line = flow_text(added);
    const yaml::Node* list = find(path);
    if (list == nullptr || list->kind == NodeKind::empty || flow_text(*list) == "[]") {
        set(path, added.items.empty() ? "[" + line + "]" : "-" + placed(item, 0, false));
        return;
    }
    const auto is_same = [&](const yaml::Node& other) { return flow_text(other) == line; };
    if (list->kind != NodeKind::list) {
        if (!is_same(*list)) {
            set(path, fmt::format("[{}, {}]", flow_text(*list), line));
        }
        return;
    }
    if (std::ranges::any_of(list->items, is_same)) {
        return;
    }
    write_out_aliases(path);
    if (const Span root = spans_of(text_); follow(root, path) == nullptr) {
        unfold(parent_of(path));
    }
    const Source source(text_);
    const Span& span = source.at(path);
    const std::size_t end = span.items.back().end;
    adopt(span.flow ? source.replaced(end, end, ", " + line) : source.with_entry(span, "-", item));
}

void EditedYaml::merge(const KeyPath& path, const std::string& value) {
    merge_node(path, parsed_yaml(value));
}

void EditedYaml::merge_node(const KeyPath& path, const yaml::Node& value) {
    const yaml::Node* present = find(path);
    if (present == nullptr) {
        const bool spread = path.size() == 1 && value.kind == NodeKind::map && !value.keys.empty();
        set(path, spread ? compact_text(value) : flow_text(value));
        return;
    }
    const bool both_maps = present->kind == NodeKind::map && value.kind == NodeKind::map;
    for (std::size_t index = 0; index < value.items.size(); ++index) {
        if (both_maps) {
            merge_node(child_of(path, value.keys[index].text), value.items[index]);
        } else if (value.kind == NodeKind::list) {
            extend(path, flow_text(value.items[index]));
        }
    }
}

}  // namespace grader::authoring
