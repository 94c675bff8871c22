#include "grader/program/probe/signals.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/languages/language.hpp"

namespace grader::probe {

using languages::Value;

File Order::as_file() const {
    Value list{Value::Kind::list, "", values};
    list.items.insert(list.items.begin(), {Value::Kind::string, subprogram});
    return {"../grader-order", static_cast<char>(mode) + to_wire(list)};
}

std::vector<Event> read_events(std::string_view channel) {
    constexpr std::size_t most_read = 400'000;
    std::vector<Event> events;
    channel = channel.substr(0, std::min(channel.find(languages::crash_marker), most_read));
    for (const std::string& line : lines_of(channel)) {
        const bool is_event = line.find_first_of("ver") == 0;
        auto list =
            is_event ? languages::from_wire(std::string_view(line).substr(1)) : std::nullopt;
        if (!list || list->items.empty()) {
            continue;
        }
        events.push_back({static_cast<Event::Kind>(line.front()), "", std::move(list->items)});
        Event& event = events.back();
        for (Value& value : event.values) {
            value.text = valid_utf8(value.text);
        }
        if (event.kind != Event::Kind::values) {
            event.subprogram = event.values.front().text;
            event.values.erase(event.values.begin());
        }
    }
    return events;
}

}  // namespace grader::probe
