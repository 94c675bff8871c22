#include <set>
#include <thread>

#include "tests/languages/workbench.hpp"

namespace grader::test {
namespace {

const Strings chance_answers{"python.py", "c.c",           "cpp.cpp", "java.java",
                             "csharp.cs", "javascript.js", "script"};

/// Every turn, with the way in which it ended.
std::string transcript_of(sandbox::Sandbox& sandbox, const sandbox::Run& run) {
    sandbox::Turn turn = sandbox.start(run);
    std::string transcript;
    for (const std::string word : {"one", "two", "three"}) {
        transcript += turn.output + (turn.waits() ? "<waits>" : "<over>");
        if (turn.waits()) {
            turn = sandbox.reply({word, {}});
        }
    }
    return transcript + turn.output + (turn.succeeded() ? "<ends>" : "<fails>");
}

void check_repeats(int times) {
    Workbench bench;
    for (const std::string& answer : chance_answers) {
        INFO(answer);
        const sandbox::Run run = bench.built_answer("chance/" + answer);
        std::set<std::string> transcripts;
        for (int time = 0; time < times; ++time) {
            transcripts.insert(transcript_of(bench.sandbox(), run));
        }
        CAPTURE(transcripts);
        CHECK(transcripts.size() == 1);
        CHECK_THAT(*transcripts.begin(), Has("Word? <waits>three ") && Has("<ends>"));
    }
}

}  // namespace

TEST_CASE("Random numbers are the same on every run", "[language]") {
    check_repeats(2);
}

TEST_CASE("1,000 repeats of a dialogue on a loaded machine give one transcript",
          "[.slow][repeats]") {
    std::vector<std::jthread> load;
    for (unsigned core = 0; core < std::thread::hardware_concurrency(); ++core) {
        load.emplace_back([](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
            }
        });
    }
    check_repeats(1000);
}

TEST_CASE("A program that reads one key is seen to wait for a key", "[language]") {
    Workbench bench;
    const std::string answer = GENERATE("python.py", "c.c", "csharp.cs");
    INFO(answer);
    sandbox::Turn turn = bench.sandbox().start(bench.built_answer("key/" + answer));
    CHECK_THAT(turn.output, Has("Key?"));
    REQUIRE(turn.state == sandbox::State::waiting_for_key);
    turn = bench.sandbox().reply({"y", {}});
    CHECK(turn.output == "Got y\n");
    REQUIRE(turn.state == sandbox::State::waiting);
    CHECK(bench.sandbox().reply({"a line", {}}).output == "Then a line\n");
}

TEST_CASE("An uncaught exception is reported on the channel alone", "[language]") {
    Workbench bench;
    const std::string answer = GENERATE("python-crash.py", "cpp-exception.cpp", "java-crash.java",
                                        "csharp-crash.cs", "javascript-crash.js");
    INFO(answer);
    REQUIRE(bench.sandbox().start(bench.built_answer("faulty/" + answer)).waits());
    const sandbox::Turn turn = bench.sandbox().reply({"Ann", {}});
    CHECK(turn.output.empty());
    CHECK(turn.channel.starts_with(languages::crash_marker));
    CHECK(turn.state == sandbox::State::exited);
    CHECK(turn.code == 1);
}

TEST_CASE("Helpers are built in, free of the rubric's flags", "[language]") {
    Workbench bench;
    const auto output = [&](const File& main, const Files& helpers, const Strings& flags = {}) {
        return bench.sandbox().start(bench.built({main}, helpers, flags)).output;
    };
    CHECK(output({"a.py", "import aid\naid.say()\n"}, {{"aid.py", "def say(): print('aid')\n"}}) ==
          "aid\n");
    CHECK(output({"a.c", "#include \"aid.h\"\nint main(void) { say(); return 0; }\n"},
                 {{"aid.h", "void say(void); // Not C90.\n"},
                  {"aid.c", "#include <stdio.h>\nvoid say(void) { int idle; puts(\"aid\"); }\n"}},
                 {"-ansi", "-pedantic", "-Wall", "-Werror"}) == "aid\n");
    CHECK(
        output({"A.java", "class A { public static void main(String[] a) { grader.Aid.say(); } }"},
               {{"Aid.java",
                 "package grader; public class Aid { public static void say() { "
                 "System.out.println(\"aid\"); } }"}}) == "aid\n");
    CHECK(output({"a.cs", "Aid.Say();\n"}, {{"Aid.cs",
                                             "class Aid { public static void Say() { "
                                             "System.Console.WriteLine(\"aid\"); } }"}}) ==
          "aid\n");
}

TEST_CASE("A Java program may use the memory that the rubric allows", "[language]") {
    Workbench bench;
    const sandbox::Turn turn = bench.sandbox().start(bench.built(
        {{"A.java",
          "class A { public static void main(String[] a) { byte[] big = new byte[200 << 20]; "
          "java.util.Arrays.fill(big, (byte) 1); System.out.print(big[7]); } }"}}));
    CHECK(turn.succeeded());
    CHECK(turn.output == "1");
}

}  // namespace grader::test
