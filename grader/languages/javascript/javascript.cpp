#include "grader/languages/javascript/javascript.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/cache.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/javascript/modules.hpp"
#include "grader/sandbox/start_token.hpp"

namespace grader::languages {
namespace {

/// Node.js would stop at an OpenSSL configuration that it may not read.
const Strings node_settings{"OPENSSL_CONF=/dev/null", "NODE_NO_WARNINGS=1", "UV_THREADPOOL_SIZE=1"};

/// Node.js looks in the folders above a file for what kind of module it is, and for packages.
File module_kind(const Files& loaded) {
    const bool is_module = std::ranges::any_of(loaded, [](const File& file) {
        return extension_of(file.path) == ".js" && is_es_module(file.content);
    });
    return {"../package.json", is_module ? R"({"type": "module"})" : R"({"type": "commonjs"})"};
}

void add_runtime(Files& files, const Sources& sources) {
    for (const std::string part : {"launch", "clock", "input", "report", "warm", "wire"}) {
        add_support(files, "javascript/assets/grader_" + part + ".cjs");
    }
    for (const std::string package : {"prompt-sync", "readline-sync"}) {
        if (mentions(sources, package)) {
            add_support(files, "javascript/assets/" + package + ".cjs");
            files.push_back({"../node_modules/" + package + "/index.js",
                             "module.exports = require('../../grader/" + package + ".cjs');\n"});
        }
    }
    add_support(files, sources.helpers);
}

/// A copy of Node has none of its other threads, and keeps the first one's process id.
bool needs_no_threads(const Files& loaded) {
    static const RE2 plain(
        R"(\..*|(node:)?(readline|fs|timers)(/promises)?|)"
        R"((node:)?(path|util|assert|events|process)|prompt-sync|readline-sync)");
    static const RE2 other(R"(\b(WebAssembly|Atomics|FinalizationRegistry|fetch|crypto|pid)\b)");
    return std::ranges::all_of(loaded, [](const File& file) {
        return !partial_match(file.content, other) &&
               std::ranges::all_of(modules_named_in(file.content),
                                   [](const std::string& name) { return full_match(name, plain); });
    });
}

class JavaScript : public Language {
public:
    std::string name() const override { return "javascript"; }
    std::string title() const override { return "JavaScript"; }
    Strings extensions() const override { return {".js", ".mjs", ".cjs"}; }
    Strings other_names() const override { return {"js", "node", "nodejs", "node.js"}; }
    Strings packages() const override { return {"nodejs"}; }
    const syntax::Syntax* syntax() const override { return &javascript_syntax(); }
    const chance::Dialect* chance() const override { return &javascript_chance(); }
    const Harness* harness() const override { return &javascript_harness(); }
    const probe::Probe* probe() const override { return &javascript_probe(); }
    const mend::Repairs* repairs() const override { return &javascript_repairs(); }
    const repair::Idioms* idioms() const override { return &javascript_idioms(); }

    bool recognises(std::string_view content) const override {
        static const RE2 sign(R"((?m)\A#!.*\bnode\b|^\s*(?:console\.log|alert)\(.*\);?\s*$|)"
                              R"(^\s*(?:const|let|var) \w+ = (?:\w+\()?(?:require|prompt)\()");
        return partial_match(content, sign) && !contains(lower(content), "</script>");
    }

    bool has_entry_point(std::string_view content) const override {
        using syntax::Role;
        const syntax::Tree tree(javascript_syntax(), std::string(content));
        return std::ranges::any_of(tree.root().find({Role::call}), [](const syntax::Node& call) {
            return !call.enclosing({Role::subprogram, Role::lambda, Role::class_definition}) &&
                   !call.text().starts_with("require(");
        });
    }

    Strings loads(std::string_view content) const override {
        Strings stems = modules_named_in(content);
        std::ranges::transform(stems, stems.begin(), stem_of);
        return stems;
    }

    std::optional<std::string> missing_tools() const override {
        return node_ ? std::nullopt : std::optional(how_to_install("node", "nodejs"));
    }

    Strings tool_paths() const override { return node_.visible_paths(); }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        const Files loaded = files_loaded(sources);
        const File kind = module_kind(loaded);
        for (const File& file : loaded) {
            sandbox::Run check =
                tool_run(command(options, {"--check"}, file.path), {file, kind}, {});
            append(check.environment, node_settings);
            if (const sandbox::Turn turn = run_cached(sandbox, node_, check); !turn.succeeded()) {
                const auto explained = explain_node_syntax(turn.errors, file, sources);
                return explained ? *explained : stopped_build(node_, turn);
            }
        }
        if (needs_browser(sources, loaded)) {
            return unsupported_build("a web page, which needs a browser");
        }
        Build build;
        Program& program =
            build.program = {command(options,
                                     {"--single-threaded", "--v8-pool-size=1", "--require",
                                      support_folder + "grader_launch.cjs"},
                                     sources.main_file),
                             node_settings, working_files(sources)};
        std::erase_if(program.files,
                      [](const File& file) { return file_name_of(file.path) == "package.json"; });
        std::ranges::copy_if(loaded, std::back_inserter(program.files), [&](const File& file) {
            return file_at(sources.files, file.path) == nullptr;
        });
        program.files.push_back(kind);
        add_runtime(program.files, sources);
        program.may_start_warm = options.flags.empty() && needs_no_threads(loaded);
        // Node reads this before it is copied.
        program.environment.push_back("GRADER_PACKAGE=" + kind.content);
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        run.files.push_back({sandbox::start_token, ""});
        run.environment.push_back(fmt::format("GRADER_SKIP_PAUSES={:d}", limits.skip_pauses));
        run.limits.memory += 96 * sandbox::megabyte;
        run.limits.cpu_seconds += 0.3;
        run.limits.processes += 12;
        run.warm_words = program.may_start_warm && shortcuts_allowed() ? sandbox::whole_command : 0;
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_node_crash(report, sources);
    }

private:
    Strings command(const BuildOptions& options, const Strings& ours,
                    const std::string& path) const {
        Strings words{node_.path};
        append(words, options.flags);
        append(words, ours);
        words.push_back("./" + path);
        return words;
    }

    Tool node_ = find_tool("node");
};

}  // namespace

const Language& javascript() {
    static const JavaScript language;
    return language;
}

File javascript_wrapper(const std::string& asset_name) {
    return {"grader_wrapper.cjs", language_asset("javascript/assets/" + asset_name).content};
}

}  // namespace grader::languages
