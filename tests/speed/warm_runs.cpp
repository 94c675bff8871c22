#include "tests/speed/warm_runs.hpp"

#include <chrono>

#include "tests/support/catch.hpp"

namespace grader::test {

sandbox::Run run_of(const languages::Language& language, sandbox::Sandbox& box, const File& file) {
    const languages::Build build = language.build(box, {{file}, file.path}, {});
    INFO(build.evidence.report);
    REQUIRE(build.outcome == languages::Build::Outcome::ready);
    return language.run_of(build.program, {.cpu_seconds = 0.3, .idle_seconds = 0.3});
}

std::string unseen_text() {
    return std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
}

sandbox::Run started_cold(sandbox::Run run) {
    run.warm_words = 0;
    return run;
}

std::string story_of(sandbox::Sandbox& box, const sandbox::Run& run) {
    std::string story;
    std::vector<sandbox::Reply> replies{{}, {"two"}, {"one"}};
    for (sandbox::Turn turn = box.start(run);;
         turn = box.reply(replies.back()), replies.pop_back()) {
        story += join({std::to_string(static_cast<int>(turn.state)), std::to_string(turn.code),
                       turn.output, turn.errors, turn.channel, "\n"},
                      "|");
        if (!turn.waits() || replies.empty()) {
            return story;
        }
    }
}

}  // namespace grader::test
