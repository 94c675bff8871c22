#include "grader/yaml/node.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"

namespace grader::yaml {
namespace {

constexpr std::size_t most_text = std::size_t{16} << 20U;
constexpr const char* unclosed_quote = "this quote is never closed; add the closing quote";

Position position_of(const YAML::Mark& mark) {
    return {std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
}

class Builder : public YAML::EventHandler {
public:
    Builder(std::string_view source, std::vector<Problem>& faults)
        : source_(source), faults_(faults) {}

    Node root;

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(started_, true)) {
            refuse(mark, "a rubric is one YAML document; remove the `---` or stray text here");
        }
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // `send: null` means those four letters.
        static const RE2 spelled(R"((null|Null|NULL|~)[ \t]*(?:[\n,\]}#]|$))");
        Node node{.position = position_of(mark)};
        const std::string_view rest = from(mark);
        if (re2::StringPiece piece(rest.data(), rest.size());
            RE2::Consume(&piece, spelled, &node.text)) {
            node.kind = Node::Kind::text;
        }
        add(std::move(node), anchor, mark);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            refuse(mark, "this alias is inside the value that it names; write the value out");
        }
        count_all(found->second, open_.size(), mark);
        add(found->second, YAML::NullAnchor, mark);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        static const RE2 closed(R"re((?s)"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'(?:[^']|$))re");
        const std::string_view rest = from(mark);
        if (re2::StringPiece piece(rest.data(), rest.size());
            (rest.starts_with('"') || rest.starts_with('\'')) && !RE2::Consume(&piece, closed)) {
            refuse(mark, unclosed_quote);
        }
        add({Node::Kind::text, position_of(mark), value, tag == "!"}, anchor, mark);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::list, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::map, mark, anchor);
    }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        Node node;
        YAML::anchor_t anchor;
        YAML::Mark mark;
    };

    [[noreturn]] static void refuse(const YAML::Mark& mark, const std::string& message) {
        throw Problem{position_of(mark), message};
    }

    std::string_view from(const YAML::Mark& mark) const {
        return source_.substr(std::min(source_.size(), static_cast<std::size_t>(mark.pos)));
    }

    void count(const Node& node, std::size_t depth, const YAML::Mark& mark) {
        text_size_ += node.text.size();
        if (++nodes_ > most_nodes || text_size_ > most_text) {
            refuse(mark, fmt::format("with its aliases written out, this file is over the limit "
                                     "of {} values or {} MB; make it smaller",
                                     most_nodes, most_text >> 20U));
        }
        if (depth > deepest_nesting) {
            refuse(mark, fmt::format("values are nested more than {} deep here; flatten them",
                                     deepest_nesting));
        }
    }

    void count_all(const Node& node, std::size_t depth, const YAML::Mark& mark) {
        count(node, depth, mark);
        for (const auto* group : {&node.keys, &node.items}) {
            for (const Node& inner : *group) {
                count_all(inner, depth + 1, mark);
            }
        }
    }

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        open_.push_back({{kind, position_of(mark)}, anchor, mark});
        count(open_.back().node, open_.size(), mark);
    }

    void close() {
        Open closing = std::move(open_.back());
        open_.pop_back();
        if (closing.node.kind == Node::Kind::map) {
            closing.node = tidied(std::move(closing.node));
        }
        add(std::move(closing.node), closing.anchor, closing.mark);
    }

    void add(Node node, YAML::anchor_t anchor, const YAML::Mark& mark) {
        count(node, open_.size(), mark);
        if (anchor != YAML::NullAnchor) {
            anchors_[anchor] = node;
        }
        if (open_.empty()) {
            root = std::move(node);
            return;
        }
        Node& parent = open_.back().node;
        const bool is_key =
            parent.kind == Node::Kind::map && parent.keys.size() == parent.items.size();
        if (!is_key && node.kind == Node::Kind::empty && !parent.keys.empty()) {
            node.position = parent.keys.back().position;  // yaml-cpp points at the next line.
        }
        (is_key ? parent.keys : parent.items).push_back(std::move(node));
    }

    /// Without repeated keys, and with `<<` merged in.
    Node tidied(Node map) {
        Node result{Node::Kind::map, map.position};
        std::set<std::string> seen;
        const auto keep = [&](Node& key, Node& value) {
            const bool fresh = seen.insert(key.text).second;
            if (fresh) {
                result.keys.push_back(std::move(key));
                result.items.push_back(std::move(value));
            }
            return fresh;
        };
        std::vector<Node> merged;
        for (std::size_t index = 0; index < map.items.size(); ++index) {
            Node& key = map.keys[index];
            Node& value = map.items[index];
            if (key.text == "<<" && value.kind == Node::Kind::map) {
                merged.push_back(std::move(value));
            } else if (!keep(key, value)) {
                faults_.push_back({key.position, fmt::format("`{}` is given twice; remove one, or "
                                                             "start a new item with `- `",
                                                             key.text)});
            }
        }
        for (Node& other : merged) {
            for (std::size_t index = 0; index < other.items.size(); ++index) {
                keep(other.keys[index], other.items[index]);
            }
        }
        return result;
    }

    std::string_view source_;
    std::vector<Problem>& faults_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Node> anchors_;
    std::size_t nodes_ = 0;
    std::size_t text_size_ = 0;
    bool started_ = false;
};

/// yaml-cpp's messages name its own states; the usual causes are easier to act on.
Problem explain(const YAML::Exception& error, const std::string& text) {
    static const RE2 open_quote(R"re(^(\s*(?:- +)?[\w ]+: +)(?:"(?:[^"\\]|\\.)*|'[^']*)$)re");
    static const RE2 tab_indent(R"(^ *\t\s*\S)");
    const Position position = position_of(error.mark);
    int number = 0;
    for (const std::string& line : lines_of(text)) {
        if (++number > position.line) {
            break;
        }
        if (line.starts_with("```")) {
            return {{number, 1}, "this line of backticks came with pasted text; remove it"};
        }
        if (std::string before; partial_match(line, open_quote, &before)) {
            return {{number, static_cast<int>(before.size()) + 1}, unclosed_quote};
        }
        if (number == position.line && partial_match(line, tab_indent)) {
            return {{number, 1}, "YAML cannot be indented with tabs; use spaces"};
        }
    }
    return {position, fmt::format("this is not valid YAML ({}); check the indentation and the "
                                  "brackets, and put quotes round text that holds `: `, `#` or `?`",
                                  error.msg)};
}

}  // namespace

Node parse(const std::string& text, std::vector<Problem>& faults) {
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        Builder builder(text, faults);
        while (parser.HandleNextDocument(builder)) {
        }
        return std::move(builder.root);
    } catch (const Problem& fault) {
        faults.push_back(fault);
    } catch (const YAML::Exception& error) {
        faults.push_back(explain(error, text));
    }
    return {};
}

}  // namespace grader::yaml
