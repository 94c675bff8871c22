// These need the .NET SDK. cmake/Tests.cmake runs them with DOTNET_ROOT set; every other test of
// C# runs on Mono.

#include <nlohmann/json.hpp>

#include "grader/base/lists.hpp"
#include "tests/languages/workbench.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {

TEST_CASE("The .NET SDK runs current C#, and what Mono runs", "[.dotnet]") {
    const Workspace workspace;
    const std::string samples = source_path("fixtures/languages/");
    fs::create_directory(workspace.path("class"));
    for (const std::string sample :
         {"dotnet/current.cs", "greet/csharp-windows.cs", "greet/csharp-unused-usings.cs",
          "greet/csharp-project", "greet/csharp-timer.cs", "faulty/csharp-crash.cs",
          "faulty/csharp-semicolon.cs", "beyond/csharp-package.cs"}) {
        fs::copy(samples + sample, workspace.path("class") / fs::path(sample).filename(),
                 fs::copy_options::recursive);
    }
    const auto marks = mark_folder(workspace, samples + "rubric.yaml", "class");
    for (const std::string right :
         {"current", "csharp-windows", "csharp-unused-usings", "csharp-project", "csharp-timer"}) {
        INFO(right << ": " << marks.at(right).messages.at("greets"));
        CHECK(marks.at(right).missed.empty());
    }
    CHECK_THAT(marks.at("csharp-crash").messages.at("greets"),
               Has("crashed on line") && Has("FormatException"));
    CHECK_THAT(marks.at("csharp-semicolon").messages.at("greets"), Has("semicolon"));
    CHECK(marks.at("csharp-package").missed == "greets?");
}

TEST_CASE("The .NET SDK serves calls, batch runs and files", "[.dotnet]") {
    const Marks marks = mark_by_criteria(
        Workspace(),
        {"Program.cs", R"(int width = int.Parse(File.ReadAllText(@"..\..\..\Width.txt"));
File.WriteAllText(@"C:\Lab\Area.txt", $"{Size(width * int.Parse(Console.ReadLine()!))}\n");
static string Size(int area) => area switch { < 10 => "small", _ => "large" };
)"},
        {"id: calls, call: {Size(3): small, Size(30): large}",
         R"(id: writes, stdin: "7\n", files: {width.txt: "6"}, writes: {area.txt: "large\n"})"});
    CAPTURE(marks.messages);
    CHECK(marks.missed.empty());
}

TEST_CASE("The .NET SDK sees a wait for a key", "[.dotnet]") {
    Workbench bench;
    REQUIRE(bench.sandbox().start(bench.built_answer("key/csharp.cs")).state ==
            sandbox::State::waiting_for_key);
    CHECK(bench.sandbox().reply({"y", {}}).output == "Got y\n");
    CHECK(bench.sandbox().reply({"a line", {}}).output == "Then a line\n");
}

TEST_CASE("The .NET SDK gives a probed game the mark that Mono does", "[.dotnet]") {
    const Workspace workspace;
    const Strings trying{program_path(), "try", "fox-chicken-grain",
                         source_path("fixtures/fox-chicken-grain/class/s15"), "--json"};
    Strings on_mono{"env", "-u", "DOTNET_ROOT"};
    append(on_mono, trying);
    const auto total = [&](const Strings& command) {
        return nlohmann::json::parse(workspace.run(command).out).at("total").get<double>();
    };
    const double with_sdk = total(trying);
    CHECK(with_sdk == total(on_mono));
    CHECK(with_sdk > 20);
}

}  // namespace grader::test
