#include "grader/languages/javascript/javascript.hpp"
#include "tests/speed/warm_runs.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a copy of Node does just what a new one does", "[warm-node]") {
    const std::string source =
        GENERATE("for (let line; (line = prompt('Word?'));) console.log(line, Math.random());",
                 "const lines = require('readline').createInterface({input: process.stdin});\n"
                 "lines.on('line', (line) => setTimeout(console.log, 900, line));",
                 "import ask from 'prompt-sync';\nimport {readdir} from 'fs/promises';\n"
                 "console.log(await readdir('.'), ask()('Word? '), process.argv.slice(1));",
                 "globalThis.count = (globalThis.count ?? 0) + 1;\nconsole.log(count);\n"
                 "Array.prototype.map = null;\nprocess.stdout.end();",
                 "process.on('exit', console.log);\nprocess.exitCode = 7;", "process.exit(3);",
                 "Promise.reject(new Error('late'));", "await new Promise(() => {});",
                 "let all = [prompt()];\nfor (let i = 0; i < 1e6; i++) all[i % 1e5] = "
                 "{i};\nconsole.log(all[5]);");
    CAPTURE(source);
    sandbox::Sandbox box({languages::javascript().tool_paths()});
    const bool is_module = contains(source, "await ");
    sandbox::Run run =
        run_of(languages::javascript(), box, {is_module ? "main.mjs" : "main.js", source});
    REQUIRE(run.warm_words > 0);
    run.limits.cpu_seconds = 20;
    run.command.emplace_back("a word");
    run.input = GENERATE(std::optional<std::string>(), std::optional<std::string>("one\ntwo\n"));
    const std::string cold = story_of(box, started_cold(run));
    CHECK(story_of(box, run) == cold);
    CHECK(story_of(box, run) == cold);
}

TEST_CASE("runs are copies of one Node, unless they may need its threads", "[warm-node]") {
    sandbox::Sandbox box({languages::javascript().tool_paths()});
    const auto run = [&](const std::string& source) {
        return run_of(languages::javascript(), box, {"main.js", source});
    };
    const auto threads = run("console.log(require('fs').readdirSync('/proc/self/task').length)");
    CHECK(box.start(threads).output == "1\n");
    CHECK(box.start(started_cold(threads)).output != "1\n");
    CHECK(run("require('worker_threads')").warm_words == 0);
}

}  // namespace grader::test
