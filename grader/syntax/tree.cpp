#include "grader/syntax/tree.hpp"

#include <algorithm>

#include "grader/base/error.hpp"

namespace grader::syntax {
namespace {

/// A cursor keeps its own stack, so deep nesting cannot overflow ours.
class Cursor {
public:
    explicit Cursor(TSNode start) : cursor_(ts_tree_cursor_new(start)) {}
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor() { ts_tree_cursor_delete(&cursor_); }

    TSNode node() const {
        TSNode current = ts_tree_cursor_current_node(&cursor_);
        // Tree-sitter 0.22 gives a comment the alias of the cursor's first node, such as `block`.
        if (ts_node_is_extra(current)) {
            current.context[3] = 0;
        }
        return current;
    }
    bool down() { return ts_tree_cursor_goto_first_child(&cursor_); }
    bool along() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
    bool up() { return ts_tree_cursor_goto_parent(&cursor_); }

private:
    TSTreeCursor cursor_;
};

Node nearest_above(const Node& node, const auto& kinds) {
    Node above = node.parent();
    while (above && !above.is(kinds)) {
        above = above.parent();
    }
    return above;
}

std::vector<Node> all_under(const Node& node, const auto& kinds) {
    std::vector<Node> found = node.descendants();
    std::erase_if(found, [&](const Node& one) { return !one.is(kinds); });
    return found;
}

}  // namespace

bool Node::is(Role role) const {
    return *this && text_->syntax.has_role(ts_node_symbol(node_), role);
}

bool Node::is(Roles roles) const {
    return std::ranges::any_of(roles, [&](Role role) { return is(role); });
}

std::string_view Node::type() const {
    return *this ? ts_node_type(node_) : "";
}

bool Node::is(Types names) const {
    return std::ranges::find(names, type()) != names.end();
}

std::string_view Node::text() const {
    return *this ? std::string_view(text_->content).substr(begin(), end() - begin()) : "";
}

std::size_t Node::begin() const {
    return *this ? ts_node_start_byte(node_) : 0;
}

std::size_t Node::end() const {
    return *this ? ts_node_end_byte(node_) : 0;
}

int Node::line() const {
    return *this ? static_cast<int>(ts_node_start_point(node_).row) + 1 : 0;
}

int Node::last_line() const {
    return *this ? static_cast<int>(ts_node_end_point(node_).row) + 1 : 0;
}

int Node::column() const {
    return *this ? static_cast<int>(ts_node_start_point(node_).column) : 0;
}

bool Node::has_error() const {
    return *this && ts_node_has_error(node_);
}

bool Node::is_missing() const {
    return *this && ts_node_is_missing(node_);
}

bool Node::is_token() const {
    return *this && !ts_node_is_named(node_);
}

bool Node::contains(const Node& other) const {
    return *this && other && text_ == other.text_ && begin() <= other.begin() &&
           other.end() <= end();
}

Node Node::parent() const {
    return *this ? Node(ts_node_parent(node_), text_) : Node();
}

Node Node::part(Part part) const {
    return *this ? text_->syntax.part(*this, part) : Node();
}

Node Node::sign() const {
    const std::vector<Node> all = all_children();
    const auto found = std::ranges::find_if(all, &Node::is_token);
    return found == all.end() ? Node() : *found;
}

Node Node::field(std::string_view name) const {
    if (!*this) {
        return {};
    }
    return {ts_node_child_by_field_name(node_, name.data(), static_cast<uint32_t>(name.size())),
            text_};
}

Node Node::child(std::size_t index) const {
    const std::vector<Node> all = children();
    return index < all.size() ? all[index] : Node();
}

std::vector<Node> Node::children() const {
    std::vector<Node> named = all_children();
    std::erase_if(named,
                  [](const Node& one) { return !ts_node_is_named(one.node_) || one.is_comment(); });
    return named;
}

std::vector<Node> Node::all_children() const {
    std::vector<Node> all;
    if (*this) {
        Cursor cursor(node_);
        for (bool more = cursor.down(); more; more = cursor.along()) {
            all.emplace_back(cursor.node(), text_);
        }
    }
    return all;
}

Node Node::enclosing(Roles roles) const {
    return nearest_above(*this, roles);
}

Node Node::enclosing(Types names) const {
    return nearest_above(*this, names);
}

std::vector<Node> Node::descendants() const {
    std::vector<Node> all;
    if (!*this) {
        return all;
    }
    Cursor cursor(node_);
    for (;;) {
        if (ts_node_is_named(cursor.node())) {
            all.emplace_back(cursor.node(), text_);
        }
        if (cursor.down()) {
            continue;
        }
        while (!cursor.along()) {
            if (!cursor.up()) {
                return all;
            }
        }
    }
}

std::vector<Node> Node::find(Roles roles) const {
    return all_under(*this, roles);
}

std::vector<Node> Node::find(Types names) const {
    return all_under(*this, names);
}

Tree::Tree(const Syntax& syntax, std::string text)
    : text_(std::make_shared<const Text>(Text{syntax, std::move(text)})) {
    const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(),
                                                                        &ts_parser_delete);
    ts_parser_set_language(parser.get(), table().parser);
    ts_parser_set_timeout_micros(parser.get(), 20'000'000);
    TSTree* parsed = ts_parser_parse_string(parser.get(), nullptr, text_->content.data(),
                                            static_cast<uint32_t>(text_->content.size()));
    if (parsed == nullptr) {
        throw GraderFault("a source file is too tangled to parse; mark this answer by hand");
    }
    tree_.reset(parsed, &ts_tree_delete);
}

Node Tree::root() const {
    return {ts_tree_root_node(tree_.get()), text_.get()};
}

bool is_unwieldy(const Tree& tree) {
    constexpr std::size_t most_nodes = 50'000;
    constexpr std::size_t deepest = 300;
    const std::vector<Node> nodes = tree.root().descendants();
    std::vector<std::size_t> open;
    for (const Node& node : nodes) {
        while (!open.empty() && open.back() <= node.begin()) {
            open.pop_back();
        }
        open.push_back(node.end());
        if (open.size() > deepest) {
            return true;
        }
    }
    return nodes.size() > most_nodes;
}

std::string apply_edits(std::string_view text, std::vector<Edit> edits) {
    std::ranges::stable_sort(edits, {}, &Edit::begin);
    std::string result;
    std::size_t done = 0;
    for (const Edit& edit : edits) {
        if (edit.begin >= done) {
            result.append(text.substr(done, edit.begin - done)).append(edit.text);
            done = edit.end;
        }
    }
    return result.append(text.substr(done));
}

}  // namespace grader::syntax
