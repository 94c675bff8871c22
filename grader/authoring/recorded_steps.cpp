#include "grader/authoring/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/yaml_text.hpp"
#include "grader/text/prompts.hpp"

namespace grader::authoring {
namespace {

struct Script {
    Strings steps;
    bool checks_output = false;
    bool ends_on_result = false;
    bool is_cut_short = false;
};

Strings every_line(const std::string& turn) {
    Strings steps;
    for (const std::string& line : worded_lines(turn)) {
        steps.push_back("expect: " + scalar(line));
    }
    return steps;
}

std::string refusal_step(const Recording& recording, std::size_t turn) {
    const auto good = recording.good_lines.find(turn);
    return good == recording.good_lines.end() ? "refuses: true"
                                              : "refuses: {unlike: " + scalar(good->second) + "}";
}

Script script_of(const Recording& recording, bool prompts) {
    Script script;
    for (std::size_t turn = 0; turn < recording.turns.size(); ++turn) {
        const bool refuses = !prompts && is_refusal(recording, turn);
        const Strings checks = prompts   ? every_line(recording.turns[turn])
                               : refuses ? Strings{refusal_step(recording, turn)}
                                         : result_steps(recording, turn);
        script.steps.insert(script.steps.end(), checks.begin(), checks.end());
        script.ends_on_result = !checks.empty();
        script.checks_output = script.checks_output || !checks.empty();
        if (turn == recording.typed.size()) {
            break;
        }
        if (refuses && text::last_line_of(recording.turns[turn]) !=
                           text::last_line_of(recording.turns[turn - 1])) {
            script.is_cut_short = true;
            break;
        }
        script.steps.push_back("send: " + scalar(recording.typed[turn]));
    }
    return script;
}

/// On one line if that is short, and otherwise with a line for each exchange.
std::string laid_out(const Strings& steps) {
    constexpr std::size_t widest = 86;
    if (std::string line = "dialogue: [" + join(steps, ", ") + "]\n"; line.size() <= widest + 6) {
        return line;
    }
    Strings lines;
    bool after_check = false;
    for (const std::string& step : steps) {
        const bool sends = step.starts_with("send:");
        if (lines.empty() || (sends && after_check) ||
            lines.back().size() + step.size() + 2 > widest) {
            lines.push_back(step);
        } else {
            lines.back() += ", " + step;
        }
        after_check = !sends;
    }
    return "dialogue:\n  [" + join(lines, ",\n   ") + "]\n";
}

}  // namespace

std::string dialogue_keys(const Recording& recording, bool prompts) {
    Script script = script_of(recording, prompts);
    if (script.is_cut_short) {
        return "# It stops at the refusal, after which some programs ask again and some move "
               "on.\n" +
               laid_out(script.steps);
    }
    std::string keys;
    if (!script.checks_output && recording.written.empty()) {
        if (!recording.typed.empty()) {
            keys =
                "# No result is checked. Go on to something that shows the effect, or add a "
                "step.\n";
        } else if (recording.exit_status) {
            script.steps = every_line(recording.turns.front());
        }
    }
    if (!recording.exit_status) {
        if (!script.checks_output || recording.typed.empty()) {
            script.steps.emplace_back("waits: true");
        }
    } else if (recording.exit_status != 0) {
        script.steps.push_back(fmt::format("exit: {}", *recording.exit_status));
    } else if (prompts || !script.ends_on_result || !recording.written.empty()) {
        script.steps.emplace_back("exit: any");
    }
    keys += laid_out(script.steps) + (recording.written.empty() ? "" : "writes:\n");
    for (const File& file : recording.written) {
        keys += fmt::format("  {}: {}\n", scalar(file.path), scalar(file.content));
    }
    return keys;
}

}  // namespace grader::authoring
