#include <nlohmann/json.hpp>

#include "tests/intake/helpers.hpp"

namespace grader::test {

TEST_CASE("A program saved as .txt beside another source file is marked, or can be chosen",
          "[intake]") {
    const Workspace space;
    const std::string program =
        "# Adds two numbers\n\ndef ask():\n    text = input()\n    return int(text)\n\n"
        "first = ask()\nsecond = ask()\ntotal = first + second\nprint(total)\n";
    space.write("class/stub/game.txt", program);
    space.write("class/stub/hello.py", "print('hello')\n");
    space.write("class/two/game.txt", program);
    space.write("class/two/draft.py", "a = input()\nb = input()\nprint(a + b)\n");
    const auto mark = [&](Strings words) {
        words.insert(words.begin(),
                     {"mark", source_path("fixtures/platforms/rubric.yaml"), "class", "-o", "out"});
        REQUIRE(space.grader(words).status == 0);
        return nlohmann::json::parse(space.read("out/results.json"))["students"];
    };
    const auto students = mark({});
    CHECK(students[0]["total"] == 3);
    CHECK(students[0]["other_main_files"].get<Strings>() == Strings{"hello.py"});
    CHECK(students[1]["total"] == 0);
    CHECK(students[1]["other_main_files"].get<Strings>() == Strings{"game.txt"});
    CHECK(mark({"--main", "two=game.txt"})[1]["total"] == 3);
}

}  // namespace grader::test
