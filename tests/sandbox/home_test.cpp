#include "grader/sandbox/sandbox.hpp"
#include "grader/sandbox/start_token.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

sandbox::Run python_at_home(const std::string& script) {
    return {.command = {"/usr/bin/python3", "-I", "-S", "-c", script},
            .files = {{"scores.txt", "top"}, {"Data/Words.txt", "inner"}}};
}

}  // namespace

TEST_CASE("a file is found as it would be on its author's machine", "[sandbox][home]") {
    const auto [name, content] = GENERATE(table<std::string, std::string>({
        {"SCORES.TXT", "top"},
        {R"(.\data\words.txt)", "inner"},
        {"~/work/data/WORDS.txt", "inner"},
        {R"(C:\Users\Ann\Lab 2\Scores.txt)", "top"},
        {R"(~/work/d:\school\data\words.txt)", "inner"},
        {R"(\\server\ann\scores.txt)", "top"},
        {"/Users/ann/lab/scores.txt", "top"},
        {"/content/drive/MyDrive/scores.txt", "top"},
        {"~/Desktop/scores.txt", "top"},
        {R"(..\..\..\scores.txt)", "top"},
        {"../../../scores.txt", "top"},
        {"/scores.txt", "top"},
        {"score.txt", "absent"},
        {"other/scores.txt", "absent"},
        {"/usr/scores.txt", "absent"},
        {"/usr/lib/../../usr/scores.txt", "absent"},
        {R"(C:\Users\Ann\marks.txt)", "absent"},
    }));
    INFO(name);
    CHECK(sandbox::Sandbox()
              .start(python_at_home("import os\nname = os.path.expanduser(r'" + name +
                                    "')\nprint(open(name).read() if os.path.isfile(name) else "
                                    "'absent', end='')"))
              .output == content);
}

TEST_CASE("a file is written as it would be on its author's machine", "[sandbox][home]") {
    sandbox::Run run = python_at_home(R"(import os
os.chdir(r'C:\School\Lab')
open('Scores.TXT', 'a').write('!')
open(r'data\new.txt', 'w').write('new')
open(r'H:\work\Result.txt', 'w').write('42')
os.rename('DATA/words.txt', r'data\old.txt'))");
    run.collect = {"scores.txt", "Data/new.txt", "result.txt", "Data/old.txt"};
    CHECK(sandbox::Sandbox().start(run).collected == Files{{"Data/new.txt", "new"},
                                                           {"Data/old.txt", "inner"},
                                                           {"result.txt", "42"},
                                                           {"scores.txt", "top!"}});
}

TEST_CASE("the user has a name, however it is asked for", "[sandbox][home]") {
    CHECK(sandbox::Sandbox()
              .start(python_at_home("import os, pwd\nprint(os.getlogin(), os.environ['USERNAME'], "
                                    "pwd.getpwuid(os.getuid()).pw_name)"))
              .output == "student student student\n");
}

TEST_CASE("pauses in several threads end in their true order", "[sandbox][home]") {
    sandbox::Sandbox box;
    const sandbox::Turn first = box.start(python_at_home(R"(import threading, time
def later(seconds, word):
    thread = threading.Thread(target=lambda: (time.sleep(seconds), print(word)))
    thread.start()
    return thread
timer = later(30, 'time is up')
later(5, 'five')
time.sleep(2)
print('two')
time.sleep(8)
print(input('ten\n'))
timer.join())"));
    CHECK(first.output == "two\nfive\nten\n");
    REQUIRE(first.waits());
    CHECK(box.reply({"typed"}).output == "typed\ntime is up\n");
}

TEST_CASE("a busy loop that waits for another thread's pause is let go on", "[sandbox][home]") {
    sandbox::Run run = python_at_home(R"(import threading, time
done = []
threading.Thread(target=lambda: (time.sleep(60), done.append(1))).start()
while not done: pass)");
    run.limits.cpu_seconds = 0.6;
    CHECK(sandbox::Sandbox().start(run).succeeded());
}

TEST_CASE("a runtime that ends before its launcher starts is our fault", "[sandbox][home]") {
    const auto start = [](const std::string& script) {
        return sandbox::Sandbox().start(
            {.command = {"/bin/sh", "-c", script}, .files = {{sandbox::start_token, ""}}});
    };
    const std::string token = sandbox::start_token;
    CHECK_THROWS_WITH(start("echo no heap; exit 1"), Has("could not start") && Has("no heap"));
    CHECK(start("rm " + token + "; touch " + token + "; exit 1").code == 1);
}

}  // namespace grader::test
