#pragma once

#include <optional>
#include <utility>

#include "grader/base/text.hpp"
#include "grader/yaml/document.hpp"

namespace grader::yaml {

/// A value in a Document, which must outlive it. Reading it as the wrong type notes a fault and
/// gives the fallback. An absent value gives the fallback with no fault.
class Value {
public:
    Value(Document& document, const Node* node, std::string name)
        : document_(&document), node_(node), name_(std::move(name)) {}

    explicit operator bool() const { return node_ != nullptr; }
    bool is_text() const { return is(Node::Kind::text); }
    bool is_list() const { return is(Node::Kind::list); }
    bool is_map() const { return is(Node::Kind::map); }
    /// Written in quotes or as a block, so meant as text even if it looks like a number.
    bool is_quoted() const { return is_text() && node_->quoted; }
    /// The key that it stands under.
    const std::string& name() const { return name_; }
    Document& document() const { return *document_; }
    Position position() const { return node_ != nullptr ? node_->position : Position{}; }

    std::string text(const std::string& fallback = "") const;
    double number(double fallback = 0) const;
    long whole_number(long fallback = 0) const;
    bool flag(bool fallback = false) const;
    /// One of `choices`, whatever its case; the first if absent.
    std::string one_of(const Strings& choices) const;

    /// The items of a list. Anything else is a list of one.
    std::vector<Value> items() const;
    Strings texts() const;
    /// The values of a map whose keys the author chooses; each has its key as its `name`.
    std::vector<Value> entries() const;
    /// One value of a map, leaving the rest unchecked. `Fields` checks them all.
    Value at(std::string_view key) const;

    /// A file or folder that exists, named from the document's folder; empty after a fault.
    fs::path path() const;
    /// The content of that file: as UTF-8 if it is text, else as it is.
    std::string file_content() const;
    /// Text that is written in place, or kept in a file as `{file: PATH}`.
    std::string content() const;

    /// Notes a fault here. The message gives the cure.
    void fault(std::string message) const;
    /// Notes that `word` is not a known `noun`, and suggests one of `choices`.
    void fault_unknown(std::string_view noun, std::string_view word, const Strings& choices) const;

    /// Changes when the value does, and not with its layout or comments.
    std::string canonical() const;

private:
    friend class Fields;
    bool is(Node::Kind kind) const { return node_ != nullptr && node_->kind == kind; }

    Document* document_;
    const Node* node_;
    std::string name_;
};

/// A map with known keys. When it goes out of scope, each key that was never asked for is a fault.
class Fields {
public:
    explicit Fields(Value map);
    Fields(const Fields&) = delete;
    Fields& operator=(const Fields&) = delete;
    ~Fields();

    Value optional(const std::string& key);
    Value required(const std::string& key);
    /// Notes that one of these keys is needed, unless an unknown key is a misspelling of one.
    void missing(const Strings& keys, std::string message);

    const Value& whole() const { return map_; }

private:
    void report();

    Value map_;
    Strings known_;
    std::vector<std::pair<Strings, std::string>> missing_;
};

}  // namespace grader::yaml
