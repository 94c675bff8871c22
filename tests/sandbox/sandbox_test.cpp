#include "grader/sandbox/sandbox.hpp"

#include <csignal>
#include <thread>

#include "grader/base/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

using sandbox::State;

sandbox::Run shell_run(const std::string& script) {
    return {.command = {"/bin/sh", "-c", script}};
}

sandbox::Run python_run(const std::string& script) {
    return {.command = {"/usr/bin/python3", "-I", "-S", "-c", script}};
}

}  // namespace

TEST_CASE("a turn ends when the program reads, however it reads", "[sandbox]") {
    const std::string ask = GENERATE(
        "input()", "open('/dev/tty').readline()", "(select.select([0], [], []), input())[1]",
        "(p := select.poll(), p.register(0, 1), p.poll(), input())[3]",
        "(p := select.epoll(), p.register(0, 1), p.poll(), input())[3]");
    sandbox::Sandbox box;
    auto turn =
        box.start(python_run("import select\nwhile True:\n print('Name?', flush=True)\n print(" +
                             ask + ".strip() * 2)"));
    CHECK(turn.state == State::waiting);
    CHECK(turn.output == "Name?\n");
    for (const std::string word : {"ab", "c"}) {
        turn = box.reply({word});
        CHECK(turn.state == State::waiting);
        CHECK(turn.output == word + word + "\nName?\n");
    }
}

TEST_CASE("a program that is still working is not taken to be asking", "[sandbox]") {
    sandbox::Sandbox box;
    const auto turn =
        box.start(python_run("print('a')\nsum(range(10_000_000))\nprint('b')\ninput()"));
    CHECK(turn.output == "a\nb\n");
}

TEST_CASE("reading a file or a pipe as descriptor 0 is not waiting", "[sandbox]") {
    sandbox::Sandbox box;
    const auto turn = box.start(shell_run("echo hello > f; cat < f | cat"));
    CHECK(turn.succeeded());
    CHECK(turn.output == "hello\n");
}

