#include "grader/kinds/conversation/pool.hpp"
#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("`draws` checks every value of the range, and no other", "[chance]") {
    const ShortRubric rubric({"draws: 1..100"});
    const auto verdict = [&](const std::string& code) {
        return rubric.verdicts("a.py", "from random import *\n" + code + "\nint(input()) == n\n")
            .at(0);
    };
    CHECK(verdict("n = randint(1, 100)") == "earned");
    CHECK(verdict("n = int(random() * 100)\nn += 1") == "earned");
    CHECK_THAT(verdict("n = randrange(1, 100)"), Has("lost: Your program draws from 1 to 99"));
    CHECK_THAT(verdict("n = round(random() * 100)"), Has("lost: Your program draws from 0 to 100"));
    CHECK_THAT(verdict("n = choice([1, 100])"), Has("lost: Your program can never draw 2"));
    CHECK_THAT(verdict("n = uniform(1, 100)"), Has("lost: Your program draws fractions"));
    CHECK_THAT(verdict("top = 10\nn = randint(1, top)"), Has("lost"));
    CHECK_THAT(verdict("top = 10\nif top < 0:\n    top = 100\nn = randint(1, top)"), Has("review"));
    CHECK_THAT(verdict("n = 42"), Has("lost: Your program always uses 42"));
    CHECK_THAT(verdict("seed(3)\nn = randint(1, 100)"), Has("lost: Your program draws the same"));
    CHECK_THAT(verdict("n = 0\nwhile n == 0:\n    n = randrange(101)"), Has("review"));
    CHECK_THAT(verdict("n = randint(1, most)"), Has("lost") && Has("most"));
    CHECK_THAT(rubric.verdicts("a.py", "print('Guess')\n").at(0),
               Has("lost") && Has("draws nothing"));
}

TEST_CASE("`draws` takes samples in every language", "[chance]") {
    const auto [name, code] = GENERATE(table<std::string, std::string>({
        {"a.js", "console.log(Math.floor(Math.random() * 5) + 1);"},
        {"a.c",
         "#include <stdlib.h>\n#include <time.h>\n"
         "int main(void) { srand(time(0)); int n = 1 + 5.0 * rand() / RAND_MAX; return n; }"},
        {"a.cpp",
         "#include <random>\nint main() { std::mt19937 gen(std::random_device{}());\n"
         "std::uniform_int_distribution<> die(1, 5); return die(gen); }"},
        {"A.java",
         "class A { public static void main(String[] a) { int most = 4; most++;\n"
         "int n = new java.util.Random().nextInt(most) + 1; } }"},
        {"a.cs", "class A { static int Main() { return new System.Random().Next(1, 6); } }"},
    }));
    INFO(name);
    const Strings found = ShortRubric({"draws: 1..5", "draws: 1..6"}).verdicts(name, code);
    CHECK(found.at(0) == "earned");
    CHECK_THAT(found.at(1), Has("lost: Your program draws from 1 to 5"));
}

TEST_CASE("`draws` checks a list of words, or counts them", "[chance]") {
    const ShortRubric rubric({"draws: [heads, tails]", "draws: {at_least: 3}"});
    const auto verdicts = [&](const std::string& list) {
        return rubric.verdicts("a.py", "import random\nprint(random.choice(" + list + "))\n");
    };
    const Strings two = verdicts("['Heads', 'Tails']");
    CHECK(two.at(0) == "earned");
    CHECK_THAT(two.at(1), Has("lost: Your program draws from 2 values"));
    const Strings three = verdicts("['heads', 'tails', 'edge']");
    CHECK_THAT(three.at(0), Has("lost: Your program can draw `edge`"));
    CHECK(three.at(1) == "earned");
    CHECK(verdicts("'ht'").at(0) == "earned");
    CHECK_THAT(verdicts("['obverse', 'reverse']").at(0), Has("review"));
}

TEST_CASE("A drawn index is known by how many items it picks", "[chance]") {
    const check::conversation::Pool pool{.range = {{0, 2}}};
    CHECK(pool.fit({"rock", "paper", "scissors", "rock"}).is_of_its_kind);
    CHECK(!pool.fit({"rock", "paper"}).fault.empty());
}

TEST_CASE("A range too wide to sample whole is checked for its ends", "[chance]") {
    const check::conversation::Pool pool{.range = {{1, 1'000'000}}};
    CHECK(pool.fit({"30", "999990"}).fault.empty());
    CHECK(!pool.fit({"0", "999990"}).fault.empty());
    CHECK(!pool.fit({"30", "99999"}).fault.empty());
}

TEST_CASE("`draws_once` finds a secret that is drawn afresh", "[chance]") {
    const std::string top = "chance: 62\ninputs: {guess: {asked: guess}}";
    const ShortRubric rubric({"draws_once: true\n        given: {guess: [10, 20]}"}, top);
    const std::string draw = "n = random.randint(1, 100)\n";
    const std::string test = "    print(int(input('Guess: ')) == n)\n";
    CHECK(rubric.verdicts("a.py", "import random\n" + draw + "while True:\n" + test).at(0) ==
          "earned");
    CHECK_THAT(rubric.verdicts("a.py", "import random\nwhile True:\n    " + draw + test).at(0),
               Has("lost: Your program draws again"));
    for (const std::string wrong : {"draws_once: true", "draws: 100", "draws: 9..1"}) {
        CHECK(ShortRubric({wrong}, top).grader({"verify", "rubric.yaml"}).status == 2);
    }
}

}  // namespace grader::test
