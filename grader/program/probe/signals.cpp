#include "grader/program/probe/signals.hpp"

#include <fmt/core.h>

#include "grader/base/unicode.hpp"
#include "grader/languages/language.hpp"

namespace grader::probe {

File Order::as_file() const {
    std::string line = fmt::format("{}\t{}", static_cast<char>(mode), subprogram);
    for (const std::string& value : values) {
        line += "\t" + value;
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
            events.push_back({static_cast<Event::Kind>(parts[0][0]), parts[1],
                              Strings(parts.begin() + 2, parts.end())});
        }
    }
    return events;
}

}  // namespace grader::probe
