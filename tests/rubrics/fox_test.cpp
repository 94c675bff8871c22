#include "tests/support/catch.hpp"
#include "tests/support/fox_rubric.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

/// The Python reference with some text changed, and what the scheme then withholds.
struct FoxVariant {
    std::string name;
    std::vector<std::pair<std::string, std::string>> changes;
    std::string missed;
};

const std::vector<FoxVariant>& fox_variants() {
    static const std::vector<FoxVariant> all{
        {"one-guard", {{" and chicken == farmer", ""}}, "R3"},
        {"farmer-left-behind",
         {{"\n        farmer = opposite\n    elif choice == \"c", "\n    elif choice == \"c"},
          {"\n        farmer = opposite\n    elif choice == \"g", "\n    elif choice == \"g"}},
         "R2"},
        {"capitals", {{"== \"fox\"", "== \"Fox\""}, {"== \"farmer\"", "== \"Farmer\""}}, ""},
        {"letters",
         {{"fox, chicken, grain or farmer?", "(1) Fox  (2) Chicken  (3) Grain  (4) Nothing"},
          {"== \"fox\"", "== \"1\""},
          {"== \"chicken\"", "== \"2\""},
          {"== \"grain\"", "== \"3\""},
          {"== \"farmer\"", "== \"4\""}},
         ""},
        {"own-headings",
         {{"This side of the river:", "Wrong bank:"}, {"The other side of the river:", "Home:"}},
         ""},
        {"one-line-banks",
         {{"print(name)", "print(name, end=' ')"}, {"river:\")", "river:\", end=' ')"}},
         ""},
        {"no-farmer-shown", {{"\"Farmer\": farmer, ", ""}}, "S2"},
        {"output-crashes", {{"    output()\n", "    ouput()\n"}}, "S4"},
        {"near-miss", {{"The fox ate the", "The fox at the"}}, ""},
        {"unknown-words",
         {{"The fox ate the chicken.", "The fox had a chicken dinner. You lose."}},
         "L2?"},
        {"reminder",
         {{"    choice = input",
           "    print('Beware: the fox eats the chicken')\n    choice = input"}},
         ""},
        {"eager-test",
         {{"farmer != chicken and fox == chicken",
           "farmer != chicken and chicken == 0 or farmer < fox == chicken == 1 or fox == chicken "
           "== farmer == 0"}},
         "L2"},
        {"never-false",
         {{"        return True\n    return False\n", "        return True\n"}},
         "L4"},
        {"wrong-win",
         {{"fox == 1 and chicken == 1 and grain == 1", "fox == 1 and chicken == 1"}},
         "P2"},
        {"fixed-turns",
         {{"while not finished:", "for turn in range(20):"},
          {"finished = wrong_move() or puzzle_solved()",
           "if wrong_move() or puzzle_solved(): break"}},
         "P5"},
        {"first-move-apart",
         {{"finished = False\n",
           "choice = input('First: fox, chicken, grain or farmer? ')\nfarmer = 1\n"
           "if choice == 'fox': fox = 1\nif choice == 'chicken': chicken = 1\nif choice == "
           "'grain': grain = 1\n"
           "output()\nfinished = wrong_move()\n"},
          {"if choice == \"farmer\":", "if choice == \"farmer\" and farmer == 0:"}},
         "B1"},
        {"one-turn-exits",
         {{"while not finished:", "if True:"},
          {"def wrong_move", "def unused"},
          {"print(\"The fox ate the chicken.\")", "pass"},
          {"print(\"The chicken ate the grain.\")", "pass"},
          {"finished = wrong_move() or puzzle_solved()",
           "if farmer != chicken in (fox, grain):\n        print('Yum')\n        exit()\n    "
           "puzzle_solved()"}},
         "L2? L3? P5"},
        {"counting-delay", {{"1 - farmer\n", "1 - farmer\n    for i in range(20000): pass\n"}}, ""},
        {"delay-and-spin",
         {{"    output()\n", "    for i in range(3000): pass\n    output()\n"},
          {"or puzzle_solved()",
           "or puzzle_solved()\n    while choice == 'fox' and finished: pass"}},
         "P5"},
        {"asks-for-a-name",
         {{"input(\"Choose: \")", "input('Enter the item name: ')"},
          {"choice == \"farmer\"", "choice not in ('fox', 'chicken', 'grain')"}},
         ""},
        {"stray-import", {{"# Everything starts", "import pygame\n# Everything starts"}}, ""},
    };
    return all;
}

