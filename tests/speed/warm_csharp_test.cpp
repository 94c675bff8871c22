#include "grader/languages/csharp/csharp.hpp"
#include "tests/speed/warm_runs.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

sandbox::Run csharp_run(sandbox::Sandbox& box, const std::string& body) {
    return run_of(
        languages::csharp(), box,
        {"Main.cs", "class Game { static int count;\nstatic int Main(string[] words) {\n" + body +
                        "\nreturn 0; }}"});
}

void compare_with_cold_runs() {
    sandbox::Sandbox box({languages::csharp().tool_paths()});
    const sandbox::Run built = csharp_run(box, R"(
        Console.Write(++count + " " + new Random().Next() + Console.Title + " é? ");
        Console.Title = "used";
        switch (words[0]) {
        case "asks": while (true) Console.WriteLine(Console.ReadLine().ToUpper());
        case "keys": Console.Write(Console.ReadKey().KeyChar); break;
        case "clings": try { Console.ReadLine(); } finally { Console.Error.Write(++count); } break;
        case "closes": Console.In.Close(); Console.Out.Close(); break;
        case "exits": Environment.Exit(7); break;
        case "returns": return 3;
        case "crashes": return 1 / (count - 1);
        })");
    REQUIRE(built.warm_words > 0);
    for (const std::string word :
         {"ends", "asks", "keys", "clings", "closes", "exits", "returns", "crashes"}) {
        for (const auto& input : {std::optional<std::string>(), {"one\ntwo\n"}}) {
            sandbox::Run run = built;
            run.command.push_back(word);
            run.input = input;
            CAPTURE(word, input.has_value());
            const std::string cold = story_of(box, started_cold(run));
            box.start(run);  // Abandoned, if it waits.
            CHECK(story_of(box, run) == cold);
            CHECK(story_of(box, run) == cold);
        }
    }
}

}  // namespace

TEST_CASE("a Mono that is used again does just what a new one does", "[warm-csharp]") {
    compare_with_cold_runs();
}

TEST_CASE("a .NET that is used again does just what a new one does", "[.dotnet]") {
    compare_with_cold_runs();
}

TEST_CASE("runs share a process only with the same C# program", "[warm-csharp]") {
    const std::string body = R"(Console.Write(File.ReadAllText("/proc/self/stat").Split(' ')[0]);)";
    sandbox::Sandbox box({languages::csharp().tool_paths()});
    const sandbox::Run run = csharp_run(box, body);
    const sandbox::Run other = csharp_run(box, body + " count = 1;");
    const std::string first = box.start(run).output;
    CHECK(box.start(run).output == first);
    CHECK(box.start(other).output != first);
}

TEST_CASE("a C# program that could leave something behind always starts cold", "[warm-csharp]") {
    sandbox::Sandbox box({languages::csharp().tool_paths()});
    for (const std::string body :
         {"new Thread(() => {}).Start();", "new StreamWriter(\"a\").Write(1);",
          "System.Globalization.CultureInfo.CurrentCulture = null;", "Console.SetOut(null);",
          "unsafe { int* place = null; }", "Environment.ExitCode = 2;"}) {
        CAPTURE(body);
        CHECK(csharp_run(box, body).warm_words == 0);
    }
}

}  // namespace grader::test
