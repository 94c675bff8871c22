#include "grader/languages/call/harness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/languages/call/c_harness.hpp"
#include "grader/languages/call/cpp_harness.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/tools.hpp"

namespace grader::languages {
namespace {

File harness_file(const std::string& name) {
    return {name, std::string(asset("languages/call/assets/" + name))};
}

/// What a harness that finds things by reflection is told: CLASS FUNCTION (CLASS VARIABLE)...
Strings names_for(const Callee& callee) {
    Strings names{callee.subprogram.owner, callee.subprogram.name};
    for (const syntax::Variable* variable : callee.globals) {
        append(names, {variable->owner, variable->name});
    }
    return names;
}

Build python_harness(sandbox::Sandbox& sandbox, const Language& python, Sources sources,
                     const BuildOptions& options, const Callee& callee) {
    const File harness = harness_file("grader_call.py");
    sources.main_file = folder_of(callee.file) + harness.path;
    sources.files.insert(sources.files.begin(), {sources.main_file, harness.content});
    Build build = python.build(sandbox, sources, options);
    append(build.program.command,
           {file_name_of(callee.file), std::to_string(callee.subprogram.name_node.line())});
    append(build.program.command, names_for(callee));
    return build;
}

Build java_harness(sandbox::Sandbox& sandbox, const Language& java, Sources sources,
                   const BuildOptions& options, const Callee& callee) {
    sources.main_file = callee.file;
    sources.helpers.push_back(harness_file("GraderCall.java"));
    Build build = java.build(sandbox, sources, options);
    if (build.outcome == Build::Outcome::ready) {
        build.program.command.back() = "grader.GraderCall";
        append(build.program.command, names_for(callee));
    }
    return build;
}

Build csharp_harness(sandbox::Sandbox& sandbox, const Language& csharp, Sources sources,
                     BuildOptions options, const Callee& callee) {
    sources.main_file = callee.file;
    sources.helpers.push_back(harness_file("GraderCall.cs"));
    options.flags.emplace_back("-main:GraderCalls.Harness");
    Build build = csharp.build(sandbox, sources, options);
    append(build.program.command, names_for(callee));
    return build;
}

Build cpp_harness(sandbox::Sandbox& sandbox, const Language& cpp, Sources sources,
                  BuildOptions options, const Callee& callee) {
    std::ranges::find(sources.files, callee.file, &File::path)->content += cpp_entry(callee);
    sources.helpers.push_back(harness_file("grader_call.h"));
    // The program then starts in the harness, whether or not it has a `main` of its own.
    options.flags.emplace_back("-Wl,--wrap=main");
    return cpp.build(sandbox, sources, options);
}

Build c_harness(sandbox::Sandbox& sandbox, const Language& c, Sources sources, BuildOptions options,
                const Callee& callee) {
    std::ranges::find(sources.files, callee.file, &File::path)->content +=
        "\n\n#include <grader_c_entry.h>\n";
    sources.helpers.push_back({"grader_c_entry.h", c_entry(callee)});
    sources.helpers.push_back(harness_file("grader_c_call.h"));
    sources.helpers.push_back(harness_file("grader_c_call.c"));
    options.flags.emplace_back("-Wl,--wrap=main");
    return c.build(sandbox, sources, options);
}

}  // namespace

std::optional<Build> build_harness(sandbox::Sandbox& sandbox, const Language& language,
                                   const Sources& sources, BuildOptions options,
                                   const Callee& callee) {
    const std::string name = language.name();
    if (name == "python") {
        return python_harness(sandbox, language, sources, options, callee);
    }
    if (name == "java") {
        return java_harness(sandbox, language, sources, options, callee);
    }
    if (name == "csharp") {
        return csharp_harness(sandbox, language, sources, std::move(options), callee);
    }
    if (name == "c") {
        return c_harness(sandbox, language, sources, std::move(options), callee);
    }
    if (name == "cpp") {
        return cpp_harness(sandbox, language, sources, std::move(options), callee);
    }
    return std::nullopt;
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
    if (language.name() == "python") {
        // Its harness keeps the time itself: so long for the top level, and so long for a call.
        run.limits.cpu_seconds += 1.5 * seconds;
    }
    append(run.environment,
           {fmt::format("GRADER_SECONDS={}", seconds), fmt::format("GRADER_WARY={:d}", wary)});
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
