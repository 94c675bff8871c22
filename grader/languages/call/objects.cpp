#include "grader/languages/call/objects.hpp"

#include <algorithm>

namespace grader::languages {
namespace {

Strings texts_of(const Value& list) {
    Strings texts;
    std::ranges::transform(list.items, std::back_inserter(texts), &Value::text);
    return texts;
}

std::size_t count_in(const Value& number) {
    return static_cast<std::size_t>(std::clamp(parse_number(number.text).value_or(0), 0.0, 99.0));
}

}  // namespace

std::optional<ObjectReply> read_object_reply(std::string_view channel) {
    const std::size_t end = channel.find('\n');
    if (end == std::string_view::npos || !contains("=!?", channel.substr(0, 1))) {
        return std::nullopt;
    }
    std::optional<Value> values = from_wire(channel.substr(1, end - 1));
    if (!values || values->items.empty()) {
        return std::nullopt;
    }
    return ObjectReply{static_cast<ObjectReply::Kind>(channel.front()), std::move(values->items)};
}

std::vector<LoadedClass> read_loaded_classes(const Value& classes) {
    std::vector<LoadedClass> all;
    for (const Value& one : classes.items) {
        if (one.items.size() != 3) {
            continue;
        }
        all.push_back({one.items[0].text, texts_of(one.items[1])});
        for (const Value& member : one.items[2].items) {
            if (const auto& parts = member.items; parts.size() == 5 && !parts[0].text.empty()) {
                const std::string& letters = parts[0].text;
                all.back().members.push_back({static_cast<Member::Kind>(letters.front()),
                                              parts[1].text, texts_of(parts[2]), count_in(parts[3]),
                                              count_in(parts[4]), contains(letters, "s"),
                                              contains(letters, "h")});
            }
        }
    }
    return all;
}

std::string class_of(const Value& value) {
    const std::size_t space = value.text.find(' ');
    const bool is_held = value.kind == Value::Kind::object && space != std::string::npos &&
                         parse_number(value.text.substr(0, space));
    return is_held ? value.text.substr(space + 1) : "";
}

Sources needing_classes(Sources sources, const Subjects& subjects) {
    std::string& code = std::ranges::find(sources.files, sources.main_file, &File::path)->content;
    code += "\n\nclass GraderNeeds {";
    for (const std::string& name : subjects.classes) {
        code += " public int " + name + " = 0;";
    }
    code += " }\n";
    return sources;
}

}  // namespace grader::languages
