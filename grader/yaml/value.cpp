#include "grader/yaml/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"

namespace grader::yaml {
namespace {

std::string unknown(std::string_view noun, std::string_view word, const Strings& choices) {
    const std::string start = fmt::format("unknown {} `{}`", noun, shorten(word, 60));
    if (const auto meant = nearest(word, choices)) {
        return fmt::format("{}; did you mean `{}`?", start, *meant);
    }
    return choices.empty() ? start + "; none is defined"
                           : fmt::format("{}; use one of: {}", start, join(choices, ", "));
}

void write_canonical(const Node& node, std::string& text) {
    text += fmt::format("{}{}{}:{}(", static_cast<int>(node.kind), node.quoted ? "q" : "",
                        node.text.size(), node.text);
    for (const auto* group : {&node.keys, &node.items}) {
        for (const Node& inner : *group) {
            write_canonical(inner, text);
        }
    }
    text += ')';
}

/// A copy of a bundled rubric still finds the bundled files that lie outside its folder.
fs::path bundled_counterpart(std::string_view path) {
    constexpr std::string_view up_to_data = "../../";
    return path.starts_with(up_to_data) ? data_folder() / path.substr(up_to_data.size())
                                        : fs::path();
}

}  // namespace

std::string Value::text(const std::string& fallback) const {
    if (is_text()) {
        return node_->text;
    }
    if (is(Node::Kind::empty)) {
        fault(fmt::format("`{}` has no value; give one, or write \"\" for empty text", name_));
    } else if (*this) {
        fault(
            fmt::format("`{}` must be text; put it in quotes if it holds `: ` or brackets", name_));
    }
    return fallback;
}

double Value::number(double fallback) const {
    const auto value = is_text() ? parse_number(trim(node_->text)) : std::nullopt;
    if (*this && !value) {
        fault(fmt::format("`{}` must be a number, such as 2 or 0.5", name_));
    }
    return value.value_or(fallback);
}

long Value::whole_number(long fallback) const {
    const double value = number(static_cast<double>(fallback));
    if (value != std::floor(value) || std::abs(value) > 1e15) {
        fault(fmt::format("`{}` must be a whole number", name_));
        return fallback;
    }
    return static_cast<long>(value);
}

bool Value::flag(bool fallback) const {
    const std::string word = is_text() ? lower(node_->text) : "";
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off") {
        return false;
    }
    if (*this) {
        fault(fmt::format("`{}` must be `true` or `false`", name_));
    }
    return fallback;
}

std::string Value::one_of(const Strings& choices) const {
    const std::string word = text(choices.front());
    for (const std::string& choice : choices) {
        if (lower(choice) == lower(word)) {
            return choice;
        }
    }
    fault_unknown("value", word, choices);
    return choices.front();
}

std::vector<Value> Value::items() const {
    std::vector<Value> values;
    if (is_list()) {
        for (const Node& item : node_->items) {
            values.emplace_back(*document_, &item, name_);
        }
    } else if (*this) {
        values.push_back(*this);
    }
    return values;
}

Strings Value::texts() const {
    Strings all;
    for (const Value& item : items()) {
        all.push_back(item.text());
    }
    return all;
}

std::vector<Value> Value::entries() const {
    std::vector<Value> values;
    if (is_map()) {
        for (std::size_t index = 0; index < node_->items.size(); ++index) {
            values.emplace_back(*document_, &node_->items[index], node_->keys[index].text);
        }
    } else if (*this) {
        fault(fmt::format("`{}` must hold `key: value` lines; check the indentation", name_));
    }
    return values;
}

Value Value::at(std::string_view key) const {
    for (std::size_t index = 0; is_map() && index < node_->items.size(); ++index) {
        if (node_->keys[index].text == key) {
            return {*document_, &node_->items[index], std::string(key)};
        }
    }
    return {*document_, nullptr, std::string(key)};
}

fs::path Value::path() const {
    const std::string written = replace_all(text(), "\\", "/");
    if (!is_text()) {
        return {};
    }
    const fs::path own = document_->file().parent_path() / written;
    std::error_code error;
    for (const fs::path& place : {own, bundled_counterpart(written)}) {
        if (!written.empty() && fs::exists(place, error)) {
            return place;
        }
    }
    Strings neighbours;
    for (const auto& entry : fs::directory_iterator(fs::absolute(own).parent_path(), error)) {
        neighbours.push_back(entry.path().filename());
    }
    std::ranges::sort(neighbours);
    const auto meant = nearest(own.filename().string(), neighbours);
    fault(fmt::format("there is no file `{}`; {}", written,
                      meant ? fmt::format("did you mean `{}`?", *meant)
                            : "paths start from the rubric's folder"));
    return {};
}

std::string Value::file_content() const {
    try {
        const fs::path file = path();
        const std::string bytes = file.empty() ? "" : read_file(file, Document::largest_named_file);
        document_->depend_on(bytes);
        return detect_encoding(bytes).empty() ? bytes : decode_text(bytes);
    } catch (const InputError& error) {
        fault(error.what());
        return {};
    }
}

std::string Value::content() const {
    return is_map() && at("file") ? Fields(*this).required("file").file_content() : text();
}

void Value::fault(std::string message) const {
    if (*this) {
        document_->add_fault(position(), std::move(message));
    }
}

void Value::fault_unknown(std::string_view noun, std::string_view word,
                          const Strings& choices) const {
    fault(unknown(noun, word, choices));
}

std::string Value::canonical() const {
    std::string written;
    if (*this) {
        write_canonical(*node_, written);
    }
    return written;
}

Fields::Fields(Value map) : map_(std::move(map)) {
    map_.entries();  // Notes the fault if it is not a map.
}

Fields::~Fields() {
    if (map_.is_map() && std::uncaught_exceptions() == 0) {
        report();
    }
}

Value Fields::optional(const std::string& key) {
    if (std::ranges::find(known_, key) == known_.end()) {
        known_.push_back(key);
    }
    return map_.at(key);
}

Value Fields::required(const std::string& key) {
    Value value = optional(key);
    if (!value) {
        missing({key}, fmt::format("`{}` is missing here; add it", key));
    }
    return value;
}

void Fields::missing(const Strings& keys, std::string message) {
    missing_.emplace_back(keys, std::move(message));
}

void Fields::report() {
    for (const Node& key : map_.node_->keys) {
        if (std::ranges::find(known_, key.text) != known_.end()) {
            continue;
        }
        map_.document().add_fault(key.position, unknown("key", key.text, known_));
        const std::string meant = nearest(key.text, known_).value_or("");
        std::erase_if(missing_, [&](const auto& wanted) {
            return std::ranges::find(wanted.first, meant) != wanted.first.end();
        });
    }
    for (auto& [keys, message] : missing_) {
        map_.fault(std::move(message));
    }
}

}  // namespace grader::yaml