std::string fox_reference() {
    return read_file(source_path("reference/fox-chicken-grain/game.py"));
}

}  // namespace

TEST_CASE("One change to a right game costs what the fox scheme says", "[fox]") {
    const Workspace space;
    for (const FoxVariant& variant : fox_variants()) {
        std::string code = fox_reference();
        for (const auto& [from, to] : variant.changes) {
            REQUIRE_THAT(code, Has(from));
            code = replace_all(code, from, to);
        }
        space.write("class/" + variant.name + ".py", code);
    }
    const auto marks = mark_folder(space, "fox-chicken-grain", "class");
    for (const FoxVariant& variant : fox_variants()) {
        INFO(variant.name);
        CHECK(marks.at(variant.name).missed == variant.missed);
    }
    CHECK_THAT(marks.at("one-guard").messages.at("R3"),
               Has("You chose: chicken, farmer, chicken. That last choice should change nothing"));
}

TEST_CASE("A C++ game is probed under a rubric's strict flags", "[fox]") {
    const Workspace space;
    const std::string rubric = read_file(source_path("rubrics/fox-chicken-grain/rubric.yaml"));
    const std::size_t rules = rubric.find("\ngame:");
    space.write("rubric.yaml",
                rubric.substr(0, rubric.find("\nreference:")) +
                    "\nreference: game.py\nflags: {cpp: -std=c++11 -Wall -Wextra -Werror}" +
                    rubric.substr(rules, rubric.find("\nanswers:") - rules));
    space.write("game.py", fox_reference());
    // It prints nothing after a move, so only a probe can see that the move was made.
    space.write("class/silent.cpp", R"(#include <iostream>
int main() {
    int farmer = 0, fox = 0, chicken = 0, grain = 0;
    std::string choice;
    std::cout << "Fox, chicken, grain or farmer? ";
    std::cin >> choice;
    if (choice == "farmer") { farmer = 1; }
    return farmer + fox + chicken + grain > 4;
})");
    const std::string missed = mark_folder(space, "rubric.yaml", "class").at("silent").missed;
    CHECK_THAT(missed, !Has("R1") && Has("R2"));
}

TEST_CASE("The game rubrics verify, with their known answers", "[fox]") {
    const Finished run =
        Workspace().grader({"verify", GENERATE("fox-chicken-grain", "vending-machine")});
    INFO(run.err);
    CHECK(run.status == 0);
    CHECK_THAT(run.out, Has("as expected"));
}

TEST_CASE("The fox rubric does not verify when a line is changed", "[fox]") {
    const auto [file, from, to,
                fault] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {"rubrics/fox-chicken-grain/transcripts/take-grain.txt", "\nChicken", "\nGrain",
         "does not reproduce"},
        {"reference/fox-chicken-grain/game.py", "grain == chicken", "grain == chicken == 0",
         "game.py loses B2"},
        {"reference/fox-chicken-grain/game.cpp", " && grain == farmer", "", "game.cpp loses R4"},
    }));
    const Workspace space;
    const std::string path = copy_of_fox_rubric(space);
    const std::string rubric = space.read(path);
    space.write(path, rubric.substr(0, rubric.find("\nanswers:")));
    space.write(file, replace_all(space.read(file), from, to));
    const Finished run = space.grader({"verify", "rubrics/fox-chicken-grain"});
    CHECK(run.status == 1);
    CHECK_THAT(run.err, Has(fault));
}

}  // namespace grader::test