TEST_CASE("a long line arrives whole, and the end of input lasts", "[sandbox]") {
    sandbox::Sandbox box;
    box.start(python_run("import os\nprint(len(input()))\nprint(os.read(0, 9), os.read(0, 9))"));
    const std::size_t length = GENERATE(2047, 2048, 4096, 100'000);
    CHECK(box.reply({std::string(length, 'x')}).output == std::to_string(length) + "\n");
    CHECK(box.reply({}).output == "b'' b''\n");
}

TEST_CASE("a signal is told from an exit status", "[sandbox]") {
    sandbox::Sandbox box;
    const auto exited = box.start(shell_run("exit 139"));
    CHECK((exited.state == State::exited && exited.code == 139));
    const auto crashed = box.start(shell_run("kill -SEGV $$"));
    CHECK((crashed.state == State::signalled && crashed.code == SIGSEGV));
}

TEST_CASE("pipes keep the streams apart, and files come back", "[sandbox]") {
    sandbox::Sandbox box;
    auto run = shell_run("wc -c; echo e >&2; echo c >&3; cp in.txt a.out; ln -s in.txt b.out 2>&-");
    run.input = std::string(300'000, 'x');
    run.files = {{"in.txt", "data"}};
    run.collect = {"*.out"};
    const auto turn = box.start(run);
    CHECK(turn.output == "300000\n");
    CHECK(turn.errors == "e\n");
    CHECK(turn.channel == "c\n");
    CHECK(turn.collected == Files{{"a.out", "data"}});
}

TEST_CASE("each limit ends a run under its own name", "[sandbox]") {
    const auto [script, state] = GENERATE(table<std::string, State>({
        {"while True: pass", State::out_of_time},
        {"x = b'x' * 100_000_000", State::out_of_memory},
        {"import mmap\nm = mmap.mmap(-1, 10**8)\nfor i in range(0, 10**8, 4096): m[i] = 1",
         State::out_of_memory},
        {"while True: print('x' * 999)", State::too_much_output},
        {"for i in range(99): open(str(i), 'w').write('x' * 10**6)", State::too_much_disk},
        {"import os, signal\nwhile os.fork(): pass\nsignal.pause()", State::too_many_processes},
        {"import time\nwhile True: time.sleep(1)", State::asleep},
        {"import signal\nsignal.pause()", State::asleep},
        {"import time\ntime.sleep(500)", State::exited},
    }));
    INFO(script);
    auto run = python_run(script);
    run.limits = {.cpu_seconds = state == State::out_of_time ? 0.2 : 10,
                  .idle_seconds = 0.2,
                  .memory = (state == State::out_of_memory ? 64 : 1024) * sandbox::megabyte,
                  .disk = 8 * sandbox::megabyte,
                  .processes = 8};
    sandbox::Sandbox box;
    CHECK(box.start(run).state == state);
    CHECK(box.start(shell_run("echo fine")).output == "fine\n");
}

TEST_CASE("limits hold while a program waits for its next line", "[sandbox]") {
    auto run = python_run(
        "import threading\nthreading.Timer(0.2, lambda: b'x' * 10**8).start()\nprint(input())");
    run.limits.memory = 64 * sandbox::megabyte;
    run.limits.skip_pauses = false;
    sandbox::Sandbox box;
    const auto first = box.start(run);
    // No request comes for a while, as when a teacher plays a program by hand.
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    CHECK((first.waits() ? box.reply({"go"}) : first).state == State::out_of_memory);
}

TEST_CASE("nothing is left for the next run", "[sandbox]") {
    const std::string script = GENERATE(
        "echo x > f; echo x > ~/f; echo x > /dev/shm/left-by-a-test",
        "mkdir d; echo x > d/f; chmod 000 d . ..",
        "python3 -c \"import os; os.mkdir('d', 0o300); open('d/f', 'w')\"",
        "python3 -c \"import os\nfor _ in range(3000): os.mkdir('deep'); os.chdir('deep')\"");
    sandbox::Sandbox box;
    box.start(shell_run(script));
    CHECK(box.start(
                 shell_run("find ~ ! -name .home.so; test -e /dev/shm/left-by-a-test && echo left"))
              .output == "/tmp\n/tmp/work\n");
}

TEST_CASE("a daemon ends with its run", "[sandbox]") {
    sandbox::Sandbox box;
    const auto first = box.start(shell_run("mkfifo f; setsid cat f & echo $!"));
    const std::string daemon(trim(first.output));
    const std::string look = "test -e /proc/$$ && ! test -e /proc/" + daemon;
    CHECK(box.start(shell_run(look)).succeeded());
}

TEST_CASE("a program sees none of our files and cannot touch the warden", "[sandbox]") {
    const Workspace space;
    const std::string secret = space.write("secret", "42");
    fs::permissions(space.path(), fs::perms::all);
    sandbox::Sandbox box;
    const std::string attempt =
        GENERATE_COPY("cat " + secret, "ls " + source_path("rubrics"), "echo > " + secret + ".new",
                      std::string("cat /proc/$PPID/environ"), std::string("ls /proc/$PPID/fd"),
                      std::string("test $(id -u) = 0"),
                      std::string("python3 -c 'import socket; socket.socket()'"));
    INFO(attempt);
    const auto turn = box.start(shell_run("kill -9 $PPID; " + attempt));
    CHECK(turn.state == State::exited);
    CHECK(turn.code != 0);
}

TEST_CASE("a private folder inside a visible one is covered", "[sandbox]") {
    CHECK(sandbox::Sandbox().start(shell_run("cat /usr/include/stdio.h")).succeeded());
    sandbox::Sandbox box({.hidden = {"/usr/include"}});
    CHECK(box.start(shell_run("ls /usr/bin")).succeeded());
    CHECK_FALSE(box.start(shell_run("cat /usr/include/stdio.h")).succeeded());
}

TEST_CASE("a tool can be started wherever it is installed", "[sandbox]") {
    const Workspace space;
    const std::string tool = space.write("tool", "#!/bin/sh\necho started");
    fs::permissions(space.path(), fs::perms::all);
    fs::permissions(tool, fs::perms::all);
    CHECK(sandbox::Sandbox({{space.path()}}).start({.command = {tool}}).output == "started\n");
}

TEST_CASE("a missing tool is our fault, not the program's", "[sandbox]") {
    sandbox::Sandbox box;
    CHECK_THROWS_AS(box.start({.command = {"/usr/bin/no-such-compiler"}}), GraderFault);
    CHECK(box.start(shell_run("true")).succeeded());
}

}  // namespace grader::test
