#include "grader/authoring/propose/idea.hpp"

#include "grader/authoring/yaml_text.hpp"
#include "grader/base/pattern.hpp"

namespace grader::authoring::proposing {
namespace {

constexpr std::size_t widest_line = 100;

std::string block_of(const Part& part);

std::string items_of(const std::vector<Part>& parts) {
    std::string text;
    for (const Part& part : parts) {
        const std::string line = flow_map(part.keys);
        text += part.keys.size() > 1 && line.size() < widest_line && part.steps.empty()
                    ? "  - " + line + "\n"
                    : "  - " + indented(block_of(part), 4).substr(4);
    }
    return text;
}

std::string block_of(const Part& part) {
    if (!part.any.empty()) {
        return part.any.size() == 1 ? block_of(part.any.front()) : "any:\n" + items_of(part.any);
    }
    std::string text = part.steps.empty() ? "" : "scenario:\n";
    for (const std::string& step : part.steps) {
        text += "  - " + step + "\n";
    }
    text += part.calls.empty() ? "" : "call:\n" + indented(join(part.calls, "\n"), 2);
    for (const std::string& key : part.keys) {
        text += key + "\n";
    }
    return text;
}

}  // namespace

void Idea::add(const Idea& other) {
    for (const Part& part : other.parts) {
        add_once(parts, part);
    }
    for (const Proposal::Entry& entry : other.entries) {
        if (std::ranges::none_of(entries, [&](const Proposal::Entry& own) {
                return own.key == entry.key && own.name == entry.name;
            })) {
            entries.push_back(entry);
        }
    }
    once = once.empty() ? other.once : once;
    unchecked.insert(other.unchecked.begin(), other.unchecked.end());
    about.insert(other.about.begin(), other.about.end());
    rests_on.insert(other.rests_on.begin(), other.rests_on.end());
}

std::string flow_value(const std::string& text) {
    static const RE2 number(R"(-?(0|[1-9]\d*)(\.\d+)?)");
    return full_match(text, number) ? text : scalar(text);
}

std::string flow_list(const Strings& items) {
    return "[" + join(items, ", ") + "]";
}

std::string flow_map(const Strings& entries) {
    return "{" + join(entries, ", ") + "}";
}

std::string flow_values(const Strings& texts) {
    Strings items;
    std::ranges::transform(texts, std::back_inserter(items), flow_value);
    return items.size() == 1 ? items.front() : flow_list(items);
}

std::string in_capitals(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

std::string keys_of(std::vector<Part> parts) {
    if (parts.size() == 1) {
        return block_of(parts.front());
    }
    // A draw that all of them share is said once.
    const std::string first = parts.front().keys.empty() ? "" : parts.front().keys.front();
    const bool is_shared =
        first.starts_with("chance: ") &&
        std::ranges::all_of(parts, [&](const Part& part) { return is_among(first, part.keys); });
    for (Part& part : parts) {
        std::erase_if(part.keys, [&](const std::string& key) { return is_shared && key == first; });
    }
    return (is_shared ? first + "\n" : "") + "all:\n" + items_of(parts);
}

}  // namespace grader::authoring::proposing
