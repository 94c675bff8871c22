#include "grader/languages/call/harness.hpp"

#include <fmt/core.h>

#include "grader/base/lists.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {

Strings Callee::names() const {
    Strings names{subprogram.owner, subprogram.name};
    for (const syntax::Variable* variable : globals) {
        append(names, {variable->owner, variable->name});
    }
    return names;
}

void request_calls(sandbox::Run& run, const Language& language,
                   const std::vector<CallRequest>& calls, double seconds, bool wary) {
    std::string lines;
    for (const CallRequest& call : calls) {
        lines += to_wire({Value::Kind::list, "", call.arguments}) +
                 to_wire({Value::Kind::list, "", call.globals}) + "\n";
    }
    run.files.push_back({support_folder + "calls.txt", std::move(lines)});
    run.input = "";
    if (language.harness()->traits().loads_program) {
        // The top level gets time of its own, beside that of the calls.
        run.limits.cpu_seconds += 1.5 * seconds;
    }
    append(run.environment,
           {fmt::format("GRADER_SECONDS={}", seconds), fmt::format("GRADER_WARY={:d}", wary)});
}

void offer_calls(sandbox::Run& run, std::size_t needed) {
    run.files.push_back({support_folder + "needed.txt", std::to_string(needed)});
}

void watch_call(sandbox::Run& run) {
    run.environment.emplace_back("GRADER_WATCH=1");
}

std::optional<std::vector<CallReply>> read_replies(std::string_view channel) {
    constexpr std::string_view ready = "ready\n";
    if (!channel.starts_with(ready)) {
        return std::nullopt;
    }
    std::vector<CallReply> replies;
    for (const std::string& line : lines_of(channel.substr(ready.size()))) {
        const bool is_reply = !line.empty() && contains("=+!~.?", line.substr(0, 1));
        auto value = is_reply ? from_wire(std::string_view(line).substr(1)) : std::nullopt;
        if (!value) {
            break;
        }
        replies.push_back({static_cast<CallReply::Kind>(line.front()), std::move(*value)});
    }
    return replies;
}

bool is_cut_short(std::string_view channel) {
    return !channel.ends_with('\n');
}

}  // namespace grader::languages
