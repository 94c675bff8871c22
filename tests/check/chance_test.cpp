#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("The rubric's draws hold in every language", "[chance]") {
    const auto [name, code] = GENERATE(table<std::string, std::string>({
        {"a.py", R"(from random import *
print(randint(1, 9), f"{int(random() * 9) + 1}", choice(["CAT", "DOG"])))"},
        {"a.js", R"(const roll = () => Math.floor(Math.random() * 9) + 1;
console.log(roll(), roll(), ["CAT", "DOG"][Math.floor(Math.random() * 2)]);)"},
        {"a.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {
    char words[2][9] = {"CAT", "DOG"};
    int first = rand() % 9;
    first++;
    printf("%d %d %s\n", first, rand() % 9 + 1, words[rand() % 2]);
})"},
        {"a.cpp", R"(#include <iostream>
#include <cstdlib>
int first = rand() % 9 + 1;
int main() {
    std::string words[] = {"CAT", "DOG"};
    std::cout << first << " " << rand() % 9 + 1 << " " << words[rand() % 2];
})"},
        {"A.java", R"(public class A { public static void main(String[] args) {
    java.util.Random random = new java.util.Random();
    String[] words = {"CAT", "DOG"};
    int first = random.nextInt(9) + 1, second = (int) (Math.random() * 9) + 1;
    System.out.println(first + " " + second + " " + words[random.nextInt(2)]);
} })"},
        {"a.cs", R"(using System;
class A { static void Main() {
    var random = new Random();
    string[] words = {"CAT", "DOG"};
    Console.WriteLine("{0} {1} {2}", random.Next(1, 9), random.Next(9) + 1, words[random.Next(2)]);
} })"},
    }));
    INFO(name);
    CHECK(ShortRubric({"chance: [7, 8, garden]\n        dialogue: [expect: {regex: 7 8 GARDEN}]"})
              .verdicts(name, code) == Strings{"earned"});
}

TEST_CASE("A secret that is fixed, out of range or drawn afresh is still steered", "[chance]") {
    const ShortRubric rubric({"dialogue: [send: 61, expect: wrong, send: 62, expect: right]"},
                             "chance: 62");
    const std::string test = "    print('right' if int(input()) == n else 'wrong')\n";
    for (const std::string start :
         {"n = 5\nwhile True:\n", "import random\nn = random.randint(1, 10)\nwhile True:\n",
          "import secrets\nwhile True:\n    n = secrets.randbelow(100) + 1\n",
          "import random\nall = list(range(100))\nrandom.shuffle(all)\nn = all[0]\nwhile "
          "True:\n"}) {
        CHECK(rubric.verdicts("a.py", start + test) == Strings{"earned"});
    }
    CHECK_THAT(
        rubric.verdicts("a.py", "n = 5\nwhile True:\n    print(int(input('Guess? ')) == n)\n")
            .at(0),
        Has("lost"));
    CHECK_THAT(rubric.verdicts("a.py", "print('To do')\n").at(0), Has("lost"));
}

TEST_CASE("A draw that cannot be steered is left to the teacher", "[chance]") {
    const ShortRubric rubric({"dialogue: [send: garden, expect: right]", "source: {calls: input}"},
                             "chance: garden");
    const std::string test = "print('right' if input() == word else 'wrong')\n";
    for (const std::string start :
         {"word, clue = random.choice([('cat', 'pet'), ('oak', 'tree')])\n",
          "clues = {'cat': 'pet'}\nword = random.choice(list(clues))\nprint(clues[word])\n",
          "word = input()\n"}) {
        const Strings found = rubric.verdicts("a.py", "import random\n" + start + test);
        CHECK_THAT(found.at(0), Has("review: The grader could not choose"));
        CHECK(found.at(1) == "earned");
    }
    CHECK(rubric.verdicts("a.py", "import random\nword = random.choice(['cat\\n'])[:-1]\n" + test)
              .at(0) == "earned");
}

TEST_CASE("A word is chosen beside its clue", "[chance]") {
    const ShortRubric rubric({"dialogue: [expect: garden]"}, "chance: garden");
    CHECK(rubric.verdicts("a.py", "from random import *\nprint(*choice([('cat', 'a pet')]))") ==
          Strings{"earned"});
    CHECK(rubric.verdicts("a.js", R"(const all = [{word: "cat", clue: "a pet"}];
console.log(all[Math.floor(Math.random() * all.length)].word);)") == Strings{"earned"});
}

TEST_CASE("A word that is drawn as a number keeps its number", "[chance]") {
    const ShortRubric rubric({"chance: rock\n        dialogue: [line: [rock, blunts]]",
                              "chance: paper\n        dialogue: [line: [paper, wraps]]"});
    const auto verdicts = [&](const std::string& naming) {
        return rubric.verdicts("a.py", "import random\nn = random.randint(1, 2)\n" + naming +
                                           "\nprint(move, 'blunts' if n == 1 else 'wraps')\n");
    };
    CHECK(verdicts("names = ['Rock', 'Paper']\nmove = names[n - 1]") == Strings(2, "earned"));
    CHECK(verdicts("if n == 1:\n    move = 'rock'\nelif n == 2:\n    move = 'paper'") ==
          Strings(2, "earned"));
    CHECK_THAT(verdicts("move = 'rock paper'.split()[n - 1]").at(0), Has("review"));
}

TEST_CASE("A wrong `chance` is refused with its cure", "[chance]") {
    for (const std::string value : {"1..100", "[]", "{a: 1}", "''"}) {
        const Finished run = ShortRubric({"dialogue: [number: 1]"}, "chance: " + value)
                                 .grader({"verify", "rubric.yaml"});
        CHECK(run.status == 2);
        CHECK_THAT(run.err, Has("rubric.yaml:4:") && Has("number"));
    }
}

TEST_CASE("Recording warns of a conversation that depends on a draw", "[chance]") {
    const auto warning = [](const std::string& top, const std::string& shown) {
        const ShortRubric rubric({"dialogue: [expect: roll]"}, top);
        rubric.write("a.py",
                     "import random\nn = random.randint(1, 6)\nprint('Roll', " + shown + ")\n");
        const Finished run = rubric.grader({"record", "rubric.yaml", "a.py"});
        REQUIRE(run.status == 0);
        return run.err;
    };
    CHECK_THAT(warning("", "n"), Has("depends on what the program drew"));
    CHECK(warning("", "3").empty());
    CHECK(warning("chance: 4", "n").empty());
}

}  // namespace grader::test
