#include "grader/authoring/yaml_text.hpp"

#include <yaml-cpp/emitter.h>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"

namespace grader::authoring {
namespace {

std::string double_quoted(const std::string& text) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << text;
    return emitter.c_str();
}

/// Quotes carry meaning in a rubric (`"5"` is text), so each scalar keeps its own.
std::string one_line(const yaml::Node& node) {
    if (node.kind == yaml::Node::Kind::list || node.kind == yaml::Node::Kind::map) {
        return node.kind == yaml::Node::Kind::list ? "[]" : "{}";
    }
    return node.quoted || contains(node.text, "\n") ? double_quoted(node.text) : node.text;
}

std::string block_of(const yaml::Node& node) {
    if (node.items.empty()) {
        return one_line(node) + "\n";
    }
    std::string text;
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        const yaml::Node& item = node.items[index];
        const std::string inner = indented(block_of(item), 2);
        if (node.kind == yaml::Node::Kind::list) {
            text += "-" + inner.substr(1);
        } else {
            text += one_line(node.keys[index]);
            text += item.items.empty() ? ":" + inner.substr(1) : ":\n" + inner;
        }
    }
    return text;
}

}  // namespace

std::string scalar(const std::string& text) {
    static const RE2 plain(R"(\pL(?:[\pL\pN_ ./'!-]*[\pL\pN.!])?)");
    static const RE2 special("(?i)null|true|false|yes|no|on|off");
    return full_match(text, plain) && !full_match(text, special) ? text : double_quoted(text);
}

std::string yaml_text(const yaml::Node& map) {
    return block_of(map);
}

std::string indented(const std::string& text, std::size_t columns) {
    std::string result;
    for (const std::string& line : lines_of(text)) {
        result.append(columns, ' ').append(line).push_back('\n');
    }
    return result;
}

}  // namespace grader::authoring
