#include "grader/languages/java/java.hpp"
#include "tests/speed/warm_runs.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

sandbox::Run java_run(sandbox::Sandbox& box, const std::string& body) {
    return run_of(languages::java(), box,
                  {"Main.java",
                   "import java.util.*;\nclass Main { static int count;\n"
                   "static Scanner in = new Scanner(System.in);\n"
                   "public static void main(String[] words) throws Exception {\n" +
                       body + "}}"});
}

}  // namespace

TEST_CASE("a JVM that is used again does just what a new one does", "[warm-java]") {
    sandbox::Sandbox box({languages::java().tool_paths()});
    sandbox::Run run = java_run(box, R"(
        System.out.print(++count + " " + Math.random() + " é? ");
        switch (words[0]) {
        case "asks": while (true) System.out.println(in.nextLine());
        case "clings": while (true) try { in.nextLine(); } catch (Throwable any) { return; }
                       finally { System.err.print(++count); }
        case "closes": in.nextLine(); in.close(); System.out.close(); System.in.read();
        case "shows": System.out.println(words); break;
        case "exits": System.exit(7);
        case "casts": Object word = words[0]; count = (Integer) word;
        })");
    REQUIRE(run.warm_words > 0);
    run.command.emplace_back(
        GENERATE("ends", "asks", "clings", "closes", "shows", "exits", "casts"));
    run.input = GENERATE(std::optional<std::string>(), std::optional<std::string>("one\ntwo\n"));
    CAPTURE(run.command.back(), run.input.has_value());
    const std::string cold = story_of(box, started_cold(run));
    box.start(run);  // Abandoned, if it waits.
    CHECK(story_of(box, run) == cold);
    CHECK(story_of(box, run) == cold);
}

TEST_CASE("runs share a JVM only with the same program", "[warm-java]") {
    // An object's number counts on from one run to the next, so it shows which JVM is in use.
    const std::string body = "System.out.print(new Object().hashCode()); in.nextLine();";
    sandbox::Sandbox box({languages::java().tool_paths()});
    const sandbox::Run run = java_run(box, body);
    const sandbox::Run other = java_run(box, body + " count = 1;");
    const std::string first = box.start(run).output;
    CHECK(box.start(run).output != first);
    box.start(other);
    CHECK(box.start(run).output == first);
}

TEST_CASE("a run in a used JVM has its own time, and no more", "[warm-java]") {
    sandbox::Sandbox box({languages::java().tool_paths()});
    sandbox::Run run = java_run(box, R"(
        for (long end = System.nanoTime() + in.nextLong(); System.nanoTime() < end;) {})");
    for (int runs = 0; runs < 15; ++runs) {
        box.start(run);
        REQUIRE(box.reply({"100000000"}).succeeded());
    }
    box.start(run);
    CHECK(box.reply({"900000000000"}).state == sandbox::State::out_of_time);
    CHECK(box.start(run).waits());
}

TEST_CASE("a Java program that could leave something behind always starts cold", "[warm-java]") {
    sandbox::Sandbox box({languages::java().tool_paths()});
    CHECK(java_run(box, GENERATE("new Thread().start();", "enum Key {} new HashMap<Key, Key>();",
                                 "Locale.setDefault(Locale.FRANCE);",
                                 "new java.io.FileInputStream(\"a\");",
                                 "Class.forName(\"java.lang.\" + words[0]);"))
              .warm_words == 0);
}

}  // namespace grader::test
