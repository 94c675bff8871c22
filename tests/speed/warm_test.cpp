#include "grader/languages/python/python.hpp"
#include "tests/speed/warm_runs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

sandbox::Run warm_run(sandbox::Sandbox& box, const std::string& source) {
    sandbox::Run run = run_of(languages::python(), box, {"main.py", source});
    REQUIRE(run.warm_words > 0);
    return run;
}

std::string unique_comment() {
    return "  # " + unseen_text();
}

}  // namespace

TEST_CASE("runs are copies of one interpreter, unless they start cold", "[warm]") {
    sandbox::Sandbox box;
    const auto run = warm_run(
        box, "import os\nprint([p for p in os.listdir('/proc') if p.isdigit()][1:-1], end='')");
    const std::string others = box.start(run).output;
    CHECK(others != "[]");
    CHECK(box.start(run).output == others);
    CHECK(box.start(started_cold(run)).output == "[]");
}

TEST_CASE("one interpreter compiles a program, and serves runs that differ only in output limits",
          "[warm]") {
    const languages::Language& python = languages::python();
    const auto build = [&](sandbox::Sandbox& box) {
        const std::string source =
            "import os\nprint(sorted(int(p) for p in os.listdir('/proc') if p.isdigit())[1])" +
            unique_comment();
        return python.build(box, {{{"main.py", source}}, "main.py"}, {}).program;
    };
    sandbox::Sandbox box;
    const std::string interpreter = box.start(python.run_of(build(box), {})).output;
    const languages::Program next = build(box);
    CHECK(box.start(python.run_of(next, {})).output == interpreter);
    CHECK(box.start(python.run_of(next, {.output_in_turn = 99})).output == interpreter);
    CHECK(box.start(python.run_of(next, {.processes = 9})).output != interpreter);
}

TEST_CASE("a `random` that was loaded early draws the same, and gives way to a student's file",
          "[warm]") {
    sandbox::Sandbox box;
    sandbox::Run run = warm_run(box, "import random\nprint(random.random())");
    const std::string own = GENERATE("other.py", "random.py", "bisect.py");
    run.files.push_back({own, "print('own')\nbisect = 1\n"});
    const std::string cold = story_of(box, started_cold(run));
    CHECK(contains(cold, "own") == (own != "other.py"));
    CHECK(story_of(box, run) == cold);
    CHECK(story_of(box, run) == cold);
}

TEST_CASE("a rubric's limits do not decide whether a program compiles", "[warm]") {
    const sandbox::Limits limits =
        GENERATE(sandbox::Limits{.cpu_seconds = 0}, sandbox::Limits{.memory = 1},
                 sandbox::Limits{.output = 1}, sandbox::Limits{.disk = 1});
    // Long enough to need memory, and warned of.
    std::string source = "print(1 is 1)" + unique_comment();
    for (int line = 0; line < 10'000; ++line) {
        source += "\nx = [1, x] if 0 else 2";
    }
    sandbox::Sandbox box;
    const languages::Language& python = languages::python();
    const auto build = [&](const std::string& text) {
        return python.build(box, {{{"main.py", text}}, "main.py"}, {.limits = limits});
    };
    const languages::Build sound = build(source);
    REQUIRE(sound.outcome == languages::Build::Outcome::ready);
    CHECK(box.start(python.run_of(sound.program, {})).output == "True\n");
    const languages::Build faulty = build(source + "\nprint(");
    CHECK(faulty.outcome == languages::Build::Outcome::faulty);
    CHECK_THAT(faulty.evidence.message, Has("10002"));
}

