#include "grader/program/probe/signals.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/languages/language.hpp"

namespace grader::probe {

File Order::as_file() const {
    std::string line = fmt::format("{}\t{}", static_cast<char>(mode), subprogram);
    for (const languages::Value& value : values) {
        line += fmt::format("\t{}{}", static_cast<char>(value.kind), value.text);
    }
    return {"../grader-order", line};
}

std::vector<Event> read_events(std::string_view channel) {
    constexpr std::size_t most_read = 200'000;
    std::vector<Event> events;
    channel = channel.substr(0, std::min(channel.find(languages::crash_marker), most_read));
    for (const std::string& line : lines_of(valid_utf8(channel))) {
        const Strings parts = split(line, '\t');
        if (parts.size() >= 2 && parts[0].size() == 1 && contains("ver", parts[0])) {
            events.push_back({static_cast<Event::Kind>(parts[0][0]), parts[1]});
            for (const std::string& value : Strings(parts.begin() + 2, parts.end())) {
                using Kind = languages::Value::Kind;
                events.back().values.push_back(
                    value.empty() ? languages::Value{}
                                  : languages::Value{static_cast<Kind>(value[0]), value.substr(1)});
            }
        }
    }
    return events;
}

}  // namespace grader::probe
