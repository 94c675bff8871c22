#include <fmt/core.h>

#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/java/java.hpp"
#include "tests/speed/warm_runs.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

/// `form` is a program, given a class beside its own and a value to print.
void build_in_turn(const languages::Language& language, const std::string& name,
                   const std::string& form) {
    sandbox::Sandbox box({language.tool_paths()});
    const std::string unseen = "// " + unseen_text();
    const auto source = [&](const std::string& other, const std::string& value) {
        return File{name, fmt::format(fmt::runtime(form), other, value) + unseen};
    };
    const std::string other = "class Other { public static int size = 1; }";
    // Each thread takes an id, so the ids show how often the compiler was started.
    const auto next_id = [&] {
        return std::stoi(box.annex().start({{"/bin/sh", "-c", "echo $$"}}).output);
    };
    run_of(language, box, source(other, "0"));
    const int after_one = next_id();
    CHECK(box.start(run_of(language, box, source(other, "Other.size"))).output == "1");
    const languages::Build without = language.build(box, {{source("", "Other.size")}, name}, {});
    CHECK(without.outcome != languages::Build::Outcome::ready);
    CHECK(contains(without.evidence.report, "Other"));
    CHECK(box.start(run_of(language, box, source(other, "Other.size + 1"))).output == "2");
    run_of(language, box, source(other, "3"));
    CHECK(next_id() - after_one < 2 * after_one);
}

void build_csharp_in_turn() {
    build_in_turn(languages::csharp(), "Main.cs",
                  "{} class Game {{ static void Main() {{ Console.Write({}); }} }}");
}

}  // namespace

TEST_CASE("a warm javac keeps nothing of an earlier build", "[warm-compiler]") {
    build_in_turn(
        languages::java(), "Main.java",
        "{} class Main {{ public static void main(String[] a) {{ System.out.print({}); }} }}");
}

TEST_CASE("a warm mcs keeps nothing of an earlier build", "[warm-compiler]") {
    build_csharp_in_turn();
}

TEST_CASE("a warm csc keeps nothing of an earlier build", "[.dotnet]") {
    build_csharp_in_turn();
}

TEST_CASE("a C# program may use a library beyond the usual few", "[.dotnet]") {
    sandbox::Sandbox box({languages::csharp().tool_paths()});
    const File source{"Main.cs", "Console.Write(System.Text.Json.JsonSerializer.Serialize(7));"};
    CHECK(box.start(run_of(languages::csharp(), box, source)).output == "7");
}

}  // namespace grader::test