TEST_CASE("a forked interpreter does just what a new one does", "[warm]") {
    const std::string source = GENERATE(
        "while True: print(input('Word? ') * 2)",
        "import sys\nprint(sys.argv, sorted(sys.modules), sys.path, sys.flags, {'a', 'b', 'c'})\n"
        "for f in sys.stdin, sys.stdout, sys.stderr: print(f, f.isatty(), f.line_buffering)",
        "import os\nprint(os.environ, os.getcwd(), os.listdir(), os.listdir('/proc/self/fd'))\n"
        "print(os.getppid(), os.getsid(0) == os.getpid(), open('/proc/self/limits').read())\n"
        "print([s for s in open('/proc/self/status') if s[:4] in ('SigP', 'SigB', 'SigI', "
        "'SigC')])",
        "print(open('/dev/tty').readline())", "import select\nselect.select([0], [], [])\ninput()",
        "import time\ntime.sleep(30)\nprint('awake')", "import random\nprint(random.random())",
        "def f(n):\n try: f(n + 1)\n except RecursionError: print(n)\nf(0)",
        "import threading as t\nt.Thread(target=lambda: print(input())).start()",
        "import atexit\natexit.register(print, 'last')\nexit(7)", "import os\nos.abort()",
        "import os\nos.system('echo shell')", "while True: pass", "x = b'x' * 300_000_000\ninput()",
        "import os, signal\nall(os.fork() for _ in range(70))\nsignal.pause()",
        "import signal\nsignal.pause()", "import socket\nsocket.socket()",
        "print('no line end', end='')", "exit('why')", "exit(258)",
        "class Last:\n __slots__ = ()\n def __del__(self): print('gone')\nlast = Last()",
        "def f():\n try: yield\n finally: print('closed')\ng = f()\nnext(g)",
        "f = open(1, 'w', 99, closefd=False)\nf.write('unclosed')",
        "import weakref\nclass A: pass\na = A()\nr = weakref.ref(a, lambda r: print('gone'))",
        "import sys\nsys.stdout.close()");
    CAPTURE(source);
    sandbox::Sandbox box;
    sandbox::Run run = warm_run(box, source);
    // Filling memory or forking can take a while, and must not meet the time limit first.
    if (source != "while True: pass") {
        run.limits.cpu_seconds = 20;
    }
    run.command.insert(run.command.end(), {"", "é \xff"});
    run.input = GENERATE(std::optional<std::string>(), std::optional<std::string>("one\ntwo\n"));
    const std::string cold = story_of(box, started_cold(run));
    CHECK(story_of(box, run) == cold);
    CHECK(story_of(box, run) == cold);
}

TEST_CASE("a run leaves nothing to the next, whatever it does to the interpreter", "[warm]") {
    const std::string deed = GENERATE(
        "import builtins; builtins.print = None; open('left', 'w')", "os.kill(warm, 9)",
        "os.kill(warm, signal.SIGSTOP)", "os.kill(warm, signal.SIGINT)",
        "os.kill(warm, 9); os.fork() or os.setsid()", "os.fork() or (os.setsid(), signal.pause())",
        "resource.prlimit(warm, resource.RLIMIT_NOFILE, (20, 20))",
        "os.sched_setaffinity(warm, {0})",
        "os.sched_setscheduler(warm, os.SCHED_IDLE, os.sched_param(0))",
        "os.write(os.open(f'/proc/{warm}/oom_score_adj', os.O_WRONLY), b'900')",
        "open(f'/proc/{warm}/mem', 'r+b'); print('reached')",
        "os.listdir(f'/proc/{warm}/fd'); print('reached')");
    CAPTURE(deed);
    const std::string prelude =
        "import os, resource, signal\n"
        "ids = sorted(int(p) for p in os.listdir('/proc') if p.isdigit())\nwarm = ids[1]\n";
    sandbox::Sandbox box;
    const auto witness = warm_run(
        box,
        prelude +
            "print(len(ids) <= 3, os.listdir(), os.sched_getaffinity(0), signal.sigpending())\n"
            "print(os.sched_getscheduler(0), open('/proc/self/oom_score_adj').read())\n"
            "print(open('/proc/self/limits').read(), input())");
    const auto culprit =
        warm_run(box, prelude + "assert warm != os.getpid()\nprint('on')\n" + deed);
    const std::string expected = story_of(box, started_cold(witness));
    CHECK(box.start(culprit).output == "on\n");
    CHECK(story_of(box, witness) == expected);
    CHECK(story_of(box, witness) == expected);
}

}  // namespace grader::test
